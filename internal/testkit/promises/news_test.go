package promises

import (
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

// news is an event about a pair, a parent, a name or activity.
type news struct {
	topic                string
	about, other, former *thing
	relation             entity.Type
	name, formerName     string
	active               bool
	cause                entity.Cause
}

func (m *model) announce(n news) {
	if m.audit[n.topic] != nil {
		m.pending = append(m.pending, pendingCall{news: n})
	}
}

// toggleAudit starts or stops listening to some of the news. Hooks take another path while somebody does.
func (m *model) toggleAudit() {
	if m.audit != nil {
		m.endAudit()
		return
	}
	hearPair := func(topic string) func(world.PairEvent) {
		return func(ev world.PairEvent) {
			m.hearNews(news{topic: topic, relation: ev.Type, cause: ev.Cause}, ev.Source, ev.Target, 0)
		}
	}
	bus := m.w.Events()
	m.audit = map[string]func(){
		"pair added":   world.PairAdded.On(bus, hearPair("pair added")),
		"pair removed": world.PairRemoved.On(bus, hearPair("pair removed")),
		"parent": world.ParentChanged.On(bus, func(ev world.ParentEvent) {
			m.hearNews(news{topic: "parent", cause: ev.Cause}, ev.ID, ev.Parent, ev.Former)
		}),
		"name": world.NameChanged.On(bus, func(ev world.NameEvent) {
			m.hearNews(news{topic: "name", name: ev.Name, formerName: ev.Former, cause: ev.Cause}, ev.ID, 0, 0)
		}),
		"active": world.ActiveChanged.On(bus, func(ev world.ActiveEvent) {
			m.hearNews(news{topic: "active", active: ev.Active, cause: ev.Cause}, ev.ID, 0, 0)
		}),
	}
	for _, topic := range slices.Sorted(maps.Keys(m.audit)) {
		if m.chance(3) {
			m.audit[topic]()
			delete(m.audit, topic)
		}
	}
}

func (m *model) endAudit() {
	for _, off := range m.audit {
		off()
	}
	m.audit = nil
}

func (m *model) hearNews(got news, about, other, former entity.ID) {
	if m.restoring != nil {
		m.expect(got.cause == entity.Loaded, "the cause of news in a restore", got.topic, got.cause)
		return
	}
	thingWith := func(id entity.ID) *thing {
		if id == 0 {
			return nil
		}
		return m.thingOf(m.w.Entity(id))
	}
	m.inHook(func() {
		got.about, got.other, got.former = thingWith(about), thingWith(other), thingWith(former)
		m.log("news of %s: %v, %v", got.topic, about, other)
		m.seen["news of "+got.topic]++
		want, _ := m.nextCall()
		m.expect(got == want.news, "the order or content of news", got, want.news)
		m.script("listener", 0, 5)
	})
}
