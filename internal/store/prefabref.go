package store

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/orrery-ecs/orrery/internal/format/refs"
)

// rootPath is the path of a prefab's own entity.
const rootPath = "."

// firstRef is the ID of the first path. Its generation is 0, which no entity has. The
// placeholders of scene files start at twice that.
const firstRef = 1 << 30

// paths numbers each path that Ref has been given, since an ID has no room for text.
var paths struct {
	sync.RWMutex
	ids  map[string]uint64
	list []string
}

// Ref returns the ID that stands for the member of a prefab at path.
func Ref(path string) uint64 {
	useTrees()
	paths.Lock()
	defer paths.Unlock()
	id, known := paths.ids[path]
	if !known {
		if paths.ids == nil {
			paths.ids = map[string]uint64{}
		}
		id = firstRef + uint64(len(paths.list))
		paths.ids[path], paths.list = id, append(paths.list, path)
	}
	return id
}

// knownPaths returns the paths by their IDs, from firstRef. The list only grows.
func knownPaths() []string {
	paths.RLock()
	defer paths.RUnlock()
	return paths.list
}

func isRef(id uint64) bool { return id-firstRef < uint64(len(knownPaths())) }

func pathOf(ref uint64) string { return knownPaths()[ref-firstRef] }

func findRefs(v reflect.Value) (held []uint64) {
	if len(knownPaths()) == 0 || !refs.MayHold(v.Type()) {
		return nil
	}
	refs.Each(v, func(id uint64) {
		if isRef(id) {
			held = append(held, id)
		}
	})
	slices.Sort(held)
	return slices.Compact(held)
}

// links are the Refs in one value of a prefab.
type links struct {
	typ  reflect.Type
	refs []uint64
	// up is how many parents lie between the value's entity and the one that its paths start
	// from. That stays true wherever the prefab is nested, and whatever is added to it.
	up int
}

const unbound = -1

func (l links) isOpen() bool { return l.up == unbound }

// boundTo returns p, which lies at depth below root, with its open Refs starting from root.
func (p *Prefab) boundTo(op string, root *Prefab, depth int) *Prefab {
	if !p.isOpen() {
		return p
	}
	bind := func(l *links) {
		if l.isOpen() {
			l.up = depth
			for _, ref := range l.refs {
				root.checkPath(op, l.typ, pathOf(ref))
			}
		}
	}
	t := &tree{
		children: slices.Clone(p.tree.children), labelled: p.tree.labelled,
		links: slices.Clone(p.tree.links), pairs: slices.Clone(p.tree.pairs),
	}
	for i := range t.pairs {
		bind(&t.pairs[i].links)
	}
	for i := range t.links {
		bind(&t.links[i])
	}
	for i, child := range t.children {
		t.children[i].prefab = child.prefab.boundTo(op, root, depth+1)
	}
	return &Prefab{parts: p.parts, tree: t}
}

// steps returns the place among its siblings of each child on a path down from p.
func (p *Prefab) steps(path string) (places []int, found bool) {
	if path == rootPath {
		return nil, true
	}
	for label := range strings.SplitSeq(path, "/") {
		if p.isFlat() {
			return nil, false
		}
		at, ok := p.tree.labelled[label]
		if !ok {
			return nil, false
		}
		places, p = append(places, at), p.tree.children[at].prefab
	}
	return places, true
}

func (p *Prefab) checkPath(op string, holder reflect.Type, path string) {
	if _, found := p.steps(path); found {
		return
	}
	known := p.appendPaths([]string{strconv.Quote(rootPath)}, "")
	panic(fmt.Sprintf("entity: %s got a %v with Ref(%q), but no Child has that path; use one of %s",
		op, holder, path, strings.Join(known, ", ")))
}

// appendPaths lists the first few paths below p, for a message.
func (p *Prefab) appendPaths(list []string, prefix string) []string {
	const most = 20
	if p.isFlat() {
		return list
	}
	for _, child := range p.tree.children {
		switch {
		case child.label == "" || len(list) > most:
		case len(list) == most:
			list = append(list, "…")
		default:
			list = child.prefab.appendPaths(append(list, strconv.Quote(prefix+child.label)), prefix+child.label+"/")
		}
	}
	return list
}
