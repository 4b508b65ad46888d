package promises

import (
	"errors"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type operation struct {
	name   string
	weight int
	run    func(*model)
	atRest bool // only when the world is running none of the program's code
}

func operations() []operation {
	return []operation{
		{name: "spawn", weight: 8, run: (*model).spawn},
		{name: "spawn many", weight: 1, run: (*model).spawnMany},
		{name: "spawn bundle", weight: 3, run: (*model).spawnBundle},
		{name: "spawn tree", weight: 1, run: (*model).spawnTree},
		{name: "clone", weight: 2, run: (*model).clone},
		{name: "destroy", weight: 4, run: (*model).destroy},
		{name: "destroy all", weight: 1, run: (*model).destroyAll},
		{name: "add", weight: 4, run: (*model).add},
		{name: "add several", weight: 2, run: (*model).addSeveral},
		{name: "remove", weight: 4, run: (*model).remove},
		{name: "add all", weight: 1, run: (*model).addAll},
		{name: "remove all", weight: 1, run: (*model).removeAll},
		{name: "by type", weight: 1, run: (*model).byType},
		{name: "relate", weight: 6, run: (*model).relate},
		{name: "unrelate", weight: 2, run: (*model).unrelate},
		{name: "pairs", weight: 3, run: (*model).loopOverPairs},
		{name: "tag", weight: 3, run: (*model).tag},
		{name: "activate", weight: 2, run: (*model).activate},
		{name: "blink", weight: 2, run: (*model).blink},
		{name: "name", weight: 1, run: (*model).rename},
		{name: "parent", weight: 3, run: (*model).reparent},
		{name: "hold", weight: 3, run: (*model).hold},
		{name: "track", weight: 2, run: (*model).track},
		{name: "loop", weight: 4, run: (*model).loop},
		{name: "sorted", weight: 2, run: (*model).loopSorted},
		{name: "write", weight: 3, run: (*model).write},
		{name: "track changes", weight: 1, run: (*model).trackChanges},
		{name: "changes", weight: 4, run: (*model).loopOverChanges},
		{name: "left", weight: 2, run: (*model).loopOverLeavers},
		{name: "listen", weight: 2, run: (*model).listen},
		{name: "emit", weight: 3, run: func(m *model) { ping.Emit(m.w.Events(), m.depth) }},
		{name: "add system", weight: 3, run: (*model).addSystem},
		{name: "remove system", weight: 1, run: (*model).removeSystem},
		{name: "toggle system", weight: 1, run: (*model).toggleSystem},
		{name: "reconfigure", weight: 1, run: (*model).reconfigure},
		{name: "audit", weight: 2, run: (*model).toggleAudit, atRest: true},
		{name: "frame", weight: 10, run: (*model).frame, atRest: true},
		{name: "scene", weight: 2, run: (*model).changeScene, atRest: true},
	}
}

var (
	ping      = eventbus.NewTopic[int]("ping")
	errThrown = errors.New("thrown on purpose")
)

// tracker owns the sets without hooks, which would otherwise end with whichever
// set-up function happened to ask for them.
type tracker struct {
	system.Base
	m *model
}

func (s *tracker) OnShutdown() {
	for _, g := range s.m.tracked {
		g.set = nil
	}
	s.m.tracked, s.m.tracker = nil, nil
}

// play runs the program on a tape, to the world's end.
func play(tape []uint32, ops []operation) *model {
	m := &model{tape: tape, seen: map[string]int{}, ids: map[entity.ID]bool{}, vacated: map[uint32]bool{}}
	for _, op := range ops {
		m.weighted = append(m.weighted, slices.Repeat([]operation{op}, op.weight)...)
	}
	m.w = world.New(world.WithErrorHandler(func(err error) {
		if e, ok := errors.AsType[*world.Error](err); ok && e.Code == "aspect.missing" {
			return // a program may well spawn a door before it adds their system
		}
		m.caught++
		m.expect(errors.Is(err, errThrown), "an error that the program did not cause", err)
	}))
	m.tracker = &tracker{m: m}
	m.expect(m.w.AddSystem(m.tracker) == nil, "AddSystem")
	m.expect(world.Provide(m.w, &doorman{}) == nil, "Provide")
	m.expect(entity.Register(m.w.Store(), "Plain", Plain{plainDefault}) == nil, "Register")
	m.expect(m.w.AddScene(world.Scene{Name: "level", Enter: m.enterScene, Leave: m.leaveScene}) == nil, "AddScene")
	world.SceneLeft.On(m.w.Events(), func(string) {
		if m.restoring != nil {
			return
		}
		m.noticeExit()
		m.settle()
		m.leaving = false
	})

	for len(m.tape) > 100 && m.failure == "" {
		m.step("rest")
	}
	m.endAudit()
	actors := m.actors
	m.closing = true
	_ = m.w.Close()
	m.noticeRemovals()
	m.settle()
	for _, a := range actors {
		m.expect(len(a.told) == 0 && (a.hasShutDown || a.aspect), "promise 2: Close left hooks unpaired", a.name)
	}
	m.expect(m.thrown == m.caught, "a panic was not reported once", m.thrown, m.caught)
	return m
}

func (m *model) step(where string) {
	op := pick(m, m.weighted)
	if op.atRest && where != "rest" {
		return
	}
	m.log("%s", op.name)
	m.seen[op.name+" in "+where]++
	op.run(m)
	m.settle()
	m.check()
}

// script is the body of a hook, listener, turn or loop. One time in so many it
// takes a few steps, and then it may panic.
func (m *model) script(where string, layer, oneIn int) {
	if m.depth > 3 || len(m.tape) == 0 || m.failure != "" || !m.chance(oneIn) {
		return
	}
	outer, initializer := m.layer, m.initializer
	defer func() { m.depth, m.layer, m.initializer = m.depth-1, outer, initializer }()
	m.depth, m.layer = m.depth+1, layer
	if where == "initialize" {
		m.initializer = m.nextInitializer
	} else if where != "loop" && where != "comparison" {
		m.initializer = nil
	}
	m.check()
	for range 1 + m.choose(3) {
		m.step(where)
	}
	if where != "scene" && m.chance(6) {
		m.thrown++
		panic(errThrown)
	}
}

func (m *model) listen() {
	if len(m.unsubscribe) >= 3 {
		m.unsubscribe[0]()
		m.unsubscribe = m.unsubscribe[1:]
		return
	}
	t := m.target()
	bus, gone := m.w.EventsOf(t.e), false
	heard := func() { m.expect(!gone && t.life != dead, "a listener outlived its end") }
	var off func()
	if m.chance(3) {
		off = world.EntityDestroyed.On(bus, func(ev world.EntityEvent) {
			if m.restoring != nil {
				m.expect(ev.Cause == entity.Loaded, "the cause of a death in a restore", ev.Cause)
				return
			}
			m.inHook(func() {
				heard()
				victim := m.thingOf(m.w.Entity(ev.ID))
				m.expect(victim.life == dying, "EntityDestroyed for one that is not dying")
				m.reach(pendingCall{thing: victim})
				m.script("listener", t.layer, 4)
			})
		})
	} else {
		off = ping.On(bus, func(depth int) {
			heard()
			m.log("ping %d", depth)
			m.script("listener", t.layer, 1)
		})
	}
	m.unsubscribe = append(m.unsubscribe, func() { off(); gone = true })
}

func (m *model) frame() {
	if m.paused = m.chance(5); m.paused {
		m.w.Pause()
	} else {
		m.w.Resume()
	}
	m.inFrame, m.turns = true, order(m.actors)
	thrown, caught := m.thrown, m.caught
	err := m.w.Update(1.0 / 60)
	m.expect(m.nextTurn() == nil, "a system missed its turn")
	m.expect(m.thrown-thrown == m.caught-caught && (err == nil || m.thrown > thrown), "Update's error", err)
	m.inFrame = false
	clear(m.vacated)
}

func (m *model) changeScene() {
	m.endAudit() // the model ends a scene in one step, so no listener may run between its detachments
	var err error
	switch m.choose(3) {
	case 0:
		err = m.w.SwitchScene("level")
	case 1:
		err = m.w.PushScene("level")
	default:
		if m.scenes > 0 {
			err = m.w.PopScene()
		}
	}
	m.expect(err == nil && len(m.w.SceneStack()) == m.scenes, "changing scenes", err)
}

func (m *model) enterScene(*world.World) error {
	if m.restoring != nil {
		m.w.Spawn(Serial{-1}) // no system may hear of it
		return nil
	}
	m.scenes++
	m.script("scene", m.scenes, 1)
	return nil
}

func (m *model) leaveScene(*world.World) {
	if m.restoring != nil {
		return
	}
	m.noticeRemovals()
	m.settle()
	m.leaving = true
	m.expect(!slices.ContainsFunc(m.actors, func(a *actor) bool { return a.layer == m.scenes }), "a system outlived its scene")
	m.script("scene", m.scenes, 2)
	m.clearScene()
}

// noticeExit catches up with a scene that is off the stack: what was spawned while
// its entities went, goes too.
func (m *model) noticeExit() {
	if len(m.w.SceneStack()) < m.scenes {
		m.settle()
		m.clearScene()
		m.scenes--
	}
}

func (m *model) clearScene() {
	owned := func(t *thing) bool { return t.layer == m.scenes }
	above := func(t *thing, match func(*thing) bool) bool {
		for t = t.parent; t != nil && !match(t); t = t.parent {
		}
		return t != nil
	}
	persists := func(t *thing) bool { return t.has(persistent) }
	for _, t := range m.inSlotOrder(owned) {
		if persists(t) || above(t, persists) {
			t.layer = 0
			m.seen["persisted"]++
		}
	}
	going := m.withDependents(m.inSlotOrder(owned))
	goes := func(t *thing) bool { return slices.Contains(going, t) }
	for _, t := range m.inSlotOrder(func(t *thing) bool {
		return persists(t) && above(t, goes) && !above(t, func(p *thing) bool { return persists(p) && above(p, goes) })
	}) {
		t.attach(nil)
	}
	m.killAll(entity.Teardown, going...)
}
