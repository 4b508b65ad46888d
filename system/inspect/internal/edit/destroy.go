package edit

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/format/refs"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
)

// death destroys an entity, with its descendants and what depends on them. To take back a spawn it
// has the cause Teardown, so that the game drops no loot.
type death struct{ cause store.Cause }

func (a death) apply(ed *editor, e store.Entity, out *outcome) (action, error) {
	doomed := ed.doomedWith(e)
	back := ed.remainsOf(doomed)
	back.cause = a.cause
	if len(doomed) > 1 {
		out.note("%d entities were destroyed in all", len(doomed))
	}
	ed.store.DestroyEach(doomed, a.cause)
	return back, nil
}

func (death) pending(store.Entity) bool { return true }
func (death) follow(*revival)           {}

// doomedWith returns e and all that dies with it.
func (ed *editor) doomedWith(e store.Entity) (doomed []store.Entity) {
	listed := map[store.Entity]bool{}
	add := func(root store.Entity) {
		if listed[root] {
			return
		}
		for _, member := range root.Family() {
			if !listed[member] {
				listed[member], doomed = true, append(doomed, member)
			}
		}
	}
	add(e)
	for i := 0; i < len(doomed); i++ {
		ed.store.EachDependent(doomed[i], add)
	}
	return doomed
}

// remains are destroyed entities, as the action that brings them back. They get new IDs, since a
// dead handle must stay dead.
type remains struct {
	bodies []body // the first is the one that was asked for
	pairs  []formerPair
	cause  store.Cause
	scene  string // of the first
}

type body struct {
	life store.Life
	place
	name       string
	tags       []string
	active     bool
	layer      uint16
	components []reflect.Value
}

type formerPair struct {
	source, target store.Life
	value          reflect.Value
}

// isTransient reports whether a type is one that systems make again.
func (ed *editor) isTransient(t reflect.Type) bool {
	entry := ed.store.Components().Of(t)
	return entry != nil && entry.Transient
}

func (ed *editor) remainsOf(doomed []store.Entity) *remains {
	r, inside := &remains{scene: ed.sceneAt(doomed[0].Layer())}, map[store.Entity]bool{}
	for _, e := range doomed {
		b := body{life: e.Life(), place: placeOf(e), name: e.Name(), tags: e.Tags(), active: e.Active(), layer: e.Layer()}
		for _, c := range e.Columns() {
			if !ed.isTransient(c.Type().Go()) {
				b.components = append(b.components, ed.keep(e.Value(c)))
			}
		}
		r.bodies, inside[e] = append(r.bodies, b), true
	}
	pairs := ed.store.Pairs(doomed)
	for _, e := range doomed {
		towards, _ := e.PairsOf(store.AsTarget, all)
		pairs = append(pairs, slices.DeleteFunc(towards, func(p store.Pair) bool { return inside[p.Source] })...)
	}
	slices.SortStableFunc(pairs, store.ByAge)
	for _, p := range pairs {
		if !ed.isTransient(p.Value.Type()) {
			r.pairs = append(r.pairs, formerPair{p.Source.Life(), p.Target.Life(), ed.keep(p.Value)})
		}
	}
	return r
}

func (*remains) pending(store.Entity) bool { return false }

func (r *remains) follow(back *revival) {
	for i := range r.bodies {
		r.bodies[i].follow(back)
		for _, v := range r.bodies[i].components {
			back.rewrite(v)
		}
	}
	for i := range r.pairs {
		p := &r.pairs[i]
		p.source, p.target = back.now(p.source), back.now(p.target)
		back.rewrite(p.value)
	}
}

// maxRenamed is how many new IDs a reply lists.
const maxRenamed = 500

