// Package tree has the routes that find entities: a window of the hierarchy, and a search.
package tree

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

// New returns the routes.
func New(w *world.World) serve.Feature {
	f := &finder{store: bridge.Of(w).Store()}
	return serve.Feature{Routes: []serve.Route{
		{Pattern: "GET /api/tree", Handle: f.tree},
		{Pattern: "GET /api/search", Handle: f.search},
		{Pattern: "GET /api/components", Handle: f.vocabulary},
	}}
}

type finder struct {
	store *store.Store

	// The rest is that of the present request.
	outline       *store.Outline
	kinds, demand map[*store.Column]int // for labels
}

// page is a window of a list of entities.
type page struct {
	Total    int      `json:"total"`
	Offset   int      `json:"offset"`
	Entities int      `json:"entities"`
	Index    *int     `json:"index,omitempty"`
	Opened   []string `json:"opened,omitempty"`
	Hint     string   `json:"hint,omitempty"`
	Rows     []row    `json:"rows"`

	limit int
}

// maxRevealed is the deepest that an entity may lie to be revealed.
const maxRevealed = 1000

func (f *finder) newPage(r *serve.Request) (*page, error) {
	offset, badOffset := r.Int("offset", 0, 0, math.MaxInt32)
	limit, badLimit := r.Int("limit", 100, 0, 500)
	f.outline, f.kinds, f.demand = f.store.Outline(), f.store.Kinds(), f.store.Demand()
	return &page{Offset: offset, Entities: f.store.Len(), Rows: []row{}, limit: limit}, cmp.Or(badOffset, badLimit)
}

func (p *page) full() bool { return len(p.Rows) >= p.limit }

// named returns the entity that a parameter names, or the zero Entity if there is no such parameter.
func (f *finder) named(r *serve.Request, parameter string) (store.Entity, error) {
	text := r.Query.Get(parameter)
	if text == "" {
		return store.Entity{}, nil
	}
	e, err := field.Entity(f.store, text)
	if err != nil {
		return e, &serve.Error{Status: http.StatusNotFound, Message: err.Error(), Field: parameter}
	}
	return e, nil
}

func (f *finder) tree(r *serve.Request) (any, error) {
	p, badPage := f.newPage(r)
	top, badParent := f.named(r, "parent")
	revealed, badReveal := f.named(r, "reveal")
	if err := cmp.Or(badPage, badParent, badReveal); err != nil {
		return nil, err
	}
	open := map[store.Entity]bool{}
	for text := range strings.SplitSeq(r.Query.Get("open"), ",") {
		e := f.store.Find(text)
		if id, isID := field.ParseID(text); isID {
			e = f.store.Lookup(id)
		}
		if e.Alive() { // the client may not have heard of a death
			open[e] = true
		}
	}
	for above := revealed.Parent(); revealed.Alive() && above != top; above = above.Parent() {
		if !above.Alive() || len(p.Opened) == maxRevealed {
			return nil, serve.FieldErrorf("reveal", "%v is not within %d levels below the top; give a nearer parent", revealed, maxRevealed)
		}
		open[above], p.Opened = true, append(p.Opened, store.FormatID(above.ID()))
	}
	slices.Reverse(p.Opened)
	root := f.unfold(top, open)
	if p.Total = root.rows; revealed.Alive() {
		index := f.rowOf(root, revealed, len(p.Opened))
		if p.Index = &index; index < p.Offset || index >= p.Offset+p.limit {
			p.Offset = max(0, min(index-p.limit/2, p.Total-p.limit))
		}
	}
	f.fill(p, root, p.Offset, 0)
	return p, nil
}

// branch is an entity whose children show.
type branch struct {
	entity store.Entity
	index  int       // among its siblings
	rows   int       // below it
	open   []*branch // among its children, by index
}

// unfold returns the branch of top. An open entity under a closed one is in none of it.
func (f *finder) unfold(top store.Entity, open map[store.Entity]bool) *branch {
	byParent := map[store.Entity][]store.Entity{}
	for e := range open {
		byParent[e.Parent()] = append(byParent[e.Parent()], e)
	}
	var grow func(e store.Entity) *branch
	grow = func(e store.Entity) *branch {
		b := &branch{entity: e, rows: f.outline.Len(e)}
		for _, child := range byParent[e] {
			below := grow(child)
			below.index = f.outline.Index(child)
			b.open, b.rows = append(b.open, below), b.rows+below.rows
		}
		slices.SortFunc(b.open, func(x, y *branch) int { return x.index - y.index })
		return b
	}
	return grow(top)
}

// rowOf returns the row of e, which is depth branches below b.
func (f *finder) rowOf(b *branch, e store.Entity, depth int) (row int) {
	way := make([]store.Entity, depth+1)
	for i := depth; i >= 0; i-- {
		way[i], e = e, e.Parent()
	}
	for _, next := range way {
		index := f.outline.Index(next)
		row += index
		for _, sibling := range b.open {
			if sibling.index < index {
				row += sibling.rows
			} else if sibling.index == index {
				b = sibling
			}
		}
	}
	return row + depth
}

// fill adds the rows below b, but for the first skip, until the page is full.
func (f *finder) fill(p *page, b *branch, skip, depth int) {
	index, open := 0, b.open
	for len(open) > 0 && skip > open[0].index-index { // the window begins after that one's own row
		below := open[0]
		skip, index, open = skip-(below.index-index+1), below.index+1, open[1:]
		if skip < below.rows {
			f.fill(p, below, skip, depth+1)
		}
		skip = max(0, skip-below.rows)
	}
	for e := range f.outline.From(b.entity, index+skip) {
		if p.full() {
			return
		}
		r := f.row(e)
		r.Depth, r.Open = depth, len(open) > 0 && open[0].entity == e
		if p.Rows = append(p.Rows, r); r.Open {
			f.fill(p, open[0], 0, depth+1)
			open = open[1:]
		}
	}
}
