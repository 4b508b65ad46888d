package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

type (
	Position struct{ X, Y float64 }
	Health   struct{ Points, Max int }
	Bag      struct {
		Items  []string
		Counts map[string]int
		Owner  entity.ID
	}
	Fuse  struct{ Timer world.Timer }
	Cache struct{ handle int }
	spark struct{} // never registered, and never there between frames
)

func register(w *world.World) error {
	s := w.Store()
	return errors.Join(
		entity.Register(s, "Position", Position{}), entity.Register(s, "Health", Health{Max: 100}),
		entity.Register(s, "Bag", Bag{}), entity.Register(s, "Fuse", Fuse{}),
		entity.Register(s, "Cache", Cache{}, entity.Transient()))
}

// chaos changes the world at random, and logs all that it sees.
type chaos struct {
	system.Base
	log   *[]string
	state struct{ Turns, Deaths int }
}

func (*chaos) Query() entity.Query { return entity.Query{Required: entity.Types(Position{})} }

func (s *chaos) OnInitialize() error {
	return save.Keep(s.World(), fmt.Sprint("chaos", len(s.World().SceneStack())), &s.state)
}

func (s *chaos) OnEntityAdded(e entity.Entity) { entity.Add(e, Cache{1}) }

func (s *chaos) OnEntityRemoved(e entity.Entity) {
	if s.Cause() == entity.Destroyed {
		s.state.Deaths++
		*s.log = append(*s.log, fmt.Sprint("death ", e, s.state))
	}
}

func (s *chaos) OnFixedUpdate(dt float64) {
	w := s.World()
	s.state.Turns++
	var line strings.Builder
	for e, p := range entity.Each[Position](s.Entities()) {
		p.X += w.Rand().NormFloat64() * dt
		fmt.Fprint(&line, e, *p, e.Tags(), slices.Collect(e.Children()), entity.Get[Bag](e), entity.Get[Health](e))
		if f := entity.Get[Fuse](e); f != nil && f.Timer.Tick(dt) > 0 {
			e.Destroy()
		}
	}
	*s.log = append(*s.log, fmt.Sprint(w.Frame(), w.Elapsed(), w.SceneStack(), s.state, line.String()))
	for range 3 {
		s.meddle(w)
	}
}

func (s *chaos) meddle(w *world.World) {
	random := w.Rand()
	all := append(slices.Collect(w.Entities()), entity.Entity{})
	e, other := all[random.IntN(len(all))], all[random.IntN(len(all))]
	switch random.IntN(24) {
	case 0, 1:
		w.Spawn(Position{}, Health{random.IntN(9), 9}, entity.Tag("alive"))
	case 2, 3:
		w.Spawn(Position{}, Bag{[]string{"key"}, map[string]int{"a": 1, "b": 2}, other.ID()})
	case 4:
		w.SpawnMany(random.IntN(70), entity.NewPrefab(Position{}, Fuse{world.Timer{Duration: random.Float64() / 10}}), nil)
	case 5:
		entity.Remove[spark](w.Spawn(Position{}, spark{}))
	case 6, 7:
		e.Destroy()
	case 8:
		e.SetActive(!e.Active())
	case 9, 10, 11:
		_ = e.SetParent(other)
	case 12:
		_ = e.SetName(fmt.Sprint("name", random.IntN(9)))
	case 13:
		e.AddTag(fmt.Sprint("tag", random.IntN(3)))
	case 14:
		entity.Add(e, world.Persistent{})
	case 15:
		entity.Remove[Health](e)
	case 16:
		w.SetTimeScale(0.5 + random.Float64())
	case 17:
		w.SetSystemEnabled(w.System("level1"), random.IntN(4) > 0)
	case 18:
		if change := random.IntN(4); change == 0 {
			_ = w.SwitchScene("level")
		} else if change == 1 && len(w.SceneStack()) < 3 {
			_ = w.PushScene("level")
		}
	}
}

func newGame(seed uint64, log *[]string) (*world.World, error) {
	w := world.New(world.WithSeed(seed))
	return w, errors.Join(register(w), w.AddSystem(&chaos{log: log}), w.AddScene(world.Scene{
		Name: "level", Overlay: true,
		Enter: func(w *world.World) error {
			w.Spawn(Position{X: w.Rand().Float64()}, entity.Tag("wall"))
			return w.AddSystem(&chaos{log: log}, world.Named(fmt.Sprint("level", len(w.SceneStack()))))
		},
	}))
}

func saved(t require.TestingT, w *world.World) []byte {
	var file bytes.Buffer
	require.NoError(t, save.Write(w, &file))
	return file.Bytes()
}

func TestALoadedGameIsTheRunThatNeverStopped(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		frames := rapid.SliceOfN(rapid.Float64Range(0, 0.04), 0, 40)
		play := func(w *world.World, dts []float64) {
			for _, dt := range dts {
				require.NoError(t, w.Update(dt+0.005))
			}
		}
		var wantLog, gotLog []string
		unbroken, err := newGame(rapid.Uint64().Draw(t, "seed"), &wantLog)
		require.NoError(t, err)
		play(unbroken, frames.Draw(t, "before"))
		file := saved(t, unbroken)

		// The world that loads has a past of its own.
		loaded, err := newGame(rapid.Uint64().Draw(t, "other seed"), &gotLog)
		require.NoError(t, err)
		play(loaded, frames.Draw(t, "other past"))
		require.NoError(t, save.Read(loaded, bytes.NewReader(file)))
		require.Equal(t, file, saved(t, loaded))

		wantLog, gotLog = nil, nil
		after := frames.Draw(t, "after")
		play(unbroken, after)
		play(loaded, after)
		require.Equal(t, wantLog, gotLog)
		require.Equal(t, saved(t, unbroken), saved(t, loaded))
	})
}
