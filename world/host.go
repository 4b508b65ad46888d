package world

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Loading reports whether a save is being loaded, or a snapshot restored. The world enters
// its scenes then, unless it is in them already, and throws away what they spawn. A scene's
// Enter that needs entities from an earlier scene should skip that part.
func (w *World) Loading() bool { return w.loading }

// host is the side of a world that package bridge describes.
type host struct{ *World }

// door keeps the embedded field of World unexported.
type door = bridge.Door

func (h host) Store() *store.Store { return h.store }

func (h host) EventsFor(owner *scope.Scope) *eventbus.Bus { return h.eventsOf(owner) }

func (h host) Post(fn func()) { h.hub.View(h.rt.Root).PostFunc(fn) }

func (h host) AfterUpdate(fn func()) { h.afterUpdate = fn }

func (h host) Keep(name string, state any, opts ...entity.RegisterOption) error {
	value := reflect.ValueOf(state).Elem()
	entry := &registry.Entry{Name: name, Type: value.Type(), Value: value, Layer: h.rt.Owner().Layer}
	for _, opt := range opts {
		opt(entry)
	}
	if err := h.kept.Add(entry); err != nil {
		return err
	}
	h.rt.Owner().Defer(func() { h.kept.Remove(entry) })
	return nil
}

func (h host) Kept() *registry.Table { return &h.kept }

func (h host) AtRest(fn func() error) error {
	if h.lookingAhead && h.busy() { // what asks for it will be undone
		return nil
	}
	return h.wait(&h.deferredLast, fn)
}

func (h host) Track(q entity.Query, owner *scope.Scope) *entity.Set { return h.track(q, owner) }

func (h host) Steered() bool { return h.steered }

func (h host) Resting(system string) string {
	switch m := h.systems.byName[system]; {
	case m == nil || !m.rests(h.pause):
		return ""
	case m.scene != nil && m.scene.covered:
		return "covered"
	default:
		return "paused"
	}
}

func (h host) IsSaved(kept *registry.Entry) bool {
	return !kept.Transient && !kept.NotSaved && !h.isUnsaved(kept.Layer)
}

func (h host) State() bridge.State {
	h.epoch++
	state := bridge.State{Clock: h.clock}
	state.Random, _ = h.source.MarshalBinary() // it cannot fail
	for _, live := range h.stack {
		if !live.Unsaved {
			state.Scenes = append(state.Scenes, live.Name)
		}
	}
	for m := range h.systems.all {
		if h.isUnsaved(m.scope.Layer) {
			continue
		}
		if state.Systems = append(state.Systems, m.Name); m.disabled {
			state.Disabled = append(state.Disabled, m.Name)
		}
		if m.first != nil {
			state.Reconfigured = append(state.Reconfigured, h.describe(m))
		}
	}
	return state
}

func (h host) Entities() (store.Snapshot, []store.ColumnState) {
	snap, columns := h.store.Snapshot(h.unsavedEntities())
	layers := h.savedLayers()
	for i := range snap.Entities {
		e := &snap.Entities[i]
		e.Scene = layers[min(int(e.Scene), len(layers)-1)]
	}
	return snap, columns
}

func (h host) Check(state bridge.State) (sameScenes bool, err error) {
	c := state.Clock
	finite := func(v float64) bool { return v >= 0 && !math.IsInf(v, 0) }
	withinStep := func(v float64) bool { return math.Abs(v) <= 2*c.Step && v > -c.Step/1e6 }
	if !finite(c.Step) || c.Step == 0 || !finite(c.Scale) || !finite(c.Elapsed) || !withinStep(c.Pending) || !withinStep(c.PendingPaused) {
		return false, errors.New("its clock is impossible")
	}
	if err := new(rand.PCG).UnmarshalBinary(state.Random); err != nil {
		return false, fmt.Errorf("its random source: %w", err)
	}
	if len(state.Scenes) > maxScenes {
		return false, fmt.Errorf("it has %d scenes on the stack", len(state.Scenes))
	}
	for _, name := range state.Scenes {
		if _, err := h.findScene(name); err != nil {
			return false, err
		}
	}
	return slices.Equal(state.Scenes, h.SceneStack()), nil
}

func (h host) Replace(state bridge.State, keep, fill func()) error {
	if h.trace != nil {
		defer h.trace.enter(bridge.Code{Doing: "a load", Kind: bridge.Load})()
	}
	h.epoch++
	h.loads++
	h.loading, h.stillNext = true, false
	defer func() { h.loading = false }()
	h.store.Empty(store.Loaded)
	err := h.restack(state.Scenes)
	h.store.Empty(store.Loaded)

	// The hooks see the saved clock and random source, but cannot move them on.
	setClock := func() {
		h.clock = state.Clock
		_ = h.source.UnmarshalBinary(state.Random) // Check has tried it
	}
	setClock()
	keep()
	doubts := h.restoreSystems(state)
	fill()
	keep()
	setClock()
	for _, doubt := range doubts {
		h.Advise("load.systems", "%s", doubt)
	}
	h.hub.DropOwnPosts()
	return err
}

// restack leaves and enters scenes until the stack is names.
func (h host) restack(names []string) (err error) {
	for len(h.stack) > len(names) || !slices.Equal(h.SceneStack(), names[:len(h.stack)]) {
		h.leave()
	}
	// In one batch, no system hears of the entities that the scenes spawn.
	h.store.Batch(func() {
		for err == nil && len(h.stack) < len(names) {
			err = h.enter(h.scenes[names[len(h.stack)]])
		}
		h.store.DestroyEach(h.store.Entities(), store.Loaded)
	})
	return err
}
