package memento

import (
	"reflect"
	"sync"

	"github.com/orrery-ecs/orrery/internal/core/raw"
)

var (
	plans     sync.Map // of subject to *Plan; all are finished
	compiling sync.Mutex
)

func finished(s subject) *Plan {
	known, _ := plans.Load(s)
	p, _ := known.(*Plan)
	return p
}

func planFor(s subject) *Plan {
	if p := finished(s.normal()); p != nil {
		return p
	}
	compiling.Lock()
	defer compiling.Unlock()
	c := compiler{begun: map[subject]*Plan{}}
	root := c.plan(s)
	for i := 0; i < len(c.unlinked); i++ {
		c.link(c.unlinked[i])
	}
	for _, p := range c.begun {
		p.classify()
		p.makeMask()
	}
	for s, p := range c.begun {
		plans.Store(s, p)
	}
	return root
}

// normal drops a home that makes no difference, so that one object has one plan.
func (s subject) normal() subject {
	if s.depth != AsSave || !dependsOnHome(s.typ) {
		s.home = ""
	}
	return s
}

type compiler struct {
	begun    map[subject]*Plan
	unlinked []*Plan // their items come last, since a type may contain itself
}

func (c *compiler) plan(s subject) *Plan {
	s = s.normal()
	if p := finished(s); p != nil {
		return p
	}
	if p := c.begun[s]; p != nil {
		return p
	}
	p := &Plan{subject: s, kind: kindOf(s), size: s.typ.Size(), unboxed: raw.IsUnboxed(s.typ)}
	c.begun[s] = p
	switch p.kind {
	case plain:
		p.addBits(span{0, p.size})
	case structure:
		c.addFields(p)
	case array:
		c.addItems(p)
	case marshalled:
		p.methods, p.item = methodsOf(s.typ), c.plan(subject{typ: s.typ, depth: AsPrefab})
		p.parts, p.transient = []part{{0, p}}, p.item.transient
	case slice, ownMap, heapMap, pointer:
		c.unlinked = append(c.unlinked, p)
		fallthrough
	default:
		p.parts = []part{{0, p}}
	}
	return p
}

func (c *compiler) link(p *Plan) {
	p.item = c.plan(subject{p.typ.Elem(), p.depth, p.home})
	if p.typ.Kind() == reflect.Map {
		p.key = c.plan(subject{p.typ.Key(), p.depth, p.home})
		p.identity = c.plan(subject{typ: p.typ.Key(), depth: asAssigned})
	}
}

func (c *compiler) addItems(p *Plan) {
	p.item = c.plan(subject{p.typ.Elem(), p.depth, p.home})
	switch {
	case p.size == 0:
	case p.item.Dense():
		p.addBits(span{0, p.size})
	default:
		p.parts, p.transient = []part{{0, p}}, p.item.transient
	}
}

func (c *compiler) addFields(p *Plan) {
	if isLock(p.typ) {
		p.transient = true
		return
	}
	for f := range p.typ.Fields() {
		if f.Name == "_" || f.Type.Size() == 0 {
			continue
		}
		if isTransient(f, p.depth) {
			p.transient = true
			continue
		}
		field := c.plan(subject{f.Type, depthOf(f, p.depth), p.typ.PkgPath()})
		if f.Anonymous && field.kind == structure {
			f.Name = ""
		}
		p.members = append(p.members, member{f.Name, part{f.Offset, field}})
		p.transient = p.transient || field.transient
		for _, s := range field.bits {
			p.addBits(span{f.Offset + s.offset, s.size})
		}
		for _, inner := range field.parts {
			p.parts = append(p.parts, part{f.Offset + inner.offset, inner.Plan})
		}
	}
}

func (p *Plan) addBits(s span) {
	if last := len(p.bits) - 1; last >= 0 && p.bits[last].offset+p.bits[last].size == s.offset {
		p.bits[last].size += s.size
	} else {
		p.bits = append(p.bits, s)
	}
}

// classify notes what p can hold, short of what lies in a Heap.
func (p *Plan) classify() {
	inside := map[*Plan]bool{} // true while its items are looked at
	var look func(*Plan)
	look = func(within *Plan) {
		p.spares = p.spares || within.transient
		for _, part := range within.parts {
			if open, met := inside[part.Plan]; met {
				p.unbounded = p.unbounded || open
				continue
			}
			inside[part.Plan] = true
			switch part.kind {
			case pointer, heapMap:
				p.follows = true
			case dynamic:
				p.unbounded, p.spares = true, true
				p.owns = p.owns || part.depth != asAssigned
				p.follows = p.follows || part.depth == AsSave
			case ownMap:
				look(part.key)
				fallthrough
			case slice, marshalled:
				p.owns = true
				fallthrough
			case array:
				look(part.item)
			}
			inside[part.Plan] = false
		}
	}
	look(p)
}
