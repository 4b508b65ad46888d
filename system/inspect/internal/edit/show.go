package edit

import (
	"cmp"
	"math"
	"slices"

	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
)

// details is all of an entity.
type details struct {
	field.Link
	Active     bool         `json:"active"`
	Tags       []string     `json:"tags"`
	MoreTags   int          `json:"moreTags,omitempty"`
	Scene      string       `json:"scene,omitempty"`
	Static     bool         `json:"static,omitempty"`
	Children   int          `json:"children"`
	Ancestors  []field.Link `json:"ancestors"`
	Components []field.Node `json:"components"`
	Relations  []pair       `json:"relations"`
	Sources    []pair       `json:"sources"`
	MorePairs  int          `json:"morePairs,omitempty"`
	labels
}

type pair struct {
	Relation string      `json:"relation"`
	Source   *field.Link `json:"source,omitempty"`
	Target   *field.Link `json:"target,omitempty"`
	Node     *field.Node `json:"node,omitempty"`
}

const (
	maxAncestors = 200 // the nearest
	maxTags      = 200
	maxPairs     = 50 // on each side
)

func (ed *editor) show(_ *serve.Request, e store.Entity) (any, error) {
	d := details{
		Link: field.LinkTo(e), Active: e.Active(), Scene: ed.sceneAt(e.Layer()), Static: staticAbove(e).Alive(), labels: ed.labels(),
		Children: ed.store.Outline().Len(e), Tags: []string{}, Ancestors: []field.Link{}, Components: []field.Node{}, Relations: []pair{}, Sources: []pair{},
	}
	tags := e.Tags()
	for _, tag := range tags[:min(len(tags), maxTags)] {
		d.Tags = append(d.Tags, field.Short(tag))
	}
	d.MoreTags = len(tags) - len(d.Tags)
	for above := e.Parent(); above.Alive() && len(d.Ancestors) < maxAncestors; above = above.Parent() {
		d.Ancestors = append(d.Ancestors, field.LinkTo(above))
	}
	slices.Reverse(d.Ancestors)
	for _, c := range e.Columns() {
		d.Components = append(d.Components, field.Component(ed.store, e.Value(c)))
	}
	slices.SortFunc(d.Components, byName)
	targets, allTargets := e.PairsOf(store.AsSource, maxPairs)
	for _, p := range targets {
		node := field.Pair(ed.store, p)
		d.Relations = append(d.Relations, pair{Relation: node.Name, Target: new(field.LinkTo(p.Target)), Node: &node})
	}
	sources, allSources := e.PairsOf(store.AsTarget, maxPairs)
	for _, p := range sources {
		d.Sources = append(d.Sources, pair{Relation: field.NameOf(ed.store, p.Value.Type()), Source: new(field.LinkTo(p.Source))})
	}
	d.MorePairs = allTargets - len(targets) + allSources - len(sources)
	return d, nil
}

// byName puts the transform first, where an editor has it.
func byName(a, b field.Node) int {
	key := func(n field.Node) string {
		if n.Type == "transform.Transform" {
			return ""
		}
		return field.Bare(n.Name)
	}
	return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(a.Name, b.Name))
}

// sceneAt returns the name of the scene on that layer, or "".
func (ed *editor) sceneAt(layer uint16) string {
	if stack := ed.world.SceneStack(); layer > 0 && int(layer) <= len(stack) {
		return stack[layer-1]
	}
	return ""
}

func (ed *editor) showField(r *serve.Request, e store.Entity) (any, error) {
	offset, err := r.Int("offset", 0, 0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	ref, err := ed.find(e, r.Query.Get("path"))
	if err != nil {
		return nil, err
	}
	return ref.Show(e, offset), nil
}

func (ed *editor) find(e store.Entity, path string) (*field.Ref, error) {
	if path == "" {
		return nil, serve.FieldErrorf("path", `give a path, such as "Transform.Position"`)
	}
	ref, err := field.Find(ed.store, e, path)
	return ref, blame("path", err)
}
