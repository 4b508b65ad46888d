package save

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/advice/stock"
	"github.com/orrery-ecs/orrery/internal/format/codec"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
)

// capturePairs encodes the values of snap's pairs, and returns their tables.
func capturePairs(known *registry.Table, snap *store.Snapshot, enc *codec.Encoder) (tables []relationV2, err error) {
	for _, rel := range snap.Relations {
		if known.Of(rel.Type) == nil {
			err = errors.Join(err, fmt.Errorf("entity %s has the unregistered relation %v; %s",
				snap.Describe(rel.Sources[0]), rel.Type, stock.Unregistered(rel.Type)))
		}
	}
	if err != nil {
		return nil, err
	}
	slices.SortFunc(snap.Relations, func(a, b store.RelationState) int { return cmp.Compare(known.Of(a.Type).Name, known.Of(b.Type).Name) })

	for _, rel := range snap.Relations {
		entry := known.Of(rel.Type)
		if entry.Transient {
			continue
		}
		tables = append(tables, relationV2{entry.Name, entry.Version(), rel.Sources, rel.Targets})
		for i, v := range rel.Values {
			if err := enc.Encode(v); err != nil {
				return nil, fmt.Errorf("%s: %w", describePair(snap, rel.Sources[i], rel.Targets[i]), codec.Within(entry.Name, err))
			}
		}
	}
	return tables, nil
}

func describePair(snap *store.Snapshot, source, target uint32) string {
	return fmt.Sprintf("the pair from %s to %s", snap.Describe(source), snap.Describe(target))
}

// readPairs decodes the values of the tables, which follow those of the components.
func readPairs(known *registry.Table, tables []relationV2, snap *store.Snapshot, dec *codec.Decoder) ([]store.RelationState, error) {
	var relations []store.RelationState
	for _, t := range tables {
		entry := known.Named(t.Name)
		if entry == nil {
			return nil, notRegistered("relation", t.Name)
		}
		if err := t.check(snap); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrCorrupt, err)
		}
		rel := store.RelationState{Type: entry.Type, Sources: t.Sources, Targets: t.Targets}
		for i, source := range t.Sources {
			v, err := readValue(dec, entry, t.Version, entry.New)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", describePair(snap, source, t.Targets[i]), err)
			}
			rel.Values = append(rel.Values, v)
		}
		if !entry.Transient {
			relations = append(relations, rel)
		}
	}
	return relations, checkFit(known, relations, snap)
}

// check returns an error unless each pair of t is of two entities of snap, and is there once.
func (t relationV2) check(snap *store.Snapshot) error {
	if len(t.Sources) != len(t.Targets) {
		return fmt.Errorf("the relation %q has %d sources and %d targets", t.Name, len(t.Sources), len(t.Targets))
	}
	seen := make(map[[2]uint32]bool, len(t.Sources))
	for i, source := range t.Sources {
		pair := [2]uint32{source, t.Targets[i]}
		if uint(max(source, t.Targets[i])) >= uint(len(snap.Entities)) {
			return fmt.Errorf("a pair of the relation %q belongs to no entity", t.Name)
		}
		if seen[pair] {
			return fmt.Errorf("the relation %q has %s twice", t.Name, describePair(snap, source, t.Targets[i]))
		}
		seen[pair] = true
	}
	return nil
}

// checkFit returns an error if today's types cannot hold the pairs: a relation may have
// become exclusive since the save, or have taken over another's name.
func checkFit(known *registry.Table, relations []store.RelationState, snap *store.Snapshot) error {
	type place struct {
		relation       reflect.Type
		source, target uint32
	}
	taken, tables := map[place]bool{}, map[reflect.Type]int{}
	for _, rel := range relations {
		tables[rel.Type]++
	}
	for _, rel := range relations {
		name, exclusive := known.Of(rel.Type).Name, store.IsExclusive(rel.Type)
		if !exclusive && tables[rel.Type] == 1 {
			continue
		}
		for i, source := range rel.Sources {
			at := place{relation: rel.Type, source: source}
			if !exclusive {
				at.target = rel.Targets[i]
			}
			switch {
			case !taken[at]:
				taken[at] = true
			case exclusive:
				return fmt.Errorf("%w: entity %s has several targets of %s, which is now entity.Exclusive", ErrIncompatible, snap.Describe(source), name)
			default:
				return fmt.Errorf("%w: it has %s under two names of %s", ErrIncompatible, describePair(snap, source, at.target), name)
			}
		}
	}
	return nil
}
