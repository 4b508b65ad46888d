// Package watch has the routes that ask who changes a field. A write leaves no trace, so each
// watched value is compared with a copy whenever the world passes from one piece of code to another.
package watch

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/pilot"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

const (
	mostWatches    = 16
	defaultSamples = 300
	defaultChanges = 50
)

type watches struct {
	w     *world.World
	store *store.Store
	pilot *pilot.Pilot
	loads func() uint64

	duty   pilot.Duty
	list   []*watch
	lastID int
}

// New returns the routes below /api/watches. Watches end with the pilot's lease.
func New(w *world.World, p *pilot.Pilot) serve.Feature {
	ws := &watches{w: w, store: bridge.Of(w).Store(), pilot: p, loads: bridge.RewinderOf(w).Loads}
	var unfollow func()
	ws.duty = pilot.Duty{
		Start:  func() { unfollow = p.World.Follow(func(ran, _ bridge.Code) { ws.look(ran) }) },
		Stop:   func() { unfollow(); ws.list = nil },
		Begins: ws.begins, Played: ws.played,
	}
	return serve.Feature{Routes: []serve.Route{
		{Pattern: "GET /api/watches", Handle: ws.get},
		{Pattern: "POST /api/watches", Handle: ws.add},
		{Pattern: "PATCH /api/watches/{id}", Handle: ws.set},
		{Pattern: "DELETE /api/watches/{id}", Handle: ws.remove},
	}}
}

// look blames code for what has changed since the last look.
func (ws *watches) look(by bridge.Code) {
	if ws.pilot.World.LookingAhead() {
		return
	}
	for _, wt := range ws.list {
		if leap := wt.leapBy(by); leap != nil { // entities die before the clock is set
			leap.frame = ws.w.Frame()
		}
		from := wt.text
		if !wt.look(ws.store) {
			continue
		}
		wt.note(change{frame: ws.w.Frame(), loads: ws.loads(), by: by, from: from, to: wt.text})
		if byGame := by.Kind != bridge.Tool && !ws.w.Loading() && by.Kind != bridge.Load; wt.pause && byGame {
			who := cmp.Or(wt.name, entity.ID(wt.entity).String())
			ws.pilot.Pause(fmt.Sprintf("%s %s changed in frame %d, by %v", who, wt.ref.Path, ws.w.Frame(), by))
		}
	}
}

func (ws *watches) begins() {
	for _, wt := range ws.list {
		wt.forgetFrom(ws.w.Frame()+1, ws.loads())
	}
}

func (ws *watches) played() {
	for _, wt := range ws.list {
		wt.sample(ws.store, ws.w.Frame(), ws.loads())
	}
}

func (ws *watches) get(r *serve.Request) (any, error) {
	samples, errSamples := r.Int("samples", defaultSamples, 0, mostSamples)
	changes, errChanges := r.Int("changes", defaultChanges, 0, mostChanges)
	if err := cmp.Or(errSamples, errChanges); err != nil {
		return nil, err
	}
	if len(ws.list) > 0 {
		ws.pilot.Visit()
		ws.look(ws.pilot.World.Running())
	}
	all := make([]report, len(ws.list))
	for i, wt := range ws.list {
		all[i] = wt.report(ws.store, samples, changes)
	}
	return map[string][]report{"watches": all}, nil
}

func (ws *watches) add(r *serve.Request) (any, error) {
	var ask struct {
		Entity string `json:"entity"`
		Path   string `json:"path"`
		Pause  bool   `json:"pause"`
	}
	if err := r.Decode(&ask); err != nil {
		return nil, err
	}
	e, err := field.Entity(ws.store, ask.Entity)
	if err != nil {
		return nil, &serve.Error{Status: http.StatusNotFound, Message: err.Error(), Field: "entity"}
	}
	ref, err := field.Find(ws.store, e, ask.Path)
	if err != nil {
		return nil, serve.FieldErrorf("path", "%v", err)
	}
	i := slices.IndexFunc(ws.list, func(wt *watch) bool { return wt.entity == e.ID() && wt.ref.Path == ref.Path })
	if i < 0 {
		if i = len(ws.list); i == mostWatches {
			return nil, serve.Errorf(http.StatusConflict, "there are %d watches already; remove one", mostWatches)
		}
		ws.lastID++
		wt := &watch{id: ws.lastID, value: value{entity: e.ID(), ref: ref}}
		wt.samples.Size, wt.changes.Size = mostSamples, mostChanges
		wt.look(ws.store)
		wt.sample(ws.store, ws.w.Frame(), ws.loads())
		ws.list = append(ws.list, wt)
	}
	ws.pilot.Keep(&ws.duty)
	ws.list[i].pause = ask.Pause
	return ws.list[i].report(ws.store, defaultSamples, defaultChanges), nil
}

func (ws *watches) find(r *serve.Request) (int, error) {
	i := slices.IndexFunc(ws.list, func(wt *watch) bool { return strconv.Itoa(wt.id) == r.Path("id") })
	if i < 0 {
		return 0, serve.Errorf(http.StatusNotFound, "there is no watch %q", r.Path("id"))
	}
	return i, nil
}

func (ws *watches) set(r *serve.Request) (any, error) {
	i, err := ws.find(r)
	if err != nil {
		return nil, err
	}
	ask := struct {
		Pause bool `json:"pause"`
	}{ws.list[i].pause}
	if err := r.Decode(&ask); err != nil {
		return nil, err
	}
	ws.pilot.Visit()
	ws.list[i].pause = ask.Pause
	return ws.list[i].report(ws.store, defaultSamples, defaultChanges), nil
}

func (ws *watches) remove(r *serve.Request) (any, error) {
	i, err := ws.find(r)
	if err != nil {
		return nil, err
	}
	if ws.list = slices.Delete(ws.list, i, i+1); len(ws.list) == 0 {
		ws.pilot.Drop(&ws.duty)
	}
	return struct{}{}, nil
}
