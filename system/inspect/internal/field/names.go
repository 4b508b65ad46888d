// Package field names, shows and writes any value of any entity by a path, such as
// "Route.Stops[2].Name" or, for a pair, "Likes(3v1).Amount". No type need be registered.
// All of it is for the world's goroutine.
package field

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Link names an entity to a client.
type Link struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// maxName is how many bytes of a name or a tag a client is sent.
const maxName = 256

// LinkTo returns the link to e.
func LinkTo(e store.Entity) Link { return Link{store.FormatID(e.ID()), Short(e.Name())} }

// Short cuts a name or a tag down to what a client is sent.
func Short(name string) string {
	if len(name) <= maxName {
		return name
	}
	return strings.ToValidUTF8(name[:maxName], "") + "…"
}

// ParseID reads a text such as "12v3".
func ParseID(text string) (id uint64, ok bool) {
	slot, gen, _ := strings.Cut(text, "v")
	low, _ := strconv.ParseUint(slot, 10, 32)
	high, _ := strconv.ParseUint(gen, 10, 32)
	id = high<<32 | low
	return id, id != 0 && store.FormatID(id) == text
}

// Entity returns the living entity that has text as its ID, or else as its name.
func Entity(s *store.Store, text string) (store.Entity, error) {
	id, isID := ParseID(text)
	if e := s.Lookup(id); isID && e.Alive() {
		return e, nil
	}
	if e := s.Find(text); e.Alive() {
		return e, nil
	}
	if isID {
		return store.Entity{}, fmt.Errorf("there is no entity %s; it may have been destroyed", text)
	}
	return store.Entity{}, fmt.Errorf("no entity has the name %s%s", spelling.Quote(text), NameHint(s, text))
}

// MaxCompared is how many names a hint looks at, so that a slip costs a large world no frame.
const MaxCompared = 2000

// NameHint returns what to add to a message about a name that no entity has, or "".
func NameHint(s *store.Store, text string) string {
	var names spelling.Index[bool]
	n := 0
	for e := range s.Select(func(store.Entity) func(store.Entity) bool { return isNamed }) {
		if n++; n > MaxCompared {
			break
		}
		names.Add(e.Name(), true)
	}
	return NearHint(text, &names)
}

// Having yields the entities that have one of the components.
func Having(s *store.Store, components ...reflect.Type) iter.Seq[store.Entity] {
	return s.Select(func(sample store.Entity) func(store.Entity) bool {
		if !slices.ContainsFunc(components, sample.HasType) {
			return nil
		}
		return func(store.Entity) bool { return true }
	})
}

func isNamed(e store.Entity) bool { return e.Name() != "" }

// NearHint is [spelling.Hint] that says nothing of a name that is too unlike.
func NearHint[T comparable](name string, known *spelling.Index[T]) string {
	if hint := spelling.Hint(name, known); !strings.HasPrefix(hint, spelling.Far) {
		return hint
	}
	return ""
}

// Nothing is the component by which [entity.None] matches no entity.
var Nothing = store.Type(entity.None().Required[0]).Go()

// Types returns every component and relation that s has met, in the order of first use.
func Types(s *store.Store) (types []reflect.Type) {
	for _, c := range s.Columns() {
		t := c.Type().Go()
		if entry := s.Components().Of(t); t != Nothing && (entry == nil || entry.Expand == nil) {
			types = append(types, t)
		}
	}
	for _, t := range s.Relations() {
		if !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	return types
}

// NameOf returns the registered name of a component or relation, or else its Go name, such as
// "game.Health". If that is taken, a number follows it: "game.Health#2".
func NameOf(s *store.Store, t reflect.Type) string {
	if entry := s.Components().Of(t); entry != nil {
		return entry.Name
	}
	name, nth := t.String(), 1
	if s.Components().Named(name) != nil {
		nth++
	}
	for _, c := range s.Columns() {
		other := c.Type().Go()
		if other == t {
			break
		}
		if other.String() == name {
			nth++
		}
	}
	if nth > 1 {
		name += "#" + strconv.Itoa(nth)
	}
	return name
}

// Bare returns a type's name without its package or plugin.
func Bare(name string) string {
	if before, after, found := strings.Cut(name, "."); found && !strings.ContainsAny(before, "[{* ") {
		return after
	}
	return name
}

// Catalog finds types by the names that people type.
type Catalog struct {
	names []string
	types []reflect.Type
}

// CatalogOf returns the catalog of some of s's types.
func CatalogOf(s *store.Store, types []reflect.Type) Catalog {
	c := Catalog{types: types}
	for _, t := range types {
		c.names = append(c.names, NameOf(s, t))
	}
	return c
}

// fits returns the places of the types that name fits best: exactly, or in another letter case, or
// without the package.
func (c Catalog) fits(name string) (places []int) {
	for _, fits := range []func(known string) bool{
		func(known string) bool { return known == name },
		func(known string) bool { return strings.EqualFold(known, name) },
		func(known string) bool { return strings.EqualFold(Bare(known), name) },
	} {
		for i, known := range c.names {
			if fits(known) {
				places = append(places, i)
			}
		}
		if places != nil {
			break
		}
	}
	return places
}

// Fits returns every type that name may mean.
func (c Catalog) Fits(name string) (types []reflect.Type) {
	for _, i := range c.fits(name) {
		types = append(types, c.types[i])
	}
	return types
}

// Find returns the one type that name means.
func (c Catalog) Find(name string) (reflect.Type, error) {
	switch places := c.fits(name); len(places) {
	case 0:
		return nil, fmt.Errorf("unknown component %s%s", spelling.Quote(name), c.Hint(name))
	case 1:
		return c.types[places[0]], nil
	default:
		return nil, fmt.Errorf("%s could be %q or %q; give the whole name", spelling.Quote(name), c.names[places[0]], c.names[places[1]])
	}
}

// Hint returns what to add to a message about a name that fits no type, or "".
func (c Catalog) Hint(name string) string {
	var known spelling.Index[reflect.Type]
	for i, each := range c.names {
		known.Add(each, c.types[i])
		known.Add(Bare(each), c.types[i])
	}
	return NearHint(name, &known)
}

// SplitPath returns the type that path begins with, and the rest. Names may have dots and brackets,
// so the longest counts.
func (c Catalog) SplitPath(path string) (t reflect.Type, rest string, err error) {
	first := len(path)
	for end := min(len(path), 2*maxName); end > 0; end-- {
		if end < len(path) && !strings.ContainsRune(".[(", rune(path[end])) {
			continue
		}
		if first = end; c.fits(path[:end]) != nil {
			break
		}
	}
	t, err = c.Find(path[:first])
	return t, path[first:], err
}
