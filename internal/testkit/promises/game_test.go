package promises

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// game is a random program that chooses by the world's random source and state alone. So from
// one state, with one input, it always does the same.
type game struct {
	w     *world.World
	trace []string // of the frame under way
	seen  map[string]int
	err   error // the first

	ledger   ledger
	everyone *entity.Set
	players  [6]*player // each is added and removed again and again
	depth    int
	inTurn   func() // if set, the director calls it once
}

// ledger is the game's kept state.
type ledger struct {
	Serials int
	Stirred uint64 // all that was noted, so that a slip shows in the checksum too
	Recent  []int
	Counts  map[string]int
	Bell    world.Timer
}

// Fuse destroys its entity.
type Fuse struct{ world.Timer }

var (
	letter = eventbus.NewTopic[[]int]("letter")
	keys   = []renderer.Key{renderer.KeyA, renderer.KeyB, renderer.KeyC}
)

func newGame(seed uint64, seen map[string]int) *game {
	g := &game{seen: seen, ledger: ledger{Counts: map[string]int{}, Bell: world.Timer{Duration: 0.05, Repeat: true}}}
	g.w = world.New(world.WithSeed(seed), world.WithErrorHandler(func(err error) {
		if e, ok := errors.AsType[*world.Error](err); !ok || e.Code != "aspect.missing" {
			g.must(err)
		}
	}))
	g.must(errors.Join(entity.Register(g.w.Store(), "Holder", Holder{}), entity.Register(g.w.Store(), "Likes", Likes{})))
	g.must(save.Keep(g.w, "ledger", &g.ledger))
	g.must(g.w.AddSystem(system.Func("director", g.direct, world.Unpausable(), world.Priority(-1))))
	for i := range g.players {
		g.players[i] = &player{g: g, number: i}
	}
	for _, scene := range []world.Scene{{Name: "level"}, {Name: "overlay", Overlay: true}, {Name: "menu", Pauses: true}} {
		scene.Enter = func(*world.World) error { g.spawn(); g.spawn(); return nil }
		scene.Systems = func() []world.System { return []world.System{&player{g: g, number: 10 + len(g.w.SceneStack())}} }
		g.must(g.w.AddScene(scene))
	}
	g.must(errors.Join(g.w.AddSystem(g.players[0]), g.w.AddSystem(g.players[1])))
	return g
}

func (g *game) must(err error) {
	if g.err == nil {
		g.err = err
	}
}

func (g *game) expect(ok bool, rule string, about ...any) {
	if !ok {
		g.must(fmt.Errorf("%s: %v", rule, about))
	}
}

func (g *game) note(format string, args ...any) {
	if g.w.Rewinding() {
		return
	}
	line := fmt.Sprintf(format, args...)
	for _, c := range []byte(line) {
		g.ledger.Stirred = g.ledger.Stirred*31 + uint64(c)
	}
	g.trace = append(g.trace, line)
}

func (g *game) choose(n int) int { return g.w.Rand().IntN(n) }

func oneOf[T any](g *game, list []T) (v T) {
	if len(list) > 0 {
		v = list[g.choose(len(list))]
	}
	return v
}

func (g *game) someone() entity.Entity { return oneOf(g, slices.Collect(g.w.Entities())) }

// direct sets up the system that is always there.
func (g *game) direct(s *system.Setup) error {
	g.everyone = s.Track(entity.Query{Required: []entity.Type{entity.TypeOf[Serial]()}})
	fuses := s.Track(entity.Query{Required: []entity.Type{entity.TypeOf[Fuse]()}})
	ping.On(s.Events(), func(n int) { g.note("ping %d", n); g.act(2) })
	letter.On(s.Events(), func(words []int) {
		g.note("letter %v", words)
		words[0]++ // which a snapshot must not see
		g.act(1)
	})
	s.On(world.FixedUpdate, func(dt float64) {
		g.noteInput("step")
		for e, fuse := range entity.Each[Fuse](fuses) {
			if fuse.Tick(dt) > 0 {
				g.seen["fuse"]++
				e.Destroy()
			}
		}
	})
	s.On(world.Update, func(dt float64) {
		g.noteInput("frame")
		g.note("%v at %v in %v with %v", dt, g.w.Elapsed(), g.w.SceneStack(), g.w.SystemNames())
		for range 1 + g.ledger.Bell.Tick(dt) {
			g.act(1)
		}
		g.rearrange()
		if fn := g.inTurn; fn != nil {
			g.inTurn = nil
			fn()
		}
	})
	s.On(world.Render, func(alpha float64) { g.note("alpha %v", alpha); g.act(4) })
	return nil
}

