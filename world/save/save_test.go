package save_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func testWorld(t *testing.T, systems ...world.System) *worldtest.World {
	t.Helper()
	w := worldtest.New(t, systems...)
	require.NoError(t, register(w.World))
	return w
}

// logHooks returns a system that logs its entity hooks.
func logHooks(log *[]string) world.System {
	return system.Func("log", func(s *system.Setup) error {
		s.Watch(entity.Query{},
			func(e entity.Entity) { *log = append(*log, fmt.Sprint("+", e, " ", s.Cause())) },
			func(e entity.Entity) { *log = append(*log, fmt.Sprint("-", e, " ", s.Cause())) })
		return nil
	})
}

func inFrame(t *testing.T, w *worldtest.World, fn func()) {
	t.Helper()
	sys := system.Func("act", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { fn() })
		return nil
	})
	require.NoError(t, w.AddSystem(sys))
	w.Step(1)
	w.RemoveSystem(sys)
}

func TestALoadPairsHooksAndKillsOldHandles(t *testing.T) {
	var log []string
	w := testWorld(t, logHooks(&log))
	hero := w.Spawn(Health{Points: 5}, Cache{1})
	column, set := entity.ColumnOf[Health](w.Store()), w.Track(entity.Query{})
	file := saved(t, w.World)
	w.Spawn(Health{}, Cache{})
	log = nil

	require.NoError(t, save.Read(w.World, bytes.NewReader(file)))

	assert.Equal(t, []string{"-0v1 Loaded", "-1v1 Loaded", "+0v1 Loaded"}, log)
	again := w.Entity(hero.ID())
	assert.Equal(t, 5, column.Get(again).Points)
	assert.False(t, entity.Has[Cache](again))
	hero.Destroy()
	entity.Add(hero, Health{Points: 1})
	assert.False(t, hero.Alive() || set.Has(hero) || entity.Has[Health](hero) || column.Get(hero) != nil)
	assert.Equal(t, 5, column.Get(again).Points)
}

func TestAHookThatAlwaysSpawnsCannotLeaveEntitiesBehind(t *testing.T) {
	w := testWorld(t)
	file := saved(t, w.World)
	require.NoError(t, w.AddSystem(system.Func("phoenix", func(s *system.Setup) error {
		s.Watch(entity.Query{}, nil, func(entity.Entity) { s.World().Spawn(Health{}) })
		return nil
	})))
	w.Spawn()

	require.NoError(t, save.Read(w.World, bytes.NewReader(file)))

	assert.Zero(t, w.EntityCount())
}

func TestALoadEntersTheSavedScenesAndThrowsAwayWhatTheySpawn(t *testing.T) {
	var log []string
	game := func() *worldtest.World {
		w := testWorld(t, logHooks(&log))
		require.NoError(t, w.AddScene(world.Scene{Name: "title"}, world.Scene{Name: "intro"}, world.Scene{Name: "play", Enter: func(w *world.World) error {
			log = append(log, fmt.Sprint("enter, loading ", w.Loading()))
			return errors.Join(w.Spawn(Health{}).SetName("hero"), w.PushScene("intro"))
		}}))
		return w
	}
	first, second := game(), game()
	require.NoError(t, errors.Join(first.SwitchScene("play"), first.PopScene(), second.SwitchScene("title")))
	require.NoError(t, first.AddSystem(system.Func("late", func(*system.Setup) error { return nil })))
	entity.Get[Health](first.Find("hero")).Points = 3
	log = nil

	require.NoError(t, save.Read(second.World, bytes.NewReader(saved(t, first.World))))

	assert.Equal(t, []string{"enter, loading true", `+"hero" (0v1) Loaded`}, log)
	assert.Equal(t, []string{"play"}, second.SceneStack())
	assert.Equal(t, 3, entity.Get[Health](second.Find("hero")).Points)
	require.NoError(t, second.PopScene())
	assert.Zero(t, second.EntityCount(), "the scene still owns it")

	assert.ErrorIs(t, save.Read(testWorld(t).World, bytes.NewReader(saved(t, first.World))), save.ErrIncompatible)
	broken := testWorld(t)
	require.NoError(t, broken.AddScene(world.Scene{Name: "play", Enter: func(*world.World) error { return os.ErrInvalid }}))
	assert.ErrorIs(t, save.Read(broken.World, bytes.NewReader(saved(t, first.World))), os.ErrInvalid)
	assert.True(t, broken.Find("hero").Alive(), "the rest is loaded")
}

