package entity

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Register gives the component type T the name by which scene files and saves know
// it. A field that a file leaves out gets a deep copy of its value in defaults.
// Components that never go into a file need no registration.
//
// Files hold the exported fields of a struct, under their names or the name in a
// json tag. The tag `orrery:"transient"` or `json:"-"` leaves a field out.
//
// It fails if the name is another type's, or T has another name. Registering T
// again under its name replaces the defaults and the options.
func Register[T any](s *Store, name string, defaults T, opts ...RegisterOption) error {
	entry := &registry.Entry{Name: name, Type: reflect.TypeFor[T](), Value: reflect.ValueOf(&defaults).Elem()}
	(*store.Store)(s).Column("Register", entry.Type)
	entry.Value = entry.New()
	for _, opt := range opts {
		opt(entry)
	}
	if err := replace((*store.Store)(s).Components(), entry); err != nil {
		return fmt.Errorf("entity: registering %v as %q: %w", entry.Type, name, err)
	}
	return nil
}

func replace(table *registry.Table, entry *registry.Entry) error {
	old := table.Of(entry.Type)
	if old == nil {
		return table.Add(entry)
	}
	if old.Name != entry.Name {
		return fmt.Errorf("it has the name %q; to rename it, use FormerName", old.Name)
	}
	table.Remove(old)
	if err := table.Add(entry); err != nil {
		return errors.Join(err, table.Add(old))
	}
	return nil
}

// RegisterOption configures [Register].
type RegisterOption func(*registry.Entry)

// Transient leaves the component out of saves, snapshots and written scene files. Use it
// for what a system rebuilds in OnEntityAdded, such as a renderer handle.
func Transient() RegisterOption { return func(e *registry.Entry) { e.Transient = true } }

// FormerName lets files that know the component by an earlier name still load.
func FormerName(name string) RegisterOption {
	return func(e *registry.Entry) { e.Former = append(e.Former, name) }
}

// Alias lets scene files call the component by one more name, as "Sky" for a plugin's
// "weather.Sky". Written files and saves never use it.
//
// It takes nothing from a game, whichever was registered first: it gives way to another
// component's name or former name, in any letter case. Of two equal aliases neither counts,
// except that a stock plugin's gives way. And since a file may have meant something else by
// it, a value that does not fit the type is left out with a warning.
func Alias(name string) RegisterOption {
	return func(e *registry.Entry) { e.Aliases = append(e.Aliases, name) }
}

// Migrate lets saves that hold an earlier version of the component still load. Old
// is a type with the fields it had then, and convert returns today's type.
//
// A component's version is one more than the highest that it has a migration from,
// so it starts at 1. Adding a field needs no migration.
func Migrate[Old, T any](from int, convert func(Old) (T, error)) RegisterOption {
	return func(e *registry.Entry) {
		e.ExpectType("Migrate", reflect.TypeFor[T]())
		if _, taken := e.Migrations[from]; taken || from < 1 {
			e.Err = errors.Join(e.Err, fmt.Errorf("it has a Migrate from version %d; versions count from 1, each once", from))
		}
		if e.Migrations == nil {
			e.Migrations = map[int]registry.Migration{}
		}
		e.Migrations[from] = registry.Migration{Old: reflect.TypeFor[Old](), Convert: func(v reflect.Value) (reflect.Value, error) {
			old, _ := reflect.TypeAssert[Old](v)
			now, err := convert(old)
			return reflect.ValueOf(&now).Elem(), err
		}}
	}
}

// Shorthand makes the type a way of writing other components in a scene file. The
// entity gets what expand returns, components and tags, in place of the T.
func Shorthand[T any](expand func(T) ([]any, error)) RegisterOption {
	return func(e *registry.Entry) {
		e.ExpectType("Shorthand", reflect.TypeFor[T]())
		e.Expand = func(v reflect.Value) ([]any, error) {
			short, _ := reflect.TypeAssert[T](v)
			return expand(short)
		}
	}
}

// Amend lets a component or a [Shorthand] change others, on its own entity or anywhere in
// its scene file. A load calls amend once if the file has the type, after every shorthand
// has been expanded and before anything is spawned. An error fails the load.
//
// It gets the entities in the order of the file, and then the prefabs, each followed by its
// children. Each already has its own copy of what its prefab gave.
func Amend(amend func(file []Draft) error) RegisterOption {
	return func(e *registry.Entry) {
		e.Amend = func(records []registry.Draft) error {
			file := make([]Draft, len(records))
			for i, record := range records {
				file[i] = Draft(record)
			}
			return amend(file)
		}
	}
}

// Draft is an entity or a prefab of a scene file, as [Amend] shows it.
type Draft struct {
	// Name is its key in the file, without any prefix; for a child, a path such as "Tank/turret".
	Name               string
	IsPrefab, Inactive bool
	// Parts has a pointer to each component, to write through, and then to each shorthand
	// that the file gave it, to read. No other edit of a Draft counts.
	//
	// An [ID] in a part may be copied but not looked up, since its entity may not exist
	// yet. What a component points at may be shared, if a shorthand gave it.
	Parts []any
}