// noteInput also lets the input steer the random numbers.
func (g *game) noteInput(when string) {
	in := g.w.Input()
	for _, key := range keys {
		if in.Held(key) || in.JustPressed(key) || in.JustReleased(key) {
			g.note("%s: %v %v %v %v %d", when, key, in.Held(key), in.JustPressed(key), in.JustReleased(key), g.choose(9))
		}
	}
}

// rearrange changes the systems, the scenes or the clock.
func (g *game) rearrange() {
	w, p := g.w, oneOf(g, g.players[:])
	switch there := w.HasSystem(p.name()); g.choose(24) {
	case 0, 1, 2, 3:
		if !there {
			g.must(w.AddSystem(p))
		}
	case 4, 5:
		w.RemoveSystem(p)
	case 6:
		w.SetSystemEnabled(p, !w.SystemEnabled(p))
	case 7:
		if there {
			g.must(w.Reconfigure(p, world.Priority(g.choose(3))))
		}
	case 8:
		g.must(w.SwitchScene("level"))
	case 9:
		if len(w.SceneStack()) < 3 {
			g.must(w.PushScene(oneOf(g, []string{"level", "overlay", "menu"})))
		}
	case 10, 11:
		if w.Scene() != "" {
			g.must(w.PopScene())
		}
	case 12:
		w.SetTimeScale(oneOf(g, []float64{0.5, 1, 2}))
	case 13:
		w.Pause()
	default:
		w.Resume()
	}
}

func (g *game) spawn() entity.Entity {
	g.ledger.Serials++
	parts := []any{Serial{g.ledger.Serials}, Plain{g.choose(9)}, oneOf(g, kinds).make(g.choose(9))}
	if g.choose(3) == 0 {
		parts = append(parts, Fuse{world.Timer{Duration: g.w.Rand().Float64() / 5}})
	}
	e := g.w.Spawn(parts...)
	g.note("spawned %v", e.ID())
	return e
}

// act changes something, one time in so many.
func (g *game) act(oneIn int) {
	if g.depth > 2 || g.choose(oneIn) != 0 {
		return
	}
	g.depth++
	defer func() { g.depth-- }()
	e, other, k, r, n := g.someone(), g.someone(), oneOf(g, kinds), oneOf(g, relations[:]), g.choose(9)
	switch roomy := g.w.EntityCount() < 150; g.choose(22) {
	case 0, 1, 2, 3:
		_ = g.spawn().SetParent(oneOf(g, []entity.Entity{e, {}})) // a hook may have destroyed either
	case 4:
		if roomy {
			g.note("cloned %v", e.Clone().ID())
		}
	case 5:
		if roomy {
			g.w.SpawnMany(oneOf(g, []int{3, 3, 3, 70}), entity.NewPrefab(Serial{}, k.make(n), Fuse{world.Timer{Duration: 0.1}}), nil)
		}
	case 6, 7:
		e.Destroy()
	case 8:
		k.add(e, n)
	case 9:
		k.remove(e)
	case 10, 11:
		if p, _ := k.get(g.w, e); p != nil {
			k.write(p, n)
		}
	case 12, 13:
		r.relate(e, other, n)
	case 14:
		for target := range r.walk(e, true) {
			r.unrelate(e, target)
			break
		}
	case 15:
		g.note("parent: %v, name: %v", e.SetParent(other) == nil, e.SetName(oneOf(g, names)) == nil)
	case 16:
		e.AddTag(oneOf(g, tags))
		other.RemoveTag(oneOf(g, tags))
	case 17:
		e.SetActive(n > 2)
	case 18:
		ping.Emit(g.w.Events(), n)
	case 19:
		g.seen["post"]++
		letter.Post(g.w.Events(), []int{n})
	case 20:
		g.ledger.Counts[oneOf(g, names)]++
		g.ledger.Recent = append(g.ledger.Recent[len(g.ledger.Recent)/2:], n)
	default:
		g.describe(e)
	}
}

// describe notes all that can be read of e, in the order in which the world gives it.
func (g *game) describe(e entity.Entity) {
	g.note("%v %q %v under %v, red %v", e.ID(), e.Name(), e.Active(), e.Parent().ID(), e.HasTag("red"))
	for _, k := range kinds {
		if p, _ := k.get(g.w, e); p != nil {
			g.note("%v %d", k, k.read(p))
		}
	}
	for child := range e.Children() {
		g.note("child %v", child.ID())
	}
	for _, r := range relations {
		for _, asSource := range []bool{true, false} {
			for other, n := range r.walk(e, asSource) {
				g.note("pair %v %d", other.ID(), *n)
			}
		}
	}
}