func TestALoadBringsBackTheOrderOfSystems(t *testing.T) {
	var log []string
	game := func(names ...string) *worldtest.World {
		w := testWorld(t)
		for _, name := range names {
			require.NoError(t, w.AddSystem(system.Func(name, func(s *system.Setup) error {
				s.Watch(entity.Query{}, func(entity.Entity) { log = append(log, name) }, nil)
				return nil
			})))
		}
		return w
	}
	w := game("new", "b", "a")

	require.NoError(t, save.Read(w.World, bytes.NewReader(saved(t, game("a", "b").World))))
	w.Spawn()

	assert.Equal(t, []string{"a", "b", "new"}, w.SystemNames())
	assert.Equal(t, []string{"a", "b", "new"}, log)
}

func TestSavingAndLoadingInAFrameWaitForItsEnd(t *testing.T) {
	w := testWorld(t)
	require.NoError(t, w.AddScene(world.Scene{Name: "next"}))
	var file bytes.Buffer
	results := []error{}
	done := save.OnDone(func(err error) { results = append(results, err) })

	inFrame(t, w, func() {
		require.NoError(t, save.Write(w.World, &file, done))
		require.NoError(t, w.SwitchScene("next"))
		w.Spawn(Health{})
		assert.Zero(t, file.Len())
	})
	require.NoError(t, w.PopScene())
	w.Clear()
	inFrame(t, w, func() {
		require.NoError(t, save.Read(w.World, &file, done))
		assert.Zero(t, w.EntityCount())
	})

	assert.Equal(t, []error{nil, nil}, results)
	assert.Equal(t, []any{1, "next", uint64(1)}, []any{w.EntityCount(), w.Scene(), w.Frame()})

	w.Spawn(spark{})
	err := w.CatchErrors(func() { inFrame(t, w, func() { require.NoError(t, save.Write(w.World, &file)) }) })
	assert.ErrorContains(t, err, "unregistered component")
	require.NoError(t, w.Close())
	assert.ErrorIs(t, save.Write(w.World, &file), world.ErrClosed)
}

func TestKeptStateIsSavedAndEndsWithItsOwner(t *testing.T) {
	var state struct {
		Seen int
		Set  *entity.Set `orrery:"transient"`
	}
	counter := system.Func("counter", func(s *system.Setup) error {
		state.Set = s.Watch(entity.Query{}, func(entity.Entity) { state.Seen++ }, nil)
		return save.Keep(s.World(), "counter", &state)
	})
	w := testWorld(t, counter)
	w.Spawn()
	file := saved(t, w.World)
	w.Spawn()

	require.NoError(t, save.Read(w.World, bytes.NewReader(file)))

	assert.Equal(t, 1, state.Seen, "the hooks of the load do not count twice")
	assert.Equal(t, 1, state.Set.Len())
	assert.ErrorContains(t, save.Keep(w.World, "counter", new(int)), `the name "counter" belongs to`)
	assert.ErrorContains(t, save.Keep[int](w.World, "nil", nil), "the pointer is nil")
	w.RemoveSystem(counter)
	assert.ErrorContains(t, save.Read(w.World, bytes.NewReader(file)), `the state "counter", which nobody has asked to Keep`)
	require.NoError(t, save.Keep(w.World, "counter", new(func())))
	assert.ErrorIs(t, save.Read(w.World, bytes.NewReader(file)), save.ErrIncompatible)
	assert.ErrorContains(t, save.Write(w.World, new(bytes.Buffer)), "kept state counter: a func() cannot be saved")
}