func (r *remains) apply(ed *editor, _ store.Entity, out *outcome) (action, error) {
	first := &r.bodies[0]
	isBody := func(b body) bool { return b.life == first.parent }
	switch {
	case ed.sceneAt(first.layer) != r.scene:
		return nil, fmt.Errorf("its scene %q has been left since", r.scene)
	case first.isGone() && !slices.ContainsFunc(r.bodies, isBody):
		return nil, errParentGone
	}
	ed.store.Batch(func() { // so that hooks see them whole
		back := r.spawn(ed, out)
		r.follow(back)
		r.rejoin(ed, back, out)
		ed.rewriteWorld(back)
		for _, s := range slices.Concat(ed.done, ed.undone) {
			s.entity = back.now(s.entity)
			s.follow(back)
		}
		out.entity = back.now(first.life).Entity
	})
	out.note("it has a new ID; references in components, pairs and kept state follow it, but not handles, listeners or a system's own fields")
	return death{r.cause}, nil
}

func (r *remains) spawn(ed *editor, out *outcome) *revival {
	back := newRevival()
	out.Renamed = map[string]string{}
	for _, b := range r.bodies {
		var parts []any
		for _, v := range b.components {
			parts = append(parts, v.Interface())
		}
		for _, tag := range b.tags {
			parts = append(parts, store.Tag(tag))
		}
		e := ed.store.Spawn(parts)
		e.SetLayer(min(b.layer, uint16(len(ed.world.SceneStack()))))
		e.SetActive(b.active)
		if b.name != "" && e.SetName(b.name) != nil {
			out.note("%v, so %s has none", errNameTaken(b.name), called(e))
		}
		if back.add(b.life, e); len(out.Renamed) < maxRenamed {
			out.Renamed[store.FormatID(b.life.ID())] = store.FormatID(e.ID())
		}
	}
	return back
}

// rejoin gives the entities their parents, their places among their siblings, and their pairs.
func (r *remains) rejoin(ed *editor, back *revival, out *outcome) {
	for _, b := range r.bodies {
		if e := back.now(b.life).Entity; b.isGone() || b.put(e) != nil {
			out.note("%s is now a root: %v", called(e), errParentGone)
		}
	}
	for _, p := range r.pairs {
		t := p.value.Type()
		switch {
		case !p.source.Alive():
		case !p.target.Alive():
			out.note("a %s of %s is not back, since its target has been destroyed", field.NameOf(ed.store, t), called(p.source.Entity))
		case store.IsExclusive(t) && targetOf(p.source.Entity, t).Alive():
			out.note("%s keeps the %s that it has got since", called(p.source.Entity), field.NameOf(ed.store, t))
		default:
			p.source.RelateValue(p.target.Entity, p.value)
		}
	}
}

// revival says who has come back as whom.
type revival struct {
	refs.Rewriter
	lives map[store.Life]store.Life
	ids   map[uint64]uint64
}

func newRevival() *revival {
	r := &revival{lives: map[store.Life]store.Life{}, ids: map[uint64]uint64{}}
	r.Map = func(id uint64) uint64 { return cmp.Or(r.ids[id], id) }
	return r
}

func (r *revival) add(was store.Life, e store.Entity) {
	r.lives[was], r.ids[was.ID()] = e.Life(), e.ID()
}

func (r *revival) now(was store.Life) store.Life { return cmp.Or(r.lives[was], was) }

// rewrite replaces the old IDs in a settable value, if there is one.
func (r *revival) rewrite(v reflect.Value) {
	if v.IsValid() {
		r.Rewrite(v)
	}
}

// rewriteWorld replaces the old IDs in all components, pairs and kept state.
func (ed *editor) rewriteWorld(back *revival) {
	holders := slices.DeleteFunc(field.Types(ed.store), func(t reflect.Type) bool { return !refs.MayHold(t) })
	for e := range field.Having(ed.store, holders...) {
		for _, c := range e.Columns() {
			back.Rewrite(e.Value(c))
		}
	}
	if slices.ContainsFunc(ed.store.Relations(), refs.MayHold) {
		for _, p := range ed.store.Pairs(ed.store.Entities()) {
			back.Rewrite(p.Value)
		}
	}
	for _, kept := range bridge.Of(ed.world).Kept().Entries() {
		if kept.Gather == nil { // or else the variable is only a copy
			back.Rewrite(kept.Value)
		}
	}
}
