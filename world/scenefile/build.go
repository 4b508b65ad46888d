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
	"github.com/orrery-ecs/orrery/internal/registry"
)

// The limits that jsonc does not have.
const (
	maxTags      = 256
	maxInherited = 256 << 20 // bytes of prefabs, counted once for each use
)

var errTooManyTags = fmt.Errorf("it has more tags than the limit of %d", maxTags)

// record is an entity or a prefab of the file, on its way into the world.
type record struct {
	name     string
	offset   int
	body     *hujson.Value
	isPrefab bool

	building, built   bool
	unnamed, inactive bool
	base              *record   // its prefab
	size, ancestors   int       // in bytes and in prefabs, with those it is made from
	parent            entity.ID // perhaps a placeholder
	parentOffset      int
	tags              []string
	written           []component // as in the file, with shorthands
	parts             []any       // for Spawn
}

type component struct {
	entry  *registry.Entry
	value  reflect.Value
	offset int
}

// isPlain is false for a shorthand.
func (c component) isPlain() bool { return c.entry.Expand == nil }

// build works out the parts of rec, and first those of its prefab.
func (l *loader) build(rec *record, depth int) {
	if rec.built || l.full() || l.inherited > maxInherited {
		return
	}
	rec.building, rec.size = true, rec.body.EndOffset-rec.body.StartOffset
	l.enter(rec)
	if !rec.isPrefab && rec.name != "" { // prefabs are open, and the clear colour's entity is not in the text
		rec.body = l.open(rec.body)
	}
	b := l.readBody(rec.body)
	l.inherit(rec, b.prefab, depth)
	rec.unnamed = l.flag(b.unnamed, "unnamed", rec.unnamed) || rec.name == ""
	rec.inactive = !l.flag(b.active, "active", !rec.inactive)
	if !rec.isPrefab && !rec.unnamed && l.store.Find(l.prefix+rec.name).Alive() {
		l.fail(rec.offset, "", fmt.Errorf("%w: the world already has an entity %s; to load another copy, use WithPrefix",
			entity.ErrNameTaken, spelling.Quote(l.prefix+rec.name)))
	}
	if b.parent != nil {
		rec.parent, rec.parentOffset = 0, b.parent.StartOffset
		if name := l.stringOf(b.parent, "parent"); name != "" {
			var err error
			if rec.parent, err = l.resolve(name); err != nil {
				l.fail(rec.parentOffset, "parent", err)
			}
		}
	}
	l.readTags(rec, b.tags)
	before := len(l.errors)
	l.readComponents(rec, b.components)
	if len(l.errors) == before {
		l.expand(rec)
	}
	rec.building, rec.built = false, true
}

// inherit starts rec as a copy of the prefab that n names, if any.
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
	base := l.prefabs[i]
	if rec.base = base; base.building {
		l.fail(n.StartOffset, "prefab", cycleError("prefabs", rec, func(r *record) *record { return r.base }))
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
	l.inherited += base.size
	rec.size, rec.ancestors = rec.size+base.size, base.ancestors+1
	rec.unnamed, rec.inactive = base.unnamed, base.inactive
	rec.parent, rec.parentOffset = base.parent, base.parentOffset
	rec.tags, rec.written = slices.Clip(base.tags), slices.Clone(base.written)
	for i, c := range rec.written {
		rec.written[i].value = copyOf(c.value)
		clone.Deep(rec.written[i].value)
	}
}

// copyOf returns a shallow copy of v that can be set.
func copyOf(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	return fresh
}

func (l *loader) addTag(rec *record, tag string, offset int) {
	switch {
	case slices.Contains(rec.tags, tag):
	case len(rec.tags) == maxTags:
		l.fail(offset, "tags", errTooManyTags)
	default:
		rec.tags = append(rec.tags, tag)
	}
}

// readComponents decodes each component over its prefab's value, or else its defaults.
func (l *loader) readComponents(rec *record, n *hujson.Value) {
	for name, m := range l.members(n, "components") {
		at := m.Name.StartOffset
		entry, ok := l.componentNames.Find(name)
		if !ok {
			l.warn(at, "", fmt.Errorf("unknown component %s%s", spelling.Quote(name), l.componentHint(name)))
			continue
		}
		if l.isOnlyAlias(entry, name) && !l.fits(entry, name, &m.Value) {
			continue
		}
		i := slices.IndexFunc(rec.written, func(c component) bool { return c.entry == entry })
		if i < 0 {
			i, rec.written = len(rec.written), append(rec.written, component{entry: entry, value: entry.New()})
		} else if earlier := rec.written[i].offset; earlier > n.StartOffset && earlier < at {
			l.fail(at, "", fmt.Errorf("duplicate component %q", name))
			continue
		}
		rec.written[i].offset = at
		l.noteAmending(entry, at)
		l.decoder.Decode(entry.Name, &m.Value, rec.written[i].value)
	}
}
