package store

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/refs"
)

// Clone copies e and its descendants as one change. The overrides go to the copy of e, as
// further parts of a Spawn.
func (e Entity) Clone(overrides []any) Entity {
	s, _ := e.edit("Clone")
	if s == nil {
		return Entity{}
	}
	flat, whole := splitTree("Clone", overrides)
	overridden := s.extend("Clone", s.empty, flat).columns
	c := cloning{store: s, copies: map[uint64]Entity{}}
	originals := e.Family()
	s.Batch(func() {
		c.spawn(e, e.Parent(), overridden, flat)
		for _, below := range originals[1:] {
			c.spawn(below, c.copies[below.Parent().ID()], nil, nil)
		}
		c.mend(s.Pairs(originals))
		if whole != nil {
			s.complete(c.copies[e.ID()], whole)
		}
	})
	return c.copies[e.ID()]
}

// Family lists the living entity e and what lives below it, each before its children.
func (e Entity) Family() []Entity {
	s, list := e.realm.store, []Entity{e}
	for below := e.extra().first; below != none; below = s.nextBelow(e.slot, below.slot()) {
		if !s.isDying(below) {
			list = append(list, s.entityAt(below.slot()))
		}
	}
	return list
}

// cloning is one call of Clone.
type cloning struct {
	store   *Store
	copies  map[uint64]Entity // by the IDs of their originals
	holders []reflect.Value   // the copied components that may hold IDs
	parts   []any
}

// spawn makes the copy of one entity, with overrides in place of the overridden columns.
func (c *cloning) spawn(original, parent Entity, overridden []*Column, overrides []any) {
	var copied []*Column
	c.parts = c.parts[:0]
	for _, column := range original.Columns() {
		if !c.isTransient(column.Type().Go()) && !slices.Contains(overridden, column) {
			copied, c.parts = append(copied, column), append(c.parts, original.Value(column).Interface())
		}
	}
	for tag := range original.shape().tags.all {
		c.parts = append(c.parts, Tag(tag))
	}
	if parent != (Entity{}) && !givesParent(overrides) {
		c.parts = append(c.parts, ChildOf(parent))
	}
	e := c.store.Spawn(append(c.parts, overrides...))
	for _, column := range copied {
		c.detach(e.Value(column))
		if refs.MayHold(column.Type().Go()) {
			c.holders = append(c.holders, e.Value(column))
		}
	}
	if original.Layer() != 0 {
		e.SetLayer(original.Layer())
	}
	e.SetActive(original.Active())
	c.copies[original.ID()] = e
}

func (c *cloning) isTransient(t reflect.Type) bool {
	entry := c.store.components.Of(t)
	return entry != nil && entry.Transient
}

func givesParent(parts []any) bool {
	return slices.ContainsFunc(parts, func(part any) bool {
		p, isPrefab := part.(*Prefab)
		return isParent(part) || isPrefab && givesParent(p.parts)
	})
}

// detach has a copied value share no slice, map or transient field with its original.
func (c *cloning) detach(v reflect.Value) {
	var defaults reflect.Value
	if entry := c.store.components.Of(v.Type()); entry != nil {
		defaults = entry.Value
	}
	clone.Fresh(v, defaults)
}

// mend points the references to originals at their copies, and gives those the originals' pairs.
func (c *cloning) mend(pairs []Pair) {
	rewriter := refs.Rewriter{Map: func(id uint64) uint64 {
		if e, inside := c.copies[id]; inside {
			return e.ID()
		}
		return id
	}}
	for _, v := range c.holders {
		rewriter.Rewrite(v)
	}
	for _, pair := range pairs {
		if !c.isTransient(pair.Value.Type()) {
			value := clone.Shallow(pair.Value)
			c.detach(value)
			rewriter.Rewrite(value)
			c.copies[pair.Source.ID()].RelateValue(cmp.Or(c.copies[pair.Target.ID()], pair.Target), value)
		}
	}
}
