package promises

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// player is a system of the game, with a set, a tracker and private state.
type player struct {
	system.Base
	g      *game
	number int

	told    map[entity.Entity]bool // follows the hooks, so it needs no rewinding
	changes *entity.Changes[Plain]
	visits  *entity.Private[int]
}

func (p *player) name() string { return fmt.Sprint("player", p.number) }

func (p *player) Options() []world.SystemOption { return []world.SystemOption{world.Named(p.name())} }

func (p *player) Query() entity.Query {
	queries := []query{
		{}, {excluded: []*kind{holder}}, {anyOf: []*kind{lookup, bulky}}, {excludedTags: []string{"red"}},
		{related: []*relation{likes}}, {unrelated: []*relation{docked}}, {tags: []string{"blue"}},
	}
	q := queries[p.number%len(queries)]
	q.required = []*kind{plain}
	return q.real()
}

func (p *player) OnInitialize() error {
	p.told, p.changes, p.visits = map[entity.Entity]bool{}, entity.TrackChanges[Plain](p.Entities()), entity.NewPrivate[int](p.World().Store())
	p.g.note("%s starts", p.name())
	return nil
}

func (p *player) OnShutdown() {
	p.g.expect(len(p.told) == 0, "promise 2: OnShutdown before an OnEntityRemoved", p.name())
	p.g.note("%s ends", p.name())
}

func (p *player) OnEntityAdded(e entity.Entity)   { p.hear(e, true) }
func (p *player) OnEntityRemoved(e entity.Entity) { p.hear(e, false) }

func (p *player) hear(e entity.Entity, added bool) {
	g := p.g
	g.expect(p.told[e] != added, "promise 2: hooks do not alternate", p.name(), e)
	g.expect(entity.Has[Plain](e), "promise 3: a hook cannot read its entity", p.name(), e)
	if p.told[e] = added; !added {
		delete(p.told, e)
	}
	g.note("%s hears of %v: %v, %v", p.name(), e.ID(), added, p.Cause())
	if !g.w.Rewinding() {
		g.act(5)
	} else if !e.Alive() { // this comes before the world is put back, so it must leave no trace
		g.act(3)
	}
}

func (p *player) OnUpdate(float64) {
	g := p.g
	p.checkSet()
	for e, now := range p.changes.All() {
		former, known := p.changes.Former(e)
		g.note("%s sees %v go from %v, %v to %v", p.name(), e.ID(), former, known, *now)
		if g.act(8); g.choose(30) == 0 {
			break
		}
	}
	if g.choose(2) == 0 {
		for e, last := range p.changes.Left() {
			g.note("%s misses %v, %v", p.name(), e.ID(), last)
		}
	}
	for e := range p.Entities().All() {
		if g.choose(4) == 0 {
			*p.visits.Ensure(e)++
			g.note("%s visits %v for the %dth time", p.name(), e.ID(), *p.visits.Get(e))
			g.act(4)
		}
	}
}

func (p *player) checkSet() {
	p.g.expect(len(p.told) == p.Entities().Len(), "promise 1: the hooks have not told of a set as it is", p.name())
	for e := range p.told {
		p.g.expect(p.Entities().Has(e), "promise 1: a set lacks a member", p.name(), e)
	}
}
