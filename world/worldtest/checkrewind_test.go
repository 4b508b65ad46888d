package worldtest_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/stats"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	Health struct{ Max, Points int }
	Spark  struct{ Heat int }
)

var (
	struck = eventbus.NewTopic[int]("struck")
	sparks = entity.Query{Required: []entity.Type{entity.TypeOf[Spark]()}}
)

// scene is a hero between two honest systems that write his health in every phase, so that
// neither the first writer of a frame nor the last is the one to blame.
type scene struct {
	*worldtest.World
	hero entity.Entity
}

func (s scene) health() *Health { return entity.Get[Health](s.hero) }

func (s scene) on(name string, phase world.Phase, fn func(dt float64)) {
	s.add(name, func(setup *system.Setup) { setup.On(phase, fn) })
}

func (s scene) add(name string, setUp func(*system.Setup)) {
	if err := s.AddSystem(system.Func(name, func(setup *system.Setup) error { setUp(setup); return nil })); err != nil {
		panic(err)
	}
}

// inFrame3 adds a system that calls fn in the third frame.
func (s scene) inFrame3(name string, fn func()) {
	s.on(name, world.Update, func(float64) {
		if s.Frame() == 3 {
			fn()
		}
	})
}

// check plays a game with the check on, and returns how the test failed.
func check(game func(scene), opts ...rewind.Option) []string {
	return run(func(t testing.TB) {
		s := scene{World: worldtest.Config{FrameRate: 30}.New(t)}
		s.hero = s.Spawn(Health{Max: 9})
		_ = s.hero.SetName("Hero")
		worldtest.CheckRewind(t, s.World.World, opts...)
		honest := func(setup *system.Setup) {
			for phase := world.BeforeUpdate; phase <= world.Render; phase++ {
				setup.On(phase, func(float64) { s.health().Points++ })
			}
		}
		s.add("Early", honest)
		game(s)
		s.add("Late", honest)
		s.Step(40)
	}).failures
}

// counter returns a function whose result no snapshot can hold.
func counter() func() int {
	n := 0
	return func() int { n++; return n }
}

func TestAFailureSaysWhereWhatAndWho(t *testing.T) {
	failures := check(func(s scene) {
		next := counter()
		s.inFrame3("Poison", func() { s.health().Max -= next() })
	})

	require.Len(t, failures, 1, "it fails once, not in each later frame")
	head, causes, _ := strings.Cut(failures[0], "The game depends")
	assert.Equal(t, `worldtest: frame 3 went differently when it was played again:
	entity 0v1 "Hero", worldtest_test.Health.Max: 8 the first time, 7 the second
	written by Poison in OnUpdate
`, head)
	for _, cause := range []string{"save.Keep", "Go map", "wall clock", "w.Rand()"} {
		assert.Contains(t, causes, cause)
	}
}

// Regeneration has a field that it may forget to keep.
type Regeneration struct {
	system.Base
	keeps bool
	every world.Timer
}

func (s *Regeneration) OnInitialize() error {
	if s.every = (world.Timer{Duration: 0.1, Repeat: true}); s.keeps {
		return save.Keep(s.World(), "regeneration", &s.every)
	}
	return nil
}

func (s *Regeneration) OnUpdate(dt float64) {
	entity.Get[Health](s.World().Find("Hero")).Points += s.every.Tick(dt)
}

