package store

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Snapshot is all of a store but the components.
type Snapshot struct {
	// Generations has, for each slot, that of its entity or of its next one.
	Generations []uint32
	Pools       []PoolState
	NextWord    uint32
	// Entities are in slot order.
	Entities  []EntityState
	Relations []RelationState
}

// PoolState is the words of 64 slots that go to entities spawned with some components.
type PoolState struct {
	Components []string
	Words      []uint32
}

// EntityState is an entity without its components.
type EntityState struct {
	Slot     uint32
	Name     string
	Tags     []string
	Inactive bool
	Scene    uint16
	Children []uint32 // slots
}

// ColumnState is the components of one type: Values[i] is of Snapshot.Entities[Owners[i]].
type ColumnState struct {
	Type   reflect.Type
	Owners []uint32
	Values []reflect.Value
}

const unregisteredPrefix = "go:"

// poolNames is how a save knows a pool. A type without a registered name can be in
// no saved entity, but a later Spawn must still find its pool.
func (s *Store) poolNames(columns []*Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		if entry := s.components.Of(c.typ); entry != nil {
			names[i] = entry.Name
		} else {
			names[i] = unregisteredPrefix + c.typ.String()
		}
	}
	slices.Sort(names)
	return names
}

// Snapshot describes a store at rest. The values in its columns are the live ones. The
// entities in leftOut appear as destroyed.
func (s *Store) Snapshot(leftOut map[Entity]bool) (Snapshot, []ColumnState) {
	s.release()
	snap := Snapshot{NextWord: s.nextWord, Generations: make([]uint32, len(s.realm.slots))}
	for i, sl := range s.realm.slots {
		snap.Generations[i] = sl.gen
	}
	for _, word := range s.words {
		if p := word.pool; p != nil && word.index == 0 {
			state := PoolState{Components: p.loadedAs}
			if p.loadedAs == nil {
				state.Components = s.poolNames(p.columns)
			}
			for _, w := range p.words {
				state.Words = append(state.Words, w.first>>6)
			}
			snap.Pools = append(snap.Pools, state)
		}
	}
	columns := make([]ColumnState, len(s.columns))
	for _, e := range s.Entities() {
		if leftOut[e] {
			snap.Generations[e.slot]++
			continue
		}
		k, sh := len(snap.Entities), e.shape()
		state := EntityState{Slot: e.slot, Name: e.Name(), Inactive: sh.inactive, Scene: e.Layer()}
		state.Tags = slices.Collect(sh.tags.all)
		for at := e.extra().first; at != none; at = s.extra(at.slot()).next {
			if !leftOut[s.entityAt(at.slot())] {
				state.Children = append(state.Children, at.slot())
			}
		}
		snap.Entities = append(snap.Entities, state)
		for _, c := range e.Columns() {
			col := &columns[c.id]
			col.Type, col.Owners, col.Values = c.typ, append(col.Owners, uint32(k)), append(col.Values, c.value(e.slot))
		}
	}
	snap.Relations = s.snapshotPairs(&snap)
	return snap, slices.DeleteFunc(columns, func(c ColumnState) bool { return c.Type == nil })
}

// Describe names the k'th entity for a message.
func (snap *Snapshot) Describe(k uint32) string {
	e := snap.Entities[k]
	id := FormatID(uint64(snap.Generations[e.Slot])<<32 | uint64(e.Slot))
	if e.Name != "" {
		return fmt.Sprintf("%q (%s)", e.Name, id)
	}
	return id
}

// Check returns an error unless Restore can take snap, with so many scenes on the stack.
// It does not look at the relations.
func (snap *Snapshot) Check(scenes int) error {
	owned, err := snap.checkPools()
	if err != nil {
		return err
	}
	names := map[string]bool{}
	for k, e := range snap.Entities {
		switch {
		case uint(e.Slot) >= uint(len(snap.Generations)) || snap.Generations[e.Slot] == 0 || !owned[e.Slot>>6]:
			return fmt.Errorf("an entity has the impossible slot %d", e.Slot)
		case k > 0 && e.Slot <= snap.Entities[k-1].Slot:
			return errors.New("the entities are out of order")
		case e.Name != "" && names[e.Name]:
			return fmt.Errorf("two entities have the name %q", e.Name)
		case int(e.Scene) > scenes:
			return errors.New("an entity belongs to a scene that is not on the stack")
		}
		names[e.Name] = true
	}
	return snap.checkHierarchy()
}

func (snap *Snapshot) checkPools() (owned []bool, err error) {
	if len(snap.Generations)%pageSize != 0 {
		return nil, errors.New("the slots do not fill whole pages")
	}
	owned = make([]bool, len(snap.Generations)/64)
	for _, p := range snap.Pools {
		for _, w := range p.Words {
			if uint(w) >= uint(len(owned)) || owned[w] {
				return nil, fmt.Errorf("a pool has the impossible word %d", w)
			}
			owned[w] = true
		}
	}
	for i, gen := range snap.Generations {
		if !owned[i>>6] && gen != 1 {
			return nil, fmt.Errorf("slot %d has been used, but is in no pool", i)
		}
	}
	for w := snap.NextWord; w%pageWords != 0; w++ {
		if uint(w) >= uint(len(owned)) || owned[w] {
			return nil, errors.New("the next word to hand out is not free")
		}
	}
	return owned, nil
}

// checkHierarchy makes sure that a walk down from the roots meets each entity once.
func (snap *Snapshot) checkHierarchy() error {
	children, hasParent := make([][]int, len(snap.Entities)), make([]bool, len(snap.Entities))
	for k, e := range snap.Entities {
		for _, child := range e.Children {
			at, found := slices.BinarySearchFunc(snap.Entities, child, func(e EntityState, i uint32) int { return cmp.Compare(e.Slot, i) })
			if !found || hasParent[at] {
				return fmt.Errorf("the child in slot %d is missing or has two parents", child)
			}
			children[k], hasParent[at] = append(children[k], at), true
		}
	}
	var met []int
	for k := range hasParent {
		if !hasParent[k] {
			met = append(met, k)
		}
	}
	for i := 0; i < len(met); i++ {
		met = append(met, children[met[i]]...)
	}
	if len(met) < len(snap.Entities) {
		return errors.New("the parents have a cycle")
	}
	return nil
}
