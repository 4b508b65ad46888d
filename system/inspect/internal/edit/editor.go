// Package edit has the routes that show an entity, change it, undo that, and copy it out as a scene file.
package edit

import (
	"errors"
	"net/http"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// New returns the routes. Each write to the world is made by change, inside a call of around.
func New(w *world.World, around func(change func())) serve.Feature {
	ed := &editor{world: w, store: bridge.Of(w).Store(), around: around}
	return serve.Feature{Routes: []serve.Route{
		{Pattern: "GET /api/entities/{id}", Handle: ed.of(ed.show)},
		{Pattern: "GET /api/entities/{id}/field", Handle: ed.of(ed.showField)},
		{Pattern: "POST /api/entities/{id}/field", Handle: ed.of(ed.writeField)},
		{Pattern: "POST /api/entities/{id}", Handle: ed.of(ed.change)},
		{Pattern: "POST /api/entities", Handle: ed.spawn},
		{Pattern: "POST /api/entities/{id}/clone", Handle: ed.of(ed.clone)},
		{Pattern: "POST /api/entities/{id}/destroy", Handle: ed.of(ed.destroy)},
		{Pattern: "GET /api/undo", Handle: ed.listSteps},
		{Pattern: "POST /api/undo", Handle: ed.undo},
		{Pattern: "POST /api/redo", Handle: ed.redo},
		{Pattern: "GET /api/scene", Handle: ed.scene},
	}}
}

type editor struct {
	world        *world.World
	store        *store.Store
	around       func(change func())
	done, undone []*step // the newest last
}

// of returns a handler for the entity in the path.
func (ed *editor) of(handle func(*serve.Request, store.Entity) (any, error)) func(*serve.Request) (any, error) {
	return func(r *serve.Request) (any, error) {
		e, err := field.Entity(ed.store, r.Path("id"))
		if err != nil {
			return nil, serve.Errorf(http.StatusNotFound, "%v", err)
		}
		return handle(r, e)
	}
}

func conflict(format string, args ...any) error {
	return serve.Errorf(http.StatusConflict, format, args...)
}

// blame returns err as the refusal of a member of the request, or of the path that it has.
func blame(member string, err error) error {
	if err == nil {
		return nil
	}
	if at, hasPath := errors.AsType[*field.Error](err); hasPath {
		member, err = at.Path, at.Err
	}
	return serve.FieldErrorf(member, "%v", err)
}

// called returns e's name, or else its ID.
func called(e store.Entity) string {
	if e.Name() == "" {
		return store.FormatID(e.ID())
	}
	return field.Short(e.Name())
}

// staticAbove returns the nearest of e and its ancestors whose Static counts, or the zero Entity.
func staticAbove(e store.Entity) store.Entity {
	for e.Alive() && (!e.Active() || !entity.Has[transform.Static](entity.Entity(e))) {
		e = e.Parent()
	}
	return e
}

// reveal has an edit of e show, though it is static. As one change, it sets off no hook.
func (ed *editor) reveal(e store.Entity) {
	if marked := entity.Entity(staticAbove(e)); marked.Alive() {
		ed.store.Batch(func() {
			entity.Remove[transform.Static](marked)
			entity.Add(marked, transform.Static{})
		})
	}
}
