package promises

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// actor is a system: one that embeds Base, a function system, or an aspect's.
type actor struct {
	m       *model
	system  world.System
	name    string
	serial  int
	group   *group
	told    map[*thing]bool
	layer   int
	addedBy *actor // whose OnInitialize added it
	failed  bool

	priority                      int
	after                         string
	aspect, disabled, unpausable  bool
	started, removed, hasShutDown bool

	passing   bool // a scene or a frame added it, so a restore may take it away
	dismissed bool // code outside the frames removed it, which a restore need not undo
}

type embedded struct {
	system.Base
	*actor
}

func (s *embedded) Query() entity.Query             { return s.group.real() }
func (s *embedded) OnInitialize() error             { return s.initialize(s.Entities()) }
func (s *embedded) OnEntityAdded(e entity.Entity)   { s.hear(e, s.Cause(), true) }
func (s *embedded) OnEntityRemoved(e entity.Entity) { s.hear(e, s.Cause(), false) }
func (s *embedded) OnUpdate(float64)                { s.turn() }
func (s *embedded) OnShutdown()                     { s.shutDown() }

func (a *actor) setUp(s *system.Setup) error {
	set := s.Watch(a.group.real(),
		func(e entity.Entity) { a.hear(e, s.Cause(), true) },
		func(e entity.Entity) { a.hear(e, s.Cause(), false) })
	s.On(world.Update, func(float64) { a.turn() })
	s.OnShutdown(a.shutDown)
	return a.initialize(set)
}

var errRefused = errors.New("refused")

func (a *actor) initialize(set *entity.Set) error {
	if a.group.set = set; a.m.restoring != nil {
		a.comeBack()
		return nil
	}
	defer func() {
		if a.failed = !a.started; a.failed {
			a.started, a.group.set = true, nil
			a.remove()
		}
	}()
	if a.m.chance(8) {
		return errRefused
	}
	a.m.nextInitializer = a
	a.m.script("initialize", a.layer, 3)
	a.start()
	return nil
}

func (a *actor) start() {
	m := a.m
	a.started, a.group.actor = true, a
	if a.removed {
		a.group.released = true
		m.refill(a.group, entity.Teardown)
		m.pending = append(m.pending, pendingCall{group: a.group})
	}
	for _, t := range m.inSlotOrder(func(t *thing) bool { return a.group.members[t] }) {
		m.pending = append(m.pending, pendingCall{group: a.group, thing: t, cause: entity.Changed})
	}
}

func (a *actor) remove() {
	a.removed = true
	a.m.actors = slices.DeleteFunc(slices.Clone(a.m.actors), func(b *actor) bool { return b == a })
	if a.started {
		a.group.released = true
		a.m.refill(a.group, entity.Teardown)
		a.m.pending = append(a.m.pending, pendingCall{group: a.group})
	}
}

// noticeRemovals catches up with systems that the world removed by itself.
func (m *model) noticeRemovals() {
	for _, aspects := range []bool{true, false} {
		for _, a := range slices.Backward(m.actors) {
			if a.aspect == aspects && a.started && !m.w.HasSystem(a.name) {
				if !m.closing && (a.addedBy == nil || !a.addedBy.failed) {
					m.expect(a.layer == m.scenes && a.layer > 0, "a system was removed for no reason", a.name)
					m.leaving = true
				}
				m.settle()
				a.remove()
			}
		}
	}
}

// inHook runs fn as one of the calls that queue.
func (m *model) inHook(fn func()) {
	m.expect(m.hooks == 0, "hooks nest")
	m.findUnborn()
	m.noticeRemovals()
	m.noticeExit()
	m.hooks++
	defer func() { m.hooks-- }()
	fn()
}

func (a *actor) hear(e entity.Entity, cause entity.Cause, added bool) {
	m := a.m
	if m.restoring != nil {
		a.hearOfRestore(e, cause, added)
		return
	}
	m.inHook(func() {
		t := m.thingOf(e)
		m.log("%s hears of %v: %v, %v", a.name, e.ID(), added, cause)
		m.expect(a.started && !a.hasShutDown, "promise 2: a hook outside the system's life", a.name)
		m.expect(a.told[t] != added, "promise 2: hooks do not alternate", a.name, e)
		want, due := m.nextCall()
		m.expect(due && want.group == a.group && want.thing == t && want.cause == cause, "the order or cause of hooks", want.thing, want.cause)
		if a.told[t] = added; !added {
			delete(a.told, t)
		}
		m.focus = t
		m.script("hook", a.layer, 3)
	})
}

