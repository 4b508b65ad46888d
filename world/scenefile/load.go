package scenefile

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"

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
	// Entities are all that the load spawned, in the order of the file, each followed by
	// its "children". The one for "clearColor", if any, is the last.
	Entities []entity.Entity
	// Prefabs are the file's prefabs by name, ready for [world.World.Spawn]. Their
	// references point inside each copy, or at this load's entities.
	Prefabs map[string]*entity.Prefab
	// Extra has the top-level keys that Load does not use, such as "config", as
	// standard JSON.
	Extra map[string]json.RawMessage
	// Warnings name all that the file holds and the world did not get, in the order
	// of the file.
	Warnings []*Error

	names    spelling.Index[int]
	named    []entity.Entity // by names
	children map[string]entity.Entity
}

// Find returns the entity that the file calls name, whatever the prefix, or the zero
// Entity. A child goes by its path, as in "Tank/turret".
func (r *Result) Find(name string) entity.Entity {
	if i, ok := r.names.Exact(name); ok {
		return r.named[i]
	}
	return r.children[name]
}

// Load adds the entities of a scene file to w, as one change: hooks see them all, with
// their names, parents, pairs and references. On an error the world is unchanged, no hook has
// run and the result is nil. Each error is an [Error].
//
// Call it on the world's goroutine, wherever [world.World.Spawn] may be called. In a
// scene's Enter, the entities belong to that scene, and each warning also goes to
// log/slog, so that a slip in a level shows even if the result is not read.
func Load(w *world.World, r io.Reader, opts ...Option) (*Result, error) {
	l := &loader{report: report{settings: settingsOf(r, opts)}, store: bridge.Of(w).Store()}
	l.store.CheckSerial("scenefile.Load")
	l.result = &Result{Prefabs: map[string]*entity.Prefab{}, Extra: map[string]json.RawMessage{}}
	l.decoder = jsonvalue.Decoder{Resolve: l.resolve, Fail: l.fail, Warn: l.warn, Lenient: !l.strict}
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
	records           []*record // those and their children, by their placeholders
	spawning          []*record // the entities, each followed by its children
	relating          []*pair   // their pairs, in the order to relate them in
	sourceOrders      []sourceOrder
	ids               []entity.ID // of the records, once they are spawned
	scope             *record     // the entity or prefab whose references are being read
	children          int         // how many have been made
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
	}
	l.doc = jsonc.Document{}
	l.spawning = withChildren(l.entities)
	l.checkParents()
	l.orderPairs()
	l.amend()
}
