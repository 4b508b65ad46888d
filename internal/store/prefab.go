package store

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// Prefab is a list of parts, and perhaps a tree below them. It never changes, so worlds may
// share it. Package entity exports the type, so it must have no exported method.
type Prefab struct {
	parts []any // with no prefab among them, and one of each component type
	tree  *tree // nil if the parts are all there is
}

// tree is what a prefab has besides its parts. Prefabs that are made from it share its branches.
type tree struct {
	children []branch
	labelled map[string]int // the places in children
	links    []links        // for each component that holds a Ref
	pairs    []plannedPair
	open     bool // it has a Ref, here or below, that no NewPrefab has bound yet

	layout layoutOnce
}

// branch is a child in a prefab.
type branch struct {
	label    string
	prefab   *Prefab
	inactive bool
}

// plannedPair is a pair that each copy of an entity is the source of.
type plannedPair struct {
	target uint64 // an ID or a Ref
	value  any
	// relate is Entity.RelateValue. As a field, it is not linked into a program that makes no pair.
	relate func(from, to Entity, v reflect.Value) reflect.Value
	links
}

// isFlat reports whether a copy of p is just its parts.
func (p *Prefab) isFlat() bool { return p.tree == nil }

func (p *Prefab) isOpen() bool { return p.tree != nil && p.tree.open }

func (p *Prefab) check(op string) *Prefab {
	if p == nil {
		panic(fmt.Sprintf("entity: %s got a nil prefab; make one with entity.NewPrefab", op))
	}
	return p
}

// NewPrefab copies parts into a prefab. Of two components of a type the later counts.
func NewPrefab(parts []any) *Prefab { return gather("NewPrefab", parts).bound("NewPrefab") }

// Child returns a prefab that has nothing but one child, made of parts. The Refs in
// them wait for a NewPrefab.
func Child(label string, parts []any, active bool) *Prefab {
	useTrees()
	if label == rootPath || strings.Contains(label, "/") {
		panic(fmt.Sprintf(`entity: Child got the label %q; a label has no "/" and is not ".", so nest one Child in another`, label))
	}
	if slices.ContainsFunc(parts, isParent) {
		panic("entity: Child got a ChildOf, but its parent is the entity that it is part of; leave the ChildOf out")
	}
	child := gather("Child", parts)
	child.parts = slices.DeleteFunc(child.parts, isParent)
	var d draft
	d.addChild(branch{label, child, !active})
	return d.prefab()
}

// RelatedTo returns a prefab that has nothing but one pair. Its Refs wait for a NewPrefab.
func RelatedTo(target uint64, value reflect.Value) *Prefab {
	useTrees()
	CheckType("RelatedTo", value.Type())
	own := clone.Shallow(value)
	clone.Detach(own)
	held := links{typ: own.Type(), refs: refsIn(own)}
	if isRef(target) {
		held.refs = append(held.refs, target)
	}
	if held.refs != nil {
		held.up = unbound
	}
	d := draft{tree: &tree{pairs: []plannedPair{{target, own.Interface(), Entity.RelateValue, held}}}}
	return d.prefab()
}

func isParent(part any) bool {
	_, ok := part.(ChildOf)
	return ok
}

// draft is a prefab in the making.
type draft struct {
	parts  []any
	places map[reflect.Type]int
	tree   *tree
}

// gather makes a prefab of parts, and leaves its Refs as they are.
func gather(op string, parts []any) *Prefab {
	var d draft
	for _, part := range parts {
		switch part := part.(type) {
		case Tag, ChildOf:
			d.parts = append(d.parts, part)
		case *Prefab:
			d.include(part.check(op))
		default:
			CheckType(op, reflect.TypeOf(part))
			own := clone.Shallow(reflect.ValueOf(part))
			clone.Detach(own)
			d.addComponent(own.Interface())
			if held := refsIn(own); held != nil {
				d.needTree().links = append(d.needTree().links, links{own.Type(), held, unbound})
			}
		}
	}
	return d.prefab()
}

func (d *draft) needTree() *tree {
	if d.tree == nil {
		d.tree = &tree{}
	}
	return d.tree
}

func (d *draft) addComponent(v any) {
	t := reflect.TypeOf(v)
	if at, seen := d.places[t]; seen {
		d.parts[at] = v
		if d.tree != nil {
			d.tree.links = slices.DeleteFunc(d.tree.links, func(l links) bool { return l.typ == t })
		}
		return
	}
	if d.places == nil {
		d.places = map[reflect.Type]int{}
	}
	d.places[t], d.parts = len(d.parts), append(d.parts, v)
}

// addChild adds a child, or overrides the one that has its label.
func (d *draft) addChild(child branch) {
	t := d.needTree()
	if at, seen := t.labelled[child.label]; seen {
		t.children[at].prefab = gather("Child", []any{t.children[at].prefab, child.prefab})
		return
	}
	if child.label != "" {
		if t.labelled == nil {
			t.labelled = map[string]int{}
		}
		t.labelled[child.label] = len(t.children)
	}
	t.children = append(t.children, child)
}

func (d *draft) include(p *Prefab) {
	for _, part := range p.parts {
		switch part.(type) {
		case Tag, ChildOf:
			d.parts = append(d.parts, part)
		default:
			d.addComponent(part)
		}
	}
	if p.isFlat() {
		return
	}
	d.needTree().links = append(d.needTree().links, p.tree.links...)
	d.tree.pairs = append(d.tree.pairs, p.tree.pairs...)
	for _, child := range p.tree.children {
		d.addChild(child)
	}
}

func (d *draft) prefab() *Prefab {
	t := d.tree
	if t == nil || len(t.children)+len(t.links)+len(t.pairs) == 0 {
		return &Prefab{parts: d.parts}
	}
	t.open = slices.ContainsFunc(t.links, links.isOpen) || slices.ContainsFunc(t.pairs, plannedPair.isOpen) ||
		slices.ContainsFunc(t.children, func(child branch) bool { return child.prefab.isOpen() })
	return &Prefab{parts: d.parts, tree: t}
}
