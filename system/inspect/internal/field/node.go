package field

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Node describes a value to a client. It shares no memory with the world that may change.
type Node struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Type string `json:"type"`
	Kind Kind   `json:"kind"`
	// Value is nil, a bool, a string, a number, or a []any of numbers. JSON can hold it.
	Value any `json:"value"`

	Unregistered bool `json:"unregistered,omitempty"`
	ReadOnly     bool `json:"readOnly,omitempty"`
	Optional     bool `json:"optional,omitempty"`
	Cut          bool `json:"cut,omitempty"`

	Min     any      `json:"min,omitempty"`
	Max     any      `json:"max,omitempty"`
	Whole   bool     `json:"int,omitempty"`
	Euler   []any    `json:"euler,omitempty"`
	RGB     []any    `json:"rgb,omitempty"`
	Alpha   bool     `json:"alpha,omitempty"`
	Unset   bool     `json:"unset,omitempty"`
	Options []string `json:"options,omitempty"`
	Target  *Link    `json:"target,omitempty"`
	Dead    bool     `json:"dead,omitempty"`

	Fields []Node `json:"fields,omitempty"`
	Len    int    `json:"len,omitempty"`
	Fixed  bool   `json:"fixed,omitempty"`
}

// The limits on one Node and all below it.
const (
	maxNodes   = 300
	maxDepth   = 8
	maxText    = 2000
	pageLen    = 100  // the parts of the value that was asked for
	previewLen = 16   // the elements of a list or map below that
	maxSorted  = 1000 // the keys of a map that was not asked for, which are sorted to show any
)

// Show describes any value, with paths that begin at it.
func Show(s *store.Store, v reflect.Value) Node {
	if !v.IsValid() {
		return Node{Kind: Nil}
	}
	if !v.CanAddr() {
		v = clone.Shallow(v)
	}
	return newViewer(s).node(Node{}, v, writable, preview)
}

// Component describes a stored component.
func Component(s *store.Store, v reflect.Value) Node {
	name := NameOf(s, v.Type())
	return newViewer(s).node(Node{Name: name, Path: name, Unregistered: s.Components().Of(v.Type()) == nil}, v, writable, preview)
}

// Pair describes the value of a pair.
func Pair(s *store.Store, p store.Pair) Node {
	name := NameOf(s, p.Value.Type())
	return newViewer(s).node(Node{Name: name, Path: pairPath(name, p.Target)}, p.Value, writable, preview)
}

// Show describes e's value with its parts from offset on. It is a Nil if the value is gone.
func (r *Ref) Show(e store.Entity, offset int) Node {
	n := Node{Name: r.Path, Path: r.Path, Kind: Nil}
	v, ok := r.Read(e)
	if !ok {
		return n
	}
	return newViewer(r.store).node(n, v, r.access, window{offset, pageLen})
}

// window is which elements of a list or map to show.
type window struct{ offset, limit int }

var preview = window{0, previewLen}

// viewer makes one Node and those below it.
type viewer struct {
	store  *store.Store
	budget int
	above  []place
}

// place tells a value that contains itself.
type place struct {
	typ     reflect.Type
	address uintptr
}

func newViewer(s *store.Store) *viewer { return &viewer{store: s, budget: maxNodes} }

// node completes n, which has its name and path.
func (w *viewer) node(n Node, held reflect.Value, a access, shown window) Node {
	w.budget--
	v := follow(held, a)
	n.Type, n.ReadOnly = v.Type().String(), a != writable
	n.Optional = held.Kind() == reflect.Pointer && !isSealed(held.Type().Elem())
	here := place{v.Type(), v.UnsafeAddr()}
	if v.Kind() == reflect.Map {
		here.address = v.Pointer()
	}
	switch f := formOf(v.Type()); {
	case isIndirect(v) && v.IsNil():
		n.Kind = Nil
	case isIndirect(v):
		n.Kind, n.Value, n.ReadOnly = Opaque, n.Type, true
	case slices.Contains(w.above, here) && v.Type().Size() > 0:
		n.Kind, n.Value, n.ReadOnly = Opaque, "(contains itself)", true
	case f.kind == Struct || f.kind == List || f.kind == Map:
		n.Kind, w.above = f.kind, append(w.above, here)
		w.parts(&n, v, a, shown)
		w.above = w.above[:len(w.above)-1]
	default:
		n.Kind = f.kind
		w.leaf(&n, v, f)
	}
	return n
}

func (w *viewer) parts(n *Node, v reflect.Value, a access, shown window) {
	var keys []mapEntry
	asked := shown.limit == pageLen
	if n.Kind == Struct {
		n.Len, shown.limit = v.NumField(), pageLen
	} else {
		n.Len, n.Fixed = v.Len(), v.Kind() == reflect.Array
	}
	if len(w.above) > maxDepth || w.budget <= 0 || n.Kind == Map && n.Len > maxSorted && !asked {
		n.Cut = n.Len > 0
		return
	}
	if n.Kind == Map {
		keys = w.sorted(v)
	}
	i := min(shown.offset, n.Len)
	// The fields of what was asked for all show, so that one large field cannot hide the others.
	for end := min(n.Len, i+shown.limit); i < end && (w.budget > 0 || len(w.above) == 1); i++ {
		switch n.Kind {
		case Struct:
			if f := v.Type().Field(i); f.Name != "_" && (f.Type.Size() > 0 || !f.Anonymous) {
				part := Node{Name: f.Name, Path: n.Path + "." + f.Name}
				n.Fields = append(n.Fields, w.node(part, clone.Settable(v.Field(i)), a.through(v.Type(), f), preview))
			}
		case Map:
			part, access := Node{Name: Short(keys[i].text)}, max(a, transient)
			if len(keys[i].text) <= maxText { // or else no path leads to it
				part.Path, access = keyPath(n.Path, keys[i].text), a
			}
			n.Fields = append(n.Fields, w.node(part, clone.Shallow(keys[i].value), access, preview))
		default:
			n.Fields = append(n.Fields, w.node(Node{Name: strconv.Itoa(i), Path: indexPath(n.Path, i)}, v.Index(i), a, preview))
		}
	}
	n.Cut = i < n.Len
}

type mapEntry struct {
	text   string
	number float64
	value  reflect.Value
}

func (w *viewer) sorted(table reflect.Value) []mapEntry {
	entries := make([]mapEntry, 0, table.Len())
	for it := table.MapRange(); it.Next(); {
		key := it.Key()
		number, _ := Number(key)
		entries = append(entries, mapEntry{keyText(w.store, key), number, it.Value()})
	}
	slices.SortFunc(entries, func(a, b mapEntry) int { return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text)) })
	return entries
}
