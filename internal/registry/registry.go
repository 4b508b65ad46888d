// Package registry knows the names under which types go into files.
package registry

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// Entry is one registered component type, or one piece of kept state.
type Entry struct {
	Name   string
	Former []string
	// Aliases are names in scene files that count only while no other entry wants them.
	Aliases []string
	Type    reflect.Type
	// Value is a component's defaults, or the live variable of kept state.
	Value reflect.Value

	// Layer is the scene that kept state belongs to, as in a scope.
	Layer uint16
	// NotRewound leaves kept state out of snapshots, and NotSaved out of saves.
	NotRewound, NotSaved bool
	// NotCompared leaves kept state out of checksums and diffs.
	NotCompared bool

	Transient  bool
	Migrations map[int]Migration // by the version they read
	// Expand, if set, makes the entry a shorthand for the components it returns.
	Expand func(reflect.Value) ([]any, error)
	// Amend, if set, edits the components of a scene file that has this one.
	Amend func(file []Draft) error

	// Gather and Scatter, if set, are those of save.KeepFunc. Gather fills the
	// variable before a save, which leaves it out on false. Scatter runs after a load's hooks.
	Gather  func() bool
	Scatter func()
	// Err is what was wrong with an option.
	Err error
}

// Draft has the fields of entity.Draft.
type Draft struct {
	Name               string
	IsPrefab, Inactive bool
	Parts              []any
}

// Migration turns a value of an earlier version into one of today's.
type Migration struct {
	Old     reflect.Type
	Convert func(old reflect.Value) (reflect.Value, error)
}

// New returns a settable deep copy of the entry's value.
func (e *Entry) New() reflect.Value {
	v := reflect.New(e.Type).Elem()
	v.Set(e.Value)
	clone.Deep(v)
	return v
}

// Version is one more than the newest version that has a migration, so at first 1.
func (e *Entry) Version() int {
	version := 1
	for from := range e.Migrations {
		version = max(version, from+1)
	}
	return version
}

// ExpectType notes an error unless an option was made for the entry's type.
func (e *Entry) ExpectType(option string, t reflect.Type) {
	if t != e.Type {
		e.Err = errors.Join(e.Err, fmt.Errorf("its %s is for %v", option, t))
	}
}

// Table holds entries by name. The zero value is empty.
type Table struct {
	// Version counts the changes.
	Version int

	byName map[string]*Entry // former names too
	byType map[reflect.Type]*Entry
}

// Add enters e. It fails if a name of e is empty or taken.
func (t *Table) Add(e *Entry) error {
	names := append([]string{e.Name}, e.Former...)
	if slices.Contains(names, "") || slices.Contains(e.Aliases, "") {
		return errors.New("a name is empty")
	}
	for _, name := range names {
		if other := t.byName[name]; other != nil {
			return fmt.Errorf("the name %q belongs to %v", name, other.Type)
		}
	}
	if e.Err != nil {
		return e.Err
	}
	if t.byName == nil {
		t.byName, t.byType = map[string]*Entry{}, map[reflect.Type]*Entry{}
	}
	for _, name := range names {
		t.byName[name] = e
	}
	t.byType[e.Type] = e
	t.Version++
	return nil
}

// Remove takes e out.
func (t *Table) Remove(e *Entry) {
	t.Version++
	for _, name := range append([]string{e.Name}, e.Former...) {
		if t.byName[name] == e {
			delete(t.byName, name)
		}
	}
	if t.byType[e.Type] == e {
		delete(t.byType, e.Type)
	}
}

// Named returns the entry that has or had the name, or nil.
func (t *Table) Named(name string) *Entry { return t.byName[name] }

// Of returns the entry of a type, or nil.
func (t *Table) Of(typ reflect.Type) *Entry { return t.byType[typ] }

// Entries returns all entries, sorted by name.
func (t *Table) Entries() []*Entry {
	var list []*Entry
	for _, name := range slices.Sorted(maps.Keys(t.byName)) {
		if e := t.byName[name]; e.Name == name {
			list = append(list, e)
		}
	}
	return list
}
