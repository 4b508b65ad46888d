package store

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

func newStore(t *testing.T) *Store {
	t.Helper()
	return New(scope.NewRuntime(func(err error) { t.Error(err) }))
}

func TestASlotThatRunsOutOfGenerationsIsNeverUsedAgain(t *testing.T) {
	ends := map[string]func(*Store, Entity){
		"Destroy":    func(_ *Store, e Entity) { e.Destroy(Destroyed) },
		"DestroyAll": func(s *Store, _ Entity) { s.Track(Query{}, s.rt.Root, 0).DestroyAll() },
	}
	for name, end := range ends {
		s := newStore(t)
		first := s.Spawn(nil)
		first.Destroy(Destroyed)
		s.realm.slots[0].gen = math.MaxUint32
		last := s.Spawn(nil)

		end(s, last)
		snap, _ := s.Snapshot(nil)
		loaded := newStore(t)
		loaded.Restore(snap, nil)

		assert.EqualValues(t, 1, s.Spawn(nil).slot, name)
		assert.EqualValues(t, 1, loaded.Spawn(nil).slot, name)
		assert.False(t, first.Alive() || last.Alive() || s.Lookup(0).Alive(), name)
	}
}

func TestAnImpossibleSnapshotIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Snapshot){
		"whole pages":       func(s *Snapshot) { s.Generations = s.Generations[:100] },
		"impossible word":   func(s *Snapshot) { s.Pools = append(s.Pools, s.Pools[0]) },
		"in no pool":        func(s *Snapshot) { s.Generations[64] = 0 },
		"next word":         func(s *Snapshot) { s.NextWord = 17 },
		"impossible slot":   func(s *Snapshot) { s.Entities[1].Slot = 64 },
		"out of order":      func(s *Snapshot) { s.Entities[1].Slot = 0 },
		`have the name "a"`: func(s *Snapshot) { s.Entities[0].Name, s.Entities[1].Name = "a", "a" },
		"not on the stack":  func(s *Snapshot) { s.Entities[0].Scene = 1 },
		"two parents":       func(s *Snapshot) { s.Entities[0].Children = []uint32{1, 1} },
		"a cycle":           func(s *Snapshot) { s.Entities[1].Children = []uint32{0} },
	} {
		s := newStore(t)
		s.Spawn([]any{ChildOf(s.Spawn(nil))})
		snap, _ := s.Snapshot(nil)
		require.NoError(t, snap.Check(0))

		spoil(&snap)

		assert.ErrorContains(t, snap.Check(0), want)
	}
}
