package save

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/advice/stock"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/format/codec"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// restore loads doc into a world at rest. All that can fail is tried before the world changes.
func restore(w *world.World, doc *contents) error {
	host, s := bridge.Of(w), storeOf(w)
	state, snap := doc.World.thaw(doc.additions.Reconfigured), doc.Store.thaw()
	sameScenes, err := host.Check(state)
	if errors.Is(err, world.ErrNotFound) {
		return fmt.Errorf("%w: %w", ErrIncompatible, err)
	}
	if err = errors.Join(err, snap.Check(len(state.Scenes))); err != nil {
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	// Migrations and unmarshallers are the user's code, and may panic.
	try := func(fn func() error) error {
		return s.Runtime().Try(s.Runtime().Root, "a migration or unmarshaller", fn)
	}
	var columns []store.ColumnState
	if err := try(func() (err error) {
		dec := &codec.Decoder{Bytes: doc.Values}
		if columns, err = readColumns(s.Components(), doc.Tables, &snap, dec); err != nil {
			return err
		}
		if snap.Relations, err = readPairs(s.Components(), doc.additions.Relations, &snap, dec); err != nil {
			return err
		}
		return readKept(host.Kept(), doc.Kept, !sameScenes, func(_, _ reflect.Value) {})
	}); err != nil {
		return err
	}
	renamePools(s.Components(), snap.Pools)

	// Hooks see the kept state, but what they do to it is undone: it has their work in it already.
	var keptErr error
	setKept := func() {
		keptErr = try(func() error { return readKept(host.Kept(), doc.Kept, false, reflect.Value.Set) })
	}
	forgetGathered(host.Kept())
	err = host.Replace(state, setKept, func() {
		s.Restore(snap, columns)
		scatter(w, host.Kept())
	})
	if err = errors.Join(err, keptErr); err != nil {
		return fmt.Errorf("the save was loaded, except: %w", err)
	}
	return nil
}

func readColumns(known *registry.Table, tables []table, snap *store.Snapshot, dec *codec.Decoder) ([]store.ColumnState, error) {
	var columns []store.ColumnState
	for _, t := range tables {
		entry := known.Named(t.Name)
		if entry == nil {
			return nil, notRegistered("component", t.Name)
		}
		col := store.ColumnState{Type: entry.Type}
		for _, owner := range t.Owners {
			if uint(owner) >= uint(len(snap.Entities)) {
				return nil, fmt.Errorf("%w: a component belongs to no entity", ErrCorrupt)
			}
			v, err := readValue(dec, entry, t.Version, entry.New)
			if err != nil {
				return nil, fmt.Errorf("entity %s: %w", snap.Describe(owner), err)
			}
			if !entry.Transient {
				col.Owners, col.Values = append(col.Owners, owner), append(col.Values, v)
			}
		}
		columns = append(columns, col)
	}
	return columns, nil
}

func notRegistered(kind, name string) error {
	remedy := cmp.Or(stock.RemedyForName(name), "call entity.Register, and if it was renamed, use entity.FormerName"+stock.PluginHint(name))
	return fmt.Errorf("%w: it has the %s %q, which is not registered; %s", ErrIncompatible, kind, name, remedy)
}

// readKept calls set with each live variable and its saved value. If more is to come, a
// name that nobody keeps is no error, since a scene that is yet to be entered may.
func readKept(kept *registry.Table, states []keptState, moreToCome bool, set func(live, saved reflect.Value)) (err error) {
	for _, state := range states {
		entry := kept.Named(state.Name)
		if entry == nil {
			if !moreToCome {
				err = errors.Join(err, fmt.Errorf("%w: it has the state %q, which nobody has asked to Keep", ErrIncompatible, state.Name))
			}
			continue
		}
		v, readErr := readValue(&codec.Decoder{Bytes: state.Value}, entry, state.Version, func() reflect.Value {
			v := reflect.New(entry.Type).Elem()
			v.Set(entry.Value)
			return v
		})
		if readErr != nil {
			err = errors.Join(err, fmt.Errorf("kept state: %w", readErr))
		} else if !entry.Transient {
			set(entry.Value, v)
		}
	}
	return err
}

// readValue reads a value of some version as today's type. It starts from base, so
// that fields which the save lacks have a value.
func readValue(dec *codec.Decoder, entry *registry.Entry, version int, base func() reflect.Value) (v reflect.Value, err error) {
	switch migration, known := entry.Migrations[version]; {
	case entry.Transient:
		err = dec.Skip()
	case version == entry.Version():
		v = base()
		err = dec.Decode(v)
	case version > entry.Version():
		return v, fmt.Errorf("%w: it has version %d of %s, and this program knows up to %d", ErrNewer, version, entry.Name, entry.Version())
	case !known:
		return v, fmt.Errorf("%w: it has version %d of %s, and there is no entity.Migrate from that", ErrIncompatible, version, entry.Name)
	default:
		v = reflect.New(migration.Old).Elem()
		if err = dec.Decode(v); err == nil {
			v, err = migration.Convert(v)
		}
	}
	switch err = codec.Within(entry.Name, err); {
	case err == nil:
		return v, nil
	case errors.Is(err, codec.ErrMalformed):
		return v, fmt.Errorf("%w: %w", ErrCorrupt, err)
	case errors.Is(err, codec.ErrChanged):
		return v, fmt.Errorf("%w: %w; add an entity.Migrate from version %d", ErrIncompatible, err, version)
	default:
		return v, fmt.Errorf("%w: %w", ErrIncompatible, err)
	}
}

// renamePools gives the pools' components today's names.
func renamePools(known *registry.Table, pools []store.PoolState) {
	for _, p := range pools {
		for i, name := range p.Components {
			if entry := known.Named(name); entry != nil {
				p.Components[i] = entry.Name
			}
		}
	}
}
