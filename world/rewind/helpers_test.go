package rewind_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	Position struct{ X, Y float64 }
	Health   struct{ Points int }
	Bag      struct {
		Items []string
		Count map[string]int
	}
	Likes  struct{ Much int }
	Camera struct{ Zoom float64 }
)

const (
	dt     = 1.0 / 60
	plenty = 64 << 20
)

func down(key renderer.Key) renderer.Event { return renderer.Event{Kind: renderer.KeyDown, Key: key} }

// game has a hero who walks while D is held and, in each frame, spawns and destroys by chance.
type game struct {
	system.Base
	hero  entity.ID
	state struct{ Jumps, Steps int }
}

func (*game) Query() entity.Query { return entity.Query{Required: entity.Types(Health{})} }

func (g *game) OnInitialize() error {
	g.hero = g.World().Spawn(Position{}).ID()
	return save.Keep(g.World(), "game", &g.state)
}

func (g *game) place() *Position { return entity.Get[Position](g.World().Entity(g.hero)) }

func (g *game) OnFixedUpdate(float64) {
	w := g.World()
	if g.state.Steps++; w.Input().Held(renderer.KeyD) {
		g.place().X++
	}
	if w.Input().JustPressed(renderer.KeySpace) {
		g.state.Jumps++
	}
	for e, health := range entity.Each[Health](g.Entities()) {
		if health.Points--; health.Points <= 0 {
			e.Destroy()
		}
	}
	w.Spawn(Health{1 + w.Rand().IntN(9)})
}

func newGame(t *testing.T, more ...world.System) (*worldtest.World, *game) {
	t.Helper()
	g := &game{}
	return worldtest.New(t, append([]world.System{g}, more...)...), g
}

// script is a system that runs fn in each frame.
type script struct {
	system.Base
	fn func(w *world.World)
}

func (*script) Query() entity.Query { return entity.None() }
func (s *script) OnUpdate(float64)  { s.fn(s.World()) }

func eachFrame(t *testing.T, w *worldtest.World, fn func(w *world.World), opts ...world.SystemOption) *script {
	t.Helper()
	s := &script{fn: fn}
	require.NoError(t, w.AddSystem(s, opts...))
	return s
}

func take(t *testing.T, w *worldtest.World) *rewind.Snapshot {
	t.Helper()
	s, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	return s
}

func restore(t *testing.T, w *worldtest.World, s *rewind.Snapshot) {
	t.Helper()
	require.NoError(t, rewind.Restore(w.World, s))
}

func sum(t *testing.T, w *worldtest.World, opts ...rewind.Option) uint64 {
	t.Helper()
	n, err := rewind.Checksum(w.World, opts...)
	require.NoError(t, err)
	return n
}

func historyOf(t *testing.T, w *worldtest.World, budget int) *rewind.History {
	t.Helper()
	h, err := rewind.NewHistory(w.World, budget)
	require.NoError(t, err)
	return h
}

func span(h *rewind.History) [2]uint64 {
	oldest, newest := h.Frames()
	return [2]uint64{oldest, newest}
}

func lines(list []rewind.Difference) (out []string) {
	for _, d := range list {
		out = append(out, d.String())
	}
	return out
}
