package store

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// hearsay is what a listener knows of a store, as a set of facts.
type hearsay struct {
	t     *testing.T
	facts map[string]bool
}

func fact(id uint64, about ...any) string { return fmt.Sprintln(FormatID(id), about) }

func (h hearsay) set(holds bool, id uint64, about ...any) {
	key := fact(id, about...)
	require.Equal(h.t, !holds, h.facts[key], "notes pair: %s", key)
	if h.facts[key] = true; !holds {
		delete(h.facts, key)
	}
}

func (h hearsay) hear(n Note) {
	switch id := n.Entity.ID(); n.Kind {
	case EntityCreated, EntityDestroyed:
		h.set(n.Kind == EntityCreated, id)
	case ComponentAdded, ComponentRemoved:
		h.set(n.Kind == ComponentAdded, id, n.Type)
	case TagAdded, TagRemoved:
		h.set(n.Kind == TagAdded, id, n.Tag)
	default:
		h.set(n.Kind == PairAdded, id, n.Type, n.Other)
	}
}

func factsOf(s *Store) map[string]bool {
	facts := map[string]bool{}
	for _, e := range s.Entities() {
		facts[fact(e.ID())] = true
		for _, c := range e.Columns() {
			facts[fact(e.ID(), c.Type())] = true
		}
		for _, tag := range e.Tags() {
			facts[fact(e.ID(), tag)] = true
		}
		for _, r := range s.allRelations() {
			for _, t := range r.liveTies(AsSource, e.slot) {
				facts[fact(e.ID(), Type{r.typ}, t.other(e).ID())] = true
			}
		}
	}
	return facts
}

func TestNotesAndSetsStayTrueWhateverTheHooksOfARewindDo(t *testing.T) {
	for seed := range uint64(60) {
		b, h := newSandbox(t, seed), hearsay{t, map[string]bool{}}
		b.Announce(EntityCreated|EntityDestroyed|ComponentAdded|ComponentRemoved|TagAdded|TagRemoved|PairAdded|PairRemoved, h.hear)
		b.small = true
		var mischief int
		var restored bool
		meddle := func(Entity) {
			if mischief > 0 && (!restored || seed%2 == 0) {
				mischief--
				b.step()
			}
		}
		b.Track(Query{}, b.rt.Root, 9).Watch(&Hooks{Owner: b.rt.Root, Added: meddle, Removed: meddle})
		var images []*Image
		var states []string
		for range 12 {
			for range b.rand.IntN(30) {
				b.step()
			}
			images, states = append(images, taken(b.Store)), append(states, b.describe())
			k := b.rand.IntN(len(images))
			mischief, restored = 20, false

			Rewind(b.Store, images[k], func() { restored = true })

			mischief = 0
			require.Equal(t, factsOf(b.Store), h.facts, "seed %d", seed)
			if state := b.describe(); seed%2 != 0 {
				require.Equal(t, states[k], state, "seed %d", seed)
			}
			require.False(t, slices.ContainsFunc(b.realm.slots, func(sl slot) bool { return sl.flags&dying != 0 }))
		}
	}
}
