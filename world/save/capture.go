package save

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/orrery-ecs/orrery/internal/codec"
	"github.com/orrery-ecs/orrery/internal/persist"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// capture returns the file of a world at rest.
func capture(w *world.World, metadata map[string]string, now time.Time) (data []byte, err error) {
	head, doc := &header{Metadata: metadata}, &document{World: persist.HostOf(w).State()}
	if !now.IsZero() {
		head.Time = now.UnixNano()
	}
	// Marshallers are the user's code, and may panic.
	rt := storeOf(w).Runtime()
	err = rt.Try(rt.Root, "a marshaller", func() error {
		inComponent := storeOf(w).Holder()
		return errors.Join(captureEntities(w, doc, inComponent), captureKept(w, doc, inComponent))
	})
	if err != nil {
		return nil, err
	}
	return encodeFile(head, doc)
}

func captureEntities(w *world.World, doc *document, inComponent func(uintptr) bool) error {
	var columns []store.ColumnState
	doc.Store, columns = storeOf(w).Snapshot()
	known := storeOf(w).Components()
	var unregistered []error
	for _, col := range columns {
		if known.Of(col.Type) == nil {
			unregistered = append(unregistered, fmt.Errorf(
				"entity %s has the unregistered component %v; give it a name with entity.Register, with entity.Transient() to leave it out",
				doc.Store.Describe(col.Owners[0]), col.Type))
		}
	}
	if unregistered != nil {
		return errors.Join(unregistered...)
	}
	slices.SortFunc(columns, func(a, b store.ColumnState) int { return cmp.Compare(known.Of(a.Type).Name, known.Of(b.Type).Name) })

	enc := codec.Encoder{InComponent: inComponent}
	for _, col := range columns {
		entry := known.Of(col.Type)
		if entry.Transient {
			continue
		}
		doc.Tables = append(doc.Tables, table{entry.Name, entry.Version(), col.Owners})
		for i, v := range col.Values {
			if err := enc.Encode(v); err != nil {
				return fmt.Errorf("entity %s: %w", doc.Store.Describe(col.Owners[i]), codec.Within(entry.Name, err))
			}
		}
	}
	doc.Values = enc.Bytes
	return nil
}

func captureKept(w *world.World, doc *document, inComponent func(uintptr) bool) error {
	for _, entry := range persist.HostOf(w).Kept().Entries() {
		if entry.Transient {
			continue
		}
		enc := codec.Encoder{InComponent: inComponent}
		if err := enc.Encode(entry.Value); err != nil {
			return fmt.Errorf("kept state %w", codec.Within(entry.Name, err))
		}
		doc.Kept = append(doc.Kept, keptState{entry.Name, entry.Version(), enc.Bytes})
	}
	return nil
}