func TestACutDamagedOrNewerFileIsRefusedWithTheWorldUnchanged(t *testing.T) {
	var log []string
	w := testWorld(t, logHooks(&log))
	hero := w.Spawn(Health{Points: 1})
	file := saved(t, w.World)
	log = nil

	for i := range file {
		require.ErrorIs(t, save.Read(w.World, bytes.NewReader(file[:i])), save.ErrCorrupt, "cut at %d", i)
		damaged := slices.Clone(file)
		damaged[i] ^= 0x10
		want := save.ErrCorrupt
		if i >= 8 && i < 12 {
			want = save.ErrNewer
		}
		require.ErrorIs(t, save.Read(w.World, bytes.NewReader(damaged)), want, "damaged at %d", i)
	}
	assert.ErrorIs(t, save.Read(w.World, iotest.ErrReader(os.ErrPermission)), os.ErrPermission)

	assert.Empty(t, log)
	assert.True(t, hero.Alive())
	assert.Equal(t, file, saved(t, w.World))
}

func versionOneWorld(t testing.TB) (w *world.World, wave *int) {
	w, wave = world.New(), new(int)
	require.NoError(t, errors.Join(register(w), entity.Register(w.Store(), "Everything", Everything{}),
		w.AddScene(world.Scene{Name: "play"}), save.Keep(w, "wave", wave),
		w.AddSystem(system.Func("idle", func(*system.Setup) error { return nil }))))
	return w, wave
}

// testdata/v1.save was written by the first release. Never write it again.
func TestAVersionOneSaveOpensWhole(t *testing.T) {
	file, err := os.ReadFile("testdata/v1.save")
	require.NoError(t, err)
	w, wave := versionOneWorld(t)

	require.NoError(t, save.Read(w, bytes.NewReader(file)))

	hero := w.Find("hero")
	child := slices.Collect(hero.Children())[0]
	assert.Equal(t, `"hero" (0v2) [blue red] 64v1 false`, fmt.Sprint(hero, " ", hero.Tags(), " ", child, " ", child.Active()))
	assert.Equal(t, everything(), *entity.Get[Everything](hero))
	assert.Equal(t, Bag{[]string{"key"}, map[string]int{"gold": 2}, hero.ID()}, *entity.Get[Bag](child))
	assert.Equal(t, []any{7, "play", uint64(1), 0.0125, 0.5, true, false},
		[]any{*wave, w.Scene(), w.Frame(), w.Elapsed(), w.TimeScale(), w.Paused(), w.SystemEnabled(w.System("idle"))})
	assert.Equal(t, world.New(world.WithSeed(5)).Rand().Uint64(), w.Rand().Uint64())
	assert.Equal(t, "1v1", w.Spawn(Everything{}).ID().String())
}

// FuzzRead puts right checksums on its input, to reach what lies behind them.
func FuzzRead(f *testing.F) {
	file, err := os.ReadFile("testdata/v1.save")
	require.NoError(f, err)
	split := 12 + 4 + int(binary.LittleEndian.Uint32(file[12:])) + 4
	f.Add(file[split+4 : len(file)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		sealed := append(binary.LittleEndian.AppendUint32(slices.Clone(file[:split]), uint32(len(body))), body...)
		sealed = binary.LittleEndian.AppendUint32(sealed, crc32.ChecksumIEEE(body))
		w, _ := versionOneWorld(t)
		bystander := w.Spawn(Health{})
		require.Error(t, save.Read(w, bytes.NewReader(body[:min(len(body), 15)])))
		if err := save.Read(w, bytes.NewReader(sealed)); err != nil {
			require.NotContains(t, err.Error(), "panic in")
			require.True(t, bystander.Alive() || bytes.Contains([]byte(err.Error()), []byte("was loaded, except")), err)
			return
		}
		require.NoError(t, w.Update(1.0/60))
		for _, prefab := range []*entity.Prefab{entity.NewPrefab(Everything{}), entity.NewPrefab(Bag{}), entity.NewPrefab()} {
			w.SpawnMany(70, prefab, nil)
		}
		require.Len(t, slices.Collect(w.Entities()), w.EntityCount())
		require.NoError(t, save.Read(w, bytes.NewReader(saved(t, w))))
		w.Clear()
		require.Zero(t, w.EntityCount())
	})
}