func TestHiddenStateIsCaughtAndBlamedOnItsWriter(t *testing.T) {
	for name, c := range map[string]struct {
		game func(scene)
		want []string
	}{
		"a loop over a map": {func(s scene) {
			blows := map[int]bool{}
			for n := range 30 {
				blows[n] = true
			}
			s.on("Blows", world.Update, func(float64) {
				for n := range blows {
					s.health().Points = s.health().Points/2 + n
				}
			})
		}, []string{"Health.Points", "written by Blows in OnUpdate\n"}},
		"the wall clock": {func(s scene) {
			start := time.Now()
			s.inFrame3("Ageing", func() {
				time.Sleep(20 * time.Millisecond) // more than a tick of the coarsest clock
				s.health().Points = int(time.Since(start).Milliseconds())
			})
		}, []string{"frame 3", "Health.Points", "written by Ageing in OnUpdate\n"}},
		"a timer in a field that is not kept": {func(s scene) {
			_ = s.AddSystem(&Regeneration{})
		}, []string{"frame 2", "Health.Points", "written by Regeneration in OnUpdate\n"}},
		"other random numbers": {func(s scene) {
			s.on("Luck", world.Render, func(float64) { s.health().Points = rand.IntN(1 << 30) })
		}, []string{"frame 1", "written by Luck in OnRender\n"}},
		"the second fixed step of a frame": {func(s scene) {
			next := counter()
			s.on("Stepper", world.FixedUpdate, func(float64) { s.health().Points += next() / 4 })
		}, []string{"frame 1", "written by Stepper in OnFixedUpdate\n"}},
		"what happens only in the first play": {func(s scene) {
			s.inFrame3("Gift", sync.OnceFunc(func() { s.health().Points += 5 }))
		}, []string{"frame 3", "Health.Points", "written by Gift in OnUpdate\n"}},
		"what happens only in the second play": {func(s scene) {
			next := counter()
			s.inFrame3("Fluke", func() { s.health().Points += map[int]int{2: 5}[next()] })
		}, []string{"frame 3", "Health.Points", "written by Fluke in OnUpdate\n"}},
		"a value that a later system moves on and clears": {func(s scene) {
			next := counter()
			s.inFrame3("Wind", func() { s.health().Max = next() })
			s.inFrame3("Integrate", func() { s.health().Points, s.health().Max = s.health().Max, 0 })
		}, []string{"Health.Max", "written by Wind in OnUpdate\n"}},
		"a cause that follows harmless scratch work": {func(s scene) {
			next := counter()
			s.inFrame3("Scratch", func() { s.health().Max = next() })
			s.inFrame3("Tidy", func() { s.health().Max = 0 })
			s.inFrame3("Culprit", func() { s.health().Points = next() })
		}, []string{"Health.Points", "written by Culprit in OnUpdate\n"}},
		"a hook, after hundreds of honest calls": {func(s scene) {
			next := counter()
			s.add("Heater", func(setup *system.Setup) {
				setup.Watch(sparks, func(e entity.Entity) {
					if spark := entity.Get[Spark](e); spark.Heat == 299 {
						spark.Heat = next()
					}
				}, nil)
			})
			s.inFrame3("Fire", func() {
				for n := range 300 {
					s.Spawn(Spark{n})
				}
			})
		}, []string{"Spark.Heat: 1 the first time, 2 the second", "written by Heater in OnEntityAdded, set off by Fire in OnUpdate\n"}},
		"a hook among more than can be followed": {func(s scene) {
			next := counter()
			s.SpawnMany(20_000, entity.NewPrefab(Health{}), nil)
			s.add("Heater", func(setup *system.Setup) {
				setup.Watch(sparks, func(e entity.Entity) { entity.Get[Spark](e).Heat = map[int]int{58: 1}[next()] }, nil)
			})
			s.inFrame3("Fire", func() {
				for range 60 {
					s.Spawn(Spark{})
				}
			})
		}, []string{"Spark.Heat", "written by Fire in OnUpdate, or by Heater in OnEntityAdded\n"}},
		"a system that sets off an honest hook": {func(s scene) {
			next := counter()
			s.add("Heater", func(setup *system.Setup) {
				setup.Watch(sparks, func(e entity.Entity) { entity.Get[Spark](e).Heat++ }, nil)
			})
			s.inFrame3("Fire", func() { s.Spawn(Spark{next()}) })
		}, []string{"Spark.Heat", "written by Fire in OnUpdate\n"}},
		"a listener": {func(s scene) {
			next := counter()
			s.add("Armour", func(setup *system.Setup) { struck.On(setup.Events(), func(n int) { s.health().Points -= n * next() }) })
			s.inFrame3("Sword", func() { struck.Emit(s.Events(), 2) })
		}, []string{"Health.Points", `written by Armour in a listener of "struck", set off by Sword in OnUpdate` + "\n"}},
		"an event of one play only": {func(s scene) {
			s.add("Armour", func(setup *system.Setup) { struck.On(setup.Events(), func(n int) { s.health().Points -= n }) })
			once := sync.OnceFunc(func() { struck.Emit(s.Events(), 2) })
			s.inFrame3("Sword", func() { once(); s.health().Max++ })
		}, []string{"Health.Points", `written by Armour in a listener of "struck", set off by Sword in OnUpdate` + "\n"}},
		"a listener of a post": {func(s scene) {
			next := counter()
			s.add("Armour", func(setup *system.Setup) { struck.On(setup.Events(), func(int) { s.health().Points -= next() }) })
			s.inFrame3("Sword", func() { struck.Post(s.Events(), 2) })
		}, []string{"frame 4", `written by Armour in a listener of "struck"`}},
		"a post": {func(s scene) {
			next := counter()
			s.inFrame3("Sword", func() { struck.Post(s.Events(), next()) })
		}, []string{"frame 3", "posted events", "1 the first time, 2 the second", "written by Sword in OnUpdate\n"}},
		"kept state": {func(s scene) {
			next, score := counter(), new(Health)
			_ = save.Keep(s.World.World, "score", score)
			s.inFrame3("Scoring", func() { score.Points = next() })
		}, []string{"\tscore.Points: 1 the first time, 2 the second", "written by Scoring in OnUpdate\n"}},
		"a draw from the world's random source": {func(s scene) {
			s.inFrame3("Dice", sync.OnceFunc(func() { s.Rand().Uint64() }))
			s.on("Honest", world.Update, func(float64) { s.health().Max = s.Rand().IntN(1000) })
		}, []string{"random source", "written by Dice in OnUpdate\n"}},
		"a spawn": {func(s scene) {
			s.add("Heater", func(setup *system.Setup) { setup.Watch(sparks, func(entity.Entity) { s.health().Points++ }, nil) })
			s.inFrame3("Fire", sync.OnceFunc(func() { s.Spawn(Spark{}) }))
		}, []string{"alive: true the first time, false the second", "written by Fire in OnUpdate\n"}},
		"a death": {func(s scene) {
			s.add("Heater", func(setup *system.Setup) { setup.Watch(sparks, nil, func(entity.Entity) { s.health().Points++ }) })
			s.inFrame3("Water", sync.OnceFunc(s.Spawn(Spark{}).Destroy))
		}, []string{"alive: false the first time, true the second", "written by Water in OnUpdate\n"}},
		"a hook that writes in a restore": {func(s scene) {
			s.add("Toll", func(setup *system.Setup) { setup.Watch(sparks, func(entity.Entity) { s.health().Max++ }, nil) })
			s.inFrame3("Water", s.Spawn(Spark{}).Destroy)
		}, []string{"frame 3", "Health.Max: 10 the first time, 11 the second", "while the world went back", "w.Loading()"}},
		"a scene's Enter": {func(s scene) {
			next := counter()
			_ = s.AddScene(world.Scene{Name: "cave", Enter: func(w *world.World) error { w.Spawn(Spark{next()}); return nil }})
			s.inFrame3("Door", func() { _ = s.SwitchScene("cave") })
		}, []string{"frame 3", "Spark.Heat", "Enter, asked for by Door in OnUpdate\n"}},
		"a change of scene in one play only": {func(s scene) {
			_ = s.AddScene(world.Scene{Name: "cave"})
			s.inFrame3("Door", sync.OnceFunc(func() { _ = s.SwitchScene("cave") }))
		}, []string{"scenes[0]: cave the first time", "asked for by Door in OnUpdate\n"}},
		"a panic in the second play": {func(s scene) {
			queue := []int{1}
			s.inFrame3("Waves", func() { queue = queue[1:] })
		}, []string{"frame 3 failed only when it was played again", "Waves", "out of range"}},
	} {
		t.Run(name, func(t *testing.T) {
			failures := check(c.game)

			require.Len(t, failures, 1)
			for _, want := range c.want {
				assert.Contains(t, failures[0], want)
			}
		})
	}
}

