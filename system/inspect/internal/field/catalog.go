package field

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/store"
)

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
