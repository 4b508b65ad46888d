package store

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sumBy(g *Digester, s *Store) uint64 {
	d := newDigest()
	g.Add(d, s, nil)
	return d.Sum()
}

func TestAChecksumKnowsPrivateTablesByTheirOwnersAndNotTheirOrder(t *testing.T) {
	sum := func(owners []string, values map[string]int) uint64 {
		s := newStore(t)
		e := s.Spawn([]any{spot{}})
		for _, name := range owners {
			table := NewPrivate[int](s)
			s.annexes[len(s.annexes)-1].name = name
			if value, ok := values[name]; ok {
				*table.Ensure(e) = value
			}
		}
		return sumBy(new(Digester), s)
	}

	ab, ba, both := []string{"a", "b"}, []string{"b", "a"}, map[string]int{"a": 1, "b": 2}
	assert.Equal(t, sum(ab, both), sum(ba, both))
	assert.NotEqual(t, sum(ab, map[string]int{"a": 1}), sum(ab, map[string]int{"b": 1}))
}

func TestLocalEntitiesAddNothingToAChecksum(t *testing.T) {
	s := newStore(t)
	g := &Digester{Local: func(t reflect.Type) bool { return t == reflect.TypeFor[mark]() }}
	state, tracker := NewPrivate[int](s), TrackChanges[spot](s.Track(requiring[spot](), s.rt.Root, 0))
	look := func() { tracker.All(func(Entity, *spot) bool { return true }) }
	parent, neighbour := s.Spawn([]any{spot{}}), s.Spawn([]any{spot{}})
	child := s.Spawn([]any{spot{}, ChildOf(parent)})
	Add(neighbour, mark{})
	look()
	want := sumBy(g, s)

	s.SpawnMany(2000, NewPrefab([]any{spot{X: 1}, mark{}}), nil)
	local := s.Spawn([]any{spot{X: 2}, mark{}, ChildOf(parent)})
	require.NoError(t, local.SetName("spark"))
	Relate(child, local, likes{})
	Relate(local, child, likes{})
	*state.Ensure(local), Get[spot](neighbour).X = 1, 1
	look()
	assert.Equal(t, want, sumBy(g, s))
	neighbour.Destroy(Destroyed)
	assert.Equal(t, want, sumBy(g, s))

	Get[spot](child).X++
	assert.NotEqual(t, want, sumBy(g, s))
}

func TestInAHookTheDyingAreNotTheLiving(t *testing.T) {
	s := newStore(t)
	e := s.Spawn([]any{spot{}})
	before, sum := taken(s), sumBy(new(Digester), s)
	var found []Difference
	watch(s, requiring[spot](), ignore, func(Entity) {
		assert.NotEqual(t, sum, sumBy(new(Digester), s))
		found = differences(before, taken(s))
	})

	e.Destroy(Destroyed)

	assert.Equal(t, []Difference{{Entity: e.ID(), Field: "alive", A: "true", B: "false"}}, found)
}