func TestAnHonestGamePassesTheCheck(t *testing.T) {
	for name, game := range map[string]func(scene){
		"a kept field": func(s scene) { _ = s.AddSystem(&Regeneration{keeps: true}) },
		"a post from another goroutine": func(s scene) {
			struck.On(s.Events(), func(n int) { s.health().Points -= n })
			var posted sync.WaitGroup
			posted.Go(func() { struck.Post(s.Events(), 3) })
			posted.Wait()
		},
		"a system that removes itself": func(s scene) {
			s.inFrame3("Intro", func() { s.health().Max++; s.RemoveSystem(s.System("Intro")) })
		},
		"a hook that does nothing in a restore": func(s scene) {
			s.add("Toll", func(setup *system.Setup) {
				setup.Watch(sparks, func(entity.Entity) {
					if !s.Loading() {
						s.health().Max++
					}
				}, nil)
			})
			s.inFrame3("Water", s.Spawn(Spark{}).Destroy)
		},
		"a pointer in a registered component": func(s scene) {
			type Purse struct{ Coins *int }
			if err := entity.Register(s.Store(), "Purse", Purse{}); err != nil {
				panic(err)
			}
			purse := entity.Get[Purse](s.Spawn(Purse{new(int)}))
			s.on("Earn", world.Update, func(float64) { *purse.Coins++; s.health().Max = *purse.Coins })
		},
		"a game that closes": func(s scene) { s.on("Quit", world.Update, func(float64) { closeInFrame40(s) }) },
		"an overlay of timings": func(s scene) {
			if err := s.Use(render.Plugin(), stats.Plugin(stats.WithVisible(true))); err != nil {
				panic(err)
			}
		},
	} {
		assert.Empty(t, check(game), name)
	}
}

