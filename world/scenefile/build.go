package scenefile

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/registry"
)

// The limits that jsonc does not have.
const (
	maxTags      = 256
	maxInherited = 256 << 20 // bytes of prefabs, counted once for each use
	maxChildren  = 1_000_000 // likewise
	maxPath      = 1024      // bytes in the name of a child
)

var errTooManyTags = fmt.Errorf("it has more tags than the limit of %d", maxTags)

// record is an entity, a prefab or a child of one, on its way into the world.
type record struct {
	name     string // for a child, that of its top and its path, as in "Tank/turret"
	index    int    // in loader.records, and of its placeholder
	offset   int
	body     *hujson.Value
	own      *body // what the file says of it beyond its prefabs, from frame to fill
	isPrefab bool  // or a child of one
	family

	framed, building, built bool
	unnamed, inactive       bool
	base                    *record   // the latest prefab that it or a child of it has named
	size, ancestors         int       // in bytes and in prefabs, with those it is made from
	parent                  entity.ID // perhaps a placeholder
	parentOffset            int
	tags                    []string
	written                 []component // as in the file, with shorthands
	parts                   []any       // for Spawn
	pairs                   *pairs      // nil if it has none
}

type component struct {
	entry  *registry.Entry
	value  reflect.Value
	offset int
}

// isPlain is false for a shorthand.
func (c component) isPlain() bool { return c.entry.Expand == nil }

func indexOfEntry(list []component, entry *registry.Entry) int {
	return slices.IndexFunc(list, func(c component) bool { return c.entry == entry })
}

// build works out the parts of rec and its children, and first those of their prefabs.
func (l *loader) build(rec *record, depth int) {
	if rec.built || l.exhausted() {
		return
	}
	rec.building = true
	l.frameTop(rec, depth)
	l.scope = rec
	for member := range rec.withDescendants {
		l.fill(member)
	}
	rec.building, rec.built = false, true
}

// exhausted reports whether the load has failed so that going on would tell nothing.
func (l *loader) exhausted() bool {
	return l.full() || l.inherited > maxInherited || l.children > maxChildren
}

// frameTop frames an entity or a prefab, once.
func (l *loader) frameTop(rec *record, depth int) {
	if rec.framed {
		return
	}
	rec.framed, rec.size = true, rec.body.EndOffset-rec.body.StartOffset
	l.enter(rec)
	if !rec.isPrefab && rec.name != "" { // prefabs are open, and the clear colour's entity is not in the text
		rec.body = l.open(rec.body)
	}
	l.frame(rec, rec.body, depth)
	rec.body = nil
}

// frame gives rec all that its prefab has, and its children. It reads no reference, since
// one may point at a child further on.
func (l *loader) frame(rec *record, n *hujson.Value, depth int) {
	l.enter(rec)
	b := l.readBody(n)
	rec.own = &b
	l.inherit(rec, b.prefab, depth)
	rec.unnamed = l.flag(b.unnamed, "unnamed", rec.unnamed) || rec.name == "" || rec.isChild()
	rec.inactive = !l.flag(b.active, "active", !rec.inactive)
	if !rec.isPrefab && !rec.unnamed && l.store.Find(l.prefix+rec.name).Alive() {
		l.fail(rec.offset, "", fmt.Errorf("%w: the world already has an entity %s; to load another copy, use WithPrefix",
			entity.ErrNameTaken, spelling.Quote(l.prefix+rec.name)))
	}
	l.frameChildren(rec, b.children, depth)
}

// fill reads the rest of a record that is framed.
func (l *loader) fill(rec *record) {
	l.enter(rec)
	before := len(l.errors)
	if b := rec.own; b != nil {
		l.readParent(rec, b.parent)
		l.readTags(rec, b.tags)
		l.readRelations(rec, b.relations)
		l.readSourceOrder(rec, b.sourceOrder)
		before = len(l.errors)
		l.readComponents(rec, b.components)
	}
	if len(l.errors) == before {
		l.expand(rec)
	}
	if rec.own = nil; !rec.isPrefab { // nothing inherits from it, and a file may be large
		if rec.written = slices.DeleteFunc(rec.written, component.isPlain); len(rec.written) == 0 {
			rec.written = nil
		}
	}
}

func (l *loader) readParent(rec *record, n *hujson.Value) {
	if n == nil {
		return
	}
	if rec.isChild() {
		l.fail(n.StartOffset, "parent", errors.New(`a child's parent is what has it among its "children"`))
		return
	}
	rec.parent, rec.parentOffset = 0, n.StartOffset
	if name := l.stringOf(n, "parent"); name != "" {
		var err error
		if rec.parent, err = l.resolveOutside(name); err != nil {
			l.fail(rec.parentOffset, "parent", err)
		}
	}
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
		i := indexOfEntry(rec.written, entry)
		if i < 0 {
			i, rec.written = len(rec.written), append(rec.written, component{entry: entry, value: entry.New()})
		} else if earlier := rec.written[i].offset; earlier > n.StartOffset && earlier < at {
			tell := l.fail
			if l.isOnlyAlias(entry, name) { // the file may be older than the alias
				tell = l.warn
			}
			tell(at, "", fmt.Errorf("duplicate component %q", name))
			continue
		}
		rec.written[i].offset = at
		l.noteAmending(entry, at)
		l.decoder.Decode(entry.Name, &m.Value, rec.written[i].value)
	}
}
