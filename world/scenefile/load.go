package scenefile

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// Result is what a file gave.
type Result struct {
	// Name is the file's "name", or "".
	Name string
	// Entities are all that the load spawned, in the order of the file. The one for
	// "clearColor", if any, is the last.
	Entities []entity.Entity
	// Prefabs are the file's prefabs by name, ready for [world.World.Spawn]. Their
	// references point at this load's entities.
	Prefabs map[string]*entity.Prefab
	// Extra has the top-level keys that Load does not use, such as "config", as
	// standard JSON.
	Extra map[string]json.RawMessage
	// Warnings name all that the file holds and the world did not get, in the order
	// of the file.
	Warnings []*Error

	names spelling.Index[int]
}

// Find returns the entity that the file calls name, whatever the prefix, or the zero
// Entity.
func (r *Result) Find(name string) entity.Entity {
	if i, ok := r.names.Exact(name); ok && i < len(r.Entities) {
		return r.Entities[i]
	}
	return entity.Entity{}
}

// Load adds the entities of a scene file to w, as one change: hooks see them all, with
// their names, parents and references. On an error the world is unchanged, no hook has
// run and the result is nil. Each error is an [Error].
//
// Call it on the world's goroutine, wherever [world.World.Spawn] may be called. In a
// scene's Enter, the entities belong to that scene, and each warning also goes to
// log/slog, so that a slip in a level shows even if the result is not read.
func Load(w *world.World, r io.Reader, opts ...Option) (*Result, error) {
	l := &loader{report: report{settings: settingsOf(r, opts)}, store: bridge.Of(w).Store()}
	l.store.CheckSerial("scenefile.Load")
	l.result = &Result{Prefabs: map[string]*entity.Prefab{}, Extra: map[string]json.RawMessage{}}
	l.decoder = jsonvalue.Decoder{Resolve: l.resolve, Fail: l.fail, Warn: l.warn}
	l.plan(r)
	if err := l.err(); err != nil {
		return nil, err
	}
	l.result.Warnings = l.placed(l.warnings)
	l.store.Batch(l.spawn)
	if w.OwnerScene() != "" {
		for _, warning := range l.result.Warnings {
			slog.Warn(warning.Error()) // not reported, since only Strict may make a test fail on it
		}
	}
	return l.result, nil
}

// loader is one call of Load.
type loader struct {
	report
	store   *store.Store
	doc     jsonc.Document
	result  *Result
	decoder jsonvalue.Decoder
	trial   jsonvalue.Decoder // for what an alias names

	entities, prefabs []*record
	prefabNames       spelling.Index[int]
	componentNames    spelling.Index[*registry.Entry]
	entries           []*registry.Entry
	aliases           spelling.Index[*registry.Entry] // those of componentNames that are one
	worldNames        *spelling.Index[int]            // made on first need
	amending          []component                     // the first use of each type that amends
	inherited         int                             // bytes of prefabs that have been copied
}

// plan does all that can fail, and leaves the world alone.
func (l *loader) plan(r io.Reader) {
	err := l.doc.Read(r)
	if l.text = l.doc.Text; err != nil {
		l.failText(err)
		return
	}
	if l.parent != (entity.Entity{}) && (!l.parent.Alive() || !store.Entity(l.parent).In(l.store)) {
		l.fail(nowhere, "", fmt.Errorf("WithParent needs a living entity of this world: %w", entity.ErrDead))
	}
	if l.store.Frozen() {
		l.fail(nowhere, "", fmt.Errorf("nothing can be spawned now: %w", store.ErrEndlessChain))
	}
	l.learnNames()
	l.readFile(&l.doc.Outline)
	for _, rec := range l.prefabs {
		l.build(rec, 0)
	}
	for _, rec := range l.entities {
		l.build(rec, 0)
		rec.body, rec.written = nil, slices.DeleteFunc(rec.written, component.isPlain)
		if len(rec.written) == 0 {
			rec.written = nil
		}
	}
	l.doc = jsonc.Document{}
	l.checkParents()
	l.amend()
}

// resolve looks a name up in the file and then in the world, and only then tries
// another letter case. An entity of the file gives a placeholder.
func (l *loader) resolve(name string) (entity.ID, error) {
	names := &l.result.names
	if i, ok := names.Exact(name); ok {
		return jsonvalue.Placeholder(i), nil
	}
	if e := l.store.Find(name); e.Alive() {
		return entity.ID(e.ID()), nil
	}
	if i, ok := names.Find(name); ok {
		return jsonvalue.Placeholder(i), nil
	}
	if l.worldNames == nil {
		l.worldNames = &spelling.Index[int]{}
		for i, e := range l.store.Entities() {
			if e.Name() != "" {
				l.worldNames.Add(e.Name(), i)
			}
		}
	}
	if fits := l.worldNames.Fits(name); len(fits) == 1 && len(names.Fits(name)) == 0 {
		return entity.ID(l.store.Find(fits[0]).ID()), nil
	}
	return 0, fmt.Errorf("unknown entity %s%s", spelling.Quote(name), l.hint(name, names, l.worldNames))
}

// hint looks for a near name, unless nobody will read it.
func (l *loader) hint(name string, indexes ...*spelling.Index[int]) string {
	if l.full() {
		return ""
	}
	return spelling.Hint(name, indexes...)
}