func closeInFrame40(s scene) {
	if s.Frame() == 40 {
		_ = s.Close() // in a frame it returns nil
	}
}

func TestAnOptionLeavesOutWhatIsMeantToDiffer(t *testing.T) {
	flicker := func(s scene) {
		next, spark := counter(), s.Spawn(Spark{})
		s.on("Flicker", world.Update, func(float64) { entity.Get[Spark](spark).Heat = next() })
	}
	assert.Empty(t, check(flicker, rewind.Without[Spark]()))

	failures := check(func(s scene) {
		flicker(s)
		s.inFrame3("Gift", sync.OnceFunc(func() { s.health().Points++ }))
	}, rewind.Without[Spark]())
	require.Len(t, failures, 1)
	assert.Contains(t, failures[0], "written by Gift")
	assert.NotContains(t, failures[0], "Spark")
}

// busyTest does much of what a test can, and returns all that it sees.
func busyTest(t *testing.T, checked bool) (seen []string) {
	s := scene{World: worldtest.Config{Plugins: []world.Plugin{render.Plugin()}, FrameRate: 90}.New(t)}
	if checked {
		worldtest.CheckRewind(t, s.World.World)
	}
	history, err := rewind.NewHistory(s.World.World, 1<<24)
	require.NoError(t, err)
	events, created, rewound := worldtest.Collect(s.World, struck), worldtest.Collect(s.World, world.EntityCreated), worldtest.Collect(s.World, world.Rewound)
	cube := func(x float64) { s.Spawn(Spark{}, render.Mesh{}, transform.At(x, 0, 0)) }
	require.NoError(t, s.AddScene(world.Scene{Name: "cave", Enter: func(*world.World) error { cube(-1); return nil }}))
	var saves strings.Builder
	s.add("Game", func(setup *system.Setup) {
		set, in := setup.Track(sparks), s.Input()
		setup.On(world.FixedUpdate, func(float64) {
			if in.JustPressed(renderer.KeySpace) {
				cube(s.Rand().Float64())
				struck.Post(s.Events(), set.Len())
			}
		})
		setup.On(world.Update, func(float64) {
			s.Renderer().DrawLine(mgl64.Vec3{}, mgl64.Vec3{s.Elapsed(), 0, 0}, renderer.Color{})
			switch {
			case in.JustPressed(renderer.KeyX):
				set.First().Destroy()
			case in.JustPressed(renderer.KeyC):
				_ = s.SwitchScene("cave")
			case in.JustPressed(renderer.KeyV):
				s.Mock.Paste()
			case in.JustPressed(renderer.KeyW):
				s.Report(world.LevelWarning, "game.warning", "beware")
			case in.JustPressed(renderer.KeyS):
				_ = rewind.Between(s.World.World, func() error { saves.WriteString("saved "); return nil })
			case in.JustPressed(renderer.KeyB):
				_ = history.Seek(s.Frame() - 4)
			}
		})
	})
	s.Mock.Copy("text")
	s.Mock.Record()
	for _, key := range []renderer.Key{
		renderer.KeySpace, renderer.KeySpace, renderer.KeyX, renderer.KeyC, renderer.KeyV, renderer.KeyW, renderer.KeyS,
		renderer.KeyF, renderer.KeyC, renderer.KeySpace, renderer.KeyB, renderer.KeySpace,
	} {
		if cube(9); key == renderer.KeyF {
			s.Mock.FailNext("CreateMesh", errors.New("out of memory"))
		}
		for _, change := range []func(...renderer.Key){s.Press, s.Release} {
			change(key)
			caught := s.CatchErrors(func() { s.Step(1) })
			sum, err := rewind.Checksum(s.World.World)
			require.NoError(t, err)
			oldest, newest := history.Frames()
			var typed []renderer.Event
			for ev := range s.Input().Typed() {
				typed = append(typed, ev)
			}
			seen = append(seen, fmt.Sprintln(
				key, s.Frame(), sum, caught, *events, *created, *rewound, saves.String(), oldest, newest, s.Input().Held(key), s.Input().JustPressed(key), typed,
				s.Mock.Frames(), s.Mock.Lines(), places(s.Mock), len(s.Mock.Calls("Poll", "Draw", "CreateMesh", "DisposeMesh", "DrawLine", "Paste"))))
		}
	}
	return seen
}

