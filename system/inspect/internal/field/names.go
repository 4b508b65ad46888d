// Package field names, shows and writes any value of any entity by a path, such as
// "Route.Stops[2].Name" or, for a pair, "Likes(3v1).Amount". No type need be registered.
// All of it is for the world's goroutine.
package field

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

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
func Short(name string) string { return Cut(name, maxName) }

// Cut returns at most so many bytes of text, and holds on to no more.
func Cut(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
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
	if text == "" {
		return store.Entity{}, errors.New("no entity is given; give its name, or its ID, such as 12v3")
	}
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