func (a *actor) shutDown() {
	m := a.m
	if m.restoring != nil {
		a.goAway()
		return
	}
	m.inHook(func() {
		m.log("%s shuts down", a.name)
		m.reach(pendingCall{group: a.group})
		m.expect(a.removed && !a.hasShutDown, "promise 2: OnShutdown at the wrong time", a.name)
		m.expect(len(a.told) == 0, "promise 2: OnShutdown before an OnEntityRemoved", a.name)
		a.hasShutDown = true
		m.script("hook", a.layer, 3)
	})
}

func (a *actor) turn() {
	m := a.m
	m.expect(m.nextTurn() == a, "the order of turns", a.name)
	m.script("turn", a.layer, 1)
}

func (m *model) nextTurn() *actor {
	for len(m.turns) > 0 {
		a := m.turns[0]
		m.turns = m.turns[1:]
		resting := m.paused || a.layer > 0 && a.layer < m.scenes
		if !a.aspect && !a.removed && !a.disabled && (a.unpausable || !resting) {
			return a
		}
	}
	return nil
}

// order takes again and again the first system of lowest priority that nothing holds
// back. It returns fewer than all if there is a cycle.
func order(actors []*actor) (done []*actor) {
	left := slices.Clone(actors)
	slices.SortStableFunc(left, func(a, b *actor) int { return cmp.Compare(a.priority, b.priority) })
	for {
		i := slices.IndexFunc(left, func(a *actor) bool {
			return !slices.ContainsFunc(left, func(b *actor) bool { return b.name == a.after })
		})
		if i < 0 {
			return done
		}
		done, left = append(done, left[i]), slices.Delete(left, i, i+1)
	}
}

func (m *model) addSystem() {
	if len(m.actors) >= 5 || m.closing || m.leaving || m.layer > m.scenes {
		return
	}
	m.serials++
	a := &actor{
		m: m, name: fmt.Sprint("system", m.serials), serial: m.serials, told: map[*thing]bool{}, layer: m.layer, addedBy: m.initializer, passing: m.layer > 0 || m.inFrame,
		priority: m.choose(3), after: fmt.Sprint("system", m.serials+m.choose(7)-3), unpausable: m.chance(4),
	}
	opts := []world.SystemOption{world.Named(a.name), world.Priority(a.priority), world.After(a.after)}
	if a.unpausable {
		opts = append(opts, world.Unpausable())
	}
	if len(order(append(slices.Clone(m.actors), a))) <= len(m.actors) {
		m.expect(errors.Is(m.w.AddSystem(&struct{ system.Base }{}, opts...), world.ErrOrderCycle), "a cycle was let in")
		return
	}
	m.actors = append(slices.Clone(m.actors), a)
	man, _ := world.Service[*doorman](m.w)
	switch flavour := m.choose(4); {
	case flavour == 3 && man.actor == nil:
		a.group, a.system, a.aspect, man.actor = m.newGroup(query{required: []*kind{door}}), system.Aspect[Door](), true, a
		a.start()
	case flavour == 2:
		a.group, a.system = m.newGroup(m.query()), system.Func(a.name, a.setUp)
	default:
		a.group, a.system = m.newGroup(m.query()), &embedded{actor: a}
	}
	m.log("add %s", a.name)
	if err := m.w.AddSystem(a.system, opts...); err != nil {
		m.expect(a.failed, "AddSystem failed", err)
		if !errors.Is(err, errRefused) {
			m.caught++ // the panic came back as the error
		}
		m.noticeRemovals()
		m.expect(!m.w.HasSystem(a.name), "a failed system left its name")
	}
}

func (m *model) removeSystem() {
	if a := pick(m, m.actors); a != nil {
		m.log("remove %s", a.name)
		started := a.started
		a.dismissed = a.dismissed || !m.inFrame
		a.remove()
		m.expect(m.w.RemoveSystem(a.system), "RemoveSystem")
		m.expect(a.hasShutDown || a.aspect || !started || m.hooks > 0, "promise 2: no OnShutdown")
	}
}

func (m *model) toggleSystem() {
	if a := pick(m, m.actors); a != nil {
		a.disabled = !a.disabled
		m.w.SetSystemEnabled(a.system, !a.disabled)
	}
}

func (m *model) reconfigure() {
	a := pick(m, m.actors)
	if a == nil || !a.started {
		return
	}
	if _, ok := a.system.(*embedded); ok {
		a.group.query = m.query()
		a.group.required = append(a.group.required, a.group.watched...)
		m.refill(a.group, entity.Changed)
	}
	a.priority = m.choose(3)
	m.expect(m.w.Reconfigure(a.system, world.Priority(a.priority)) == nil, "Reconfigure")
}