func places(m *mock.Renderer) map[float64]int {
	count := map[float64]int{}
	for _, mesh := range m.Meshes() {
		count[mesh.Position().X()]++
	}
	return count
}

func TestTheCheckDoesNotDisturbATest(t *testing.T) {
	want, got := busyTest(t, false), busyTest(t, true)

	for i := range want {
		require.Equal(t, want[i], got[i])
	}
}

// wrapper is a game's own adapter, which gives input as an autopilot does.
type wrapper struct{ *mock.Renderer }

func (r wrapper) Poll(buf []renderer.Event) []renderer.Event {
	return append(r.Renderer.Poll(buf), renderer.Event{Kind: renderer.WheelTurned, Y: float64(r.Frames())})
}

func TestAnyWorldCanBeChecked(t *testing.T) {
	r := wrapper{mock.New()}
	w := world.New(world.WithRenderer(r))
	hero := w.Spawn(Health{})
	require.NoError(t, w.AddSystem(system.Func("Wheel", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { entity.Get[Health](hero).Points += int(w.Input().Wheel().Y()) })
		return nil
	})))
	worldtest.CheckRewind(t, w)

	for range 5 {
		require.NoError(t, w.Update(1.0/60))
	}

	assert.Equal(t, 0+1+2+3+4, entity.Get[Health](hero).Points)
}
