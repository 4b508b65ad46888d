package world

import (
	"container/list"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/clock"
	"github.com/orrery-ecs/orrery/internal/core/dispatch"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/gfx/headless"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/renderer"
)

// World holds entities, systems and an event bus, and plays frames. Make one with [New].
type World struct {
	door

	rt       *scope.Runtime
	store    *store.Store
	hub      *dispatch.Hub
	events   *eventbus.Bus
	renderer renderer.RendererAdapter
	window   renderer.Window // nil until it is asked for

	systems       roster
	services      map[reflect.Type]any
	plugins       []*mounted
	scenes        map[string]Scene
	sceneNames    []string // in the order added
	leaveScene    func()   // set with the first scene, so that a program with none does not link it
	pluginsByName map[string]*mounted
	stack         []*liveScene

	kept    registry.Table // state that goes into saves
	loading bool
	loads   uint64
	epoch   uint64 // counts frames, saves, loads and restores
	timeline

	clock  clock.Clock
	source *rand.PCG
	rand   *rand.Rand
	input  Input

	frameListeners callbacks[frameFunc]
	interceptors   callbacks[interceptFunc]
	afterUpdate    func() // nil without an inspector

	aspects       aspectWatch
	bareRelations []reflect.Type // those that were warned of

	beforeClose  list.List // of func() error
	pause        pause     // of the frame that is running
	inFrame      bool
	phase        Phase
	deferred     []func() error // what waits for the frame to end
	deferredLast []func() error // saves and loads, which wait for those too
	changing     bool           // a deferred change is under way
	life         life
	quit         quitting

	maxFrameRate float64
	faults       faults
	meter        meter
}

// ownPosts is for the files that may not import package dispatch.
type ownPosts = dispatch.Posts

// chooseSenders keeps the posts of other goroutines from a frame that will be undone or has had
// its own, and those of the game from a frame in which it does not go on.
func (w *World) chooseSenders() {
	switch {
	case w.still:
		w.hub.Delivers = dispatch.Strangers
	case w.repeating:
		w.hub.Delivers = dispatch.OwnCode
	default:
		w.hub.Delivers = dispatch.Everybody
	}
}

// Option configures [New].
type Option func(building)

// building is a world inside New, so that an Option cannot be applied to a live one.
type building struct{ *World }

// WithRenderer has the world draw with r, read its input and close it. Without
// one the world runs headless.
func WithRenderer(r renderer.RendererAdapter) Option { return func(w building) { w.renderer = r } }

// WithErrorHandler sends each reported error, always an [*Error], to handle. The
// default writes to log/slog, and thins out an error that keeps coming. The
// handler may do all that a listener may; what goes wrong inside it is logged.
func WithErrorHandler(handle func(error)) Option {
	return func(w building) { w.faults.handle = handle }
}

// WithFixedStep sets the dt of OnFixedUpdate. The default is 1/60 s.
func WithFixedStep(seconds float64) Option {
	checkPositive("WithFixedStep", seconds)
	return func(w building) { w.clock.Step = seconds }
}

// WithSeed seeds [World.Rand]. The default is 0, so runs repeat unless asked not to.
func WithSeed(seed uint64) Option { return func(w building) { w.source.Seed(seed, seedStream) } }

// WithMaxFrameRate sets how many frames a second [World.Run] plays at most. The
// default is 360 with a renderer, whose vsync usually sets a lower pace, and one
// frame a fixed step, but at least 20, without. Below 10, game time falls behind.
func WithMaxFrameRate(fps float64) Option {
	checkPositive("WithMaxFrameRate", fps)
	return func(w building) { w.maxFrameRate = fps }
}

const seedStream = 0x6f7272657279 // any number would do, but seeded runs depend on it

func checkPositive(op string, v float64) {
	if !(v > 0) || math.IsInf(v, 0) {
		panic(fmt.Sprintf("world: %s got %v; pass a finite number above 0", op, v))
	}
}

// New returns an empty world.
func New(opts ...Option) *World {
	w := &World{
		services:      map[reflect.Type]any{},
		systems:       roster{byName: map[string]*member{}, bySystem: map[System]*member{}},
		pluginsByName: map[string]*mounted{},
		scenes:        map[string]Scene{},
		clock:         clock.Clock{Step: 1.0 / 60, Scale: 1},
		source:        rand.NewPCG(0, seedStream),
		input:         Input{deadZone: defaultDeadZone},
	}
	w.door = bridge.DoorTo(host{w}, bridge.MakerOf[rewinder, *rewinder]{})
	w.rand = rand.New(w.source) //nolint:gosec // games need repeatable numbers
	w.rt = scope.NewRuntime(w.report)
	w.store = store.New(w.rt)
	w.hub = dispatch.New(w.rt)
	w.hub.Loads, w.hub.Changed = true, w.noticeListeners
	w.watchAnnouncements()
	w.events = w.eventsOf(w.rt.Root)
	_ = entity.Register(w.Store(), "Persistent", Persistent{}) // the first names cannot be taken
	_ = entity.Register(w.Store(), "world.Unsaved", Unsaved{})
	for _, opt := range opts {
		opt(building{w})
	}
	rate := 360.0
	if w.renderer == nil {
		w.renderer, rate = headless.New(), max(1/w.clock.Step, 2/longestFrame)
	}
	if w.maxFrameRate == 0 {
		w.maxFrameRate = rate
	}
	return w
}

// Renderer returns the world's renderer. It is never nil: a headless world has one
// that draws nothing.
func (w *World) Renderer() renderer.RendererAdapter { return w.renderer }

// Rand returns the world's random source. Using no other keeps runs repeatable,
// and lets a save continue them.
func (w *World) Rand() *rand.Rand { return w.rand }

// Seed returns the seed that [WithSeed] gave [World.Rand], for recording a run. Once
// a number has been drawn no seed would repeat what follows, and ok is false.
func (w *World) Seed() (seed uint64, ok bool) {
	state, _ := w.source.MarshalBinary() // it cannot fail
	if seed = binary.BigEndian.Uint64(state[len("pcg:"):]); *w.source != *rand.NewPCG(seed, seedStream) {
		return 0, false
	}
	return seed, true
}
