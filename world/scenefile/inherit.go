package scenefile

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
	"github.com/orrery-ecs/orrery/internal/format/refs"
)

// inherit gives rec a copy of the prefab that n names, if any.
func (l *loader) inherit(rec *record, n *hujson.Value, depth int) {
	name := l.stringOf(n, "prefab")
	if name == "" {
		return
	}
	fail := func(format string, args ...any) { l.fail(n.StartOffset, "prefab", fmt.Errorf(format, args...)) }
	i, ok := l.prefabNames.Find(name)
	if !ok {
		fail("unknown prefab %s%s", spelling.Quote(name), l.hint(name, &l.prefabNames))
		return
	}
	top, base := rec.top, l.prefabs[i]
	if top.base = base; base.building {
		l.fail(n.StartOffset, "prefab", cycleError("prefabs", top, func(r *record) *record { return r.base }))
		return
	}
	if depth < jsonc.MaxDepth {
		l.build(base, depth+1)
		l.enter(rec)
	}
	if depth >= jsonc.MaxDepth || base.ancestors >= jsonc.MaxDepth {
		fail("the chain of prefabs is longer than the limit of %d", jsonc.MaxDepth)
		return
	}
	if l.inherited <= maxInherited && l.inherited+base.size > maxInherited {
		fail("with its prefabs written out, the file is larger than the limit of %d MiB", maxInherited>>20)
	}
	if l.inherited += base.size; l.exhausted() {
		return
	}
	top.size, top.ancestors = top.size+base.size, max(top.ancestors, base.ancestors+1)
	if !rec.isChild() {
		rec.unnamed, rec.parent, rec.parentOffset = base.unnamed, base.parent, base.parentOffset
	}
	l.copyTree(rec, base, n.StartOffset)
}

// copyTree gives rec and its children all that base and its children have. What points
// inside base points inside rec there.
func (l *loader) copyTree(rec, base *record, offset int) {
	if len(base.children) == 0 && !base.refersInside {
		l.copyRecord(rec, base, nil, offset)
		return
	}
	heirs := map[*record]*record{}
	l.matchChildren(rec, base, heirs, offset)
	var inside *refs.Rewriter
	if base.refersInside {
		inside = &refs.Rewriter{Map: func(id uint64) uint64 {
			if heir := heirs[l.recordOf(entity.ID(id))]; heir != nil {
				return uint64(heir.referTo())
			}
			return id
		}}
	}
	for from := range base.withDescendants {
		if heir := heirs[from]; heir != nil {
			l.copyRecord(heir, from, inside, offset)
		}
	}
}

func (l *loader) matchChildren(rec, base *record, heirs map[*record]*record, offset int) {
	heirs[base] = rec
	for _, from := range base.children {
		if child := l.childOf(rec, from.label, offset); child != nil {
			l.matchChildren(child, from, heirs, offset)
		}
	}
}

// copyRecord lays base over what rec has from an earlier prefab, which only a child can.
func (l *loader) copyRecord(rec, base *record, inside *refs.Rewriter, offset int) {
	copyOf := func(v reflect.Value) reflect.Value {
		v = clone.Shallow(v)
		if clone.Deep(v); inside != nil {
			inside.Rewrite(v)
		}
		return v
	}
	rec.inactive = rec.inactive || base.inactive
	if rec.tags == nil {
		rec.tags = slices.Clip(base.tags)
	} else {
		for _, tag := range base.tags {
			l.addTag(rec, tag, offset)
		}
	}
	earlier := len(rec.written)
	rec.written = slices.Grow(rec.written, len(base.written))
	for _, c := range base.written {
		c.value = copyOf(c.value)
		if i := indexOfEntry(rec.written[:earlier], c.entry); i >= 0 {
			rec.written[i] = c
		} else {
			rec.written = append(rec.written, c)
		}
	}
	for _, p := range base.pairs.all() {
		target := p.target
		if inside != nil {
			target = entity.ID(inside.Map(uint64(target)))
		}
		heir := rec.pairTo(p.entry, target)
		heir.value, heir.offset = copyOf(p.value), p.offset
	}
}
