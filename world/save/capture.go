package save

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/orrery-ecs/orrery/internal/advice/stock"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/format/codec"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// capture returns the file of a world at rest.
func capture(w *world.World, metadata map[string]string, now time.Time) (data []byte, err error) {
	head, doc := &header{Metadata: metadata}, new(contents)
	state := bridge.Of(w).State()
	doc.World, doc.additions.Reconfigured = freezeWorld(state), freezeSystems(state)
	if !now.IsZero() {
		head.Time = now.UnixNano()
	}
	// Marshallers are the user's code, and may panic.
	rt := storeOf(w).Runtime()
	err = rt.Try(rt.Root, "a marshaller", func() error {
		inComponent, inPair := storeOf(w).Holder(), storeOf(w).PairHolder()
		inStore := func(address uintptr) bool { return inComponent(address) || inPair(address) }
		blank := codec.Encoder{InComponent: inStore, Memory: new(codec.Memory)}
		write := func() error {
			doc.Tables, doc.Kept = nil, nil
			return errors.Join(captureEntities(w, doc, blank), captureKept(w, &doc.document, blank))
		}
		if err := write(); err != nil || !blank.Memory.Tangled() {
			return err
		}
		return write()
	})
	if err != nil {
		return nil, err
	}
	return encodeFile(head, doc)
}

func captureEntities(w *world.World, doc *contents, enc codec.Encoder) (err error) {
	snap, columns := bridge.Of(w).Entities()
	doc.Store = freezeStore(snap)
	known := storeOf(w).Components()
	var unregistered []error
	for _, col := range columns {
		if known.Of(col.Type) == nil {
			unregistered = append(unregistered, fmt.Errorf(
				"entity %s has the unregistered component %v; %s",
				snap.Describe(col.Owners[0]), col.Type, stock.Unregistered(col.Type)))
		}
	}
	if unregistered != nil {
		return errors.Join(unregistered...)
	}
	slices.SortFunc(columns, func(a, b store.ColumnState) int { return cmp.Compare(known.Of(a.Type).Name, known.Of(b.Type).Name) })

	for _, col := range columns {
		entry := known.Of(col.Type)
		if entry.Transient {
			continue
		}
		doc.Tables = append(doc.Tables, table{entry.Name, entry.Version(), col.Owners})
		for i, v := range col.Values {
			if err := enc.Encode(v); err != nil {
				return fmt.Errorf("entity %s: %w", snap.Describe(col.Owners[i]), codec.Within(entry.Name, err))
			}
		}
	}
	doc.additions.Relations, err = capturePairs(known, &snap, &enc)
	doc.Values = enc.Bytes
	return err
}

func captureKept(w *world.World, doc *document, blank codec.Encoder) error {
	for _, entry := range bridge.Of(w).Kept().Entries() {
		if !bridge.Of(w).IsSaved(entry) || !gather(entry) {
			continue
		}
		enc := blank
		enc.Memory.AddVariable(entry.Value)
		if err := enc.Encode(entry.Value); err != nil {
			return fmt.Errorf("kept state %w", codec.Within(entry.Name, err))
		}
		doc.Kept = append(doc.Kept, keptState{entry.Name, entry.Version(), enc.Bytes})
	}
	return nil
}
