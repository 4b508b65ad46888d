package world

import (
	"cmp"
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

// Loading reports whether a save is being loaded. The world enters the save's scenes
// then, unless it is in them already, and throws away what they spawn. A scene's
// Enter that needs entities from an earlier scene should skip that part.
func (w *World) Loading() bool { return w.loading }

// host is the side of a world that package bridge describes.
type host struct{ *World }

// door keeps the embedded field of World unexported.
type door = bridge.Door

func (h host) Store() *store.Store { return h.store }

func (h host) EventsFor(owner *scope.Scope) *eventbus.Bus { return h.eventsOf(owner) }

func (h host) Post(fn func()) { h.hub.View(h.rt.Root).PostFunc(fn) }

func (h host) Keep(name string, state any, opts ...entity.RegisterOption) error {
	value := reflect.ValueOf(state).Elem()
	entry := &registry.Entry{Name: name, Type: value.Type(), Value: value}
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

func (h host) AtRest(fn func() error) error { return h.wait(&h.deferredLast, fn) }

func (h host) State() bridge.State {
	state := bridge.State{Clock: h.clock, Scenes: h.SceneStack()}
	state.Random, _ = h.source.MarshalBinary() // it cannot fail
	for _, m := range h.systems.added {
		if state.Systems = append(state.Systems, m.Name); m.disabled {
			state.Disabled = append(state.Disabled, m.Name)
		}
	}
	return state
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

func (h host) Replace(state bridge.State, fill func()) error {
	h.loading = true
	defer func() { h.loading = false }()
	h.store.Empty(store.Loaded)
	err := h.restack(state.Scenes)
	h.store.Empty(store.Loaded)
	h.reorder(state.Systems)
	for _, m := range h.systems.added {
		if slices.Contains(state.Systems, m.Name) {
			m.disabled = slices.Contains(state.Disabled, m.Name)
		}
	}
	// The hooks see the saved clock and random source, but cannot move them on.
	setClock := func() {
		h.clock = state.Clock
		_ = h.source.UnmarshalBinary(state.Random) // Check has tried it
	}
	setClock()
	fill()
	setClock()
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

// reorder makes it as if the systems had been added in the order of names, and any
// others after those.
func (h host) reorder(names []string) {
	place := func(m *member) uint { return uint(slices.Index(names, m.Name)) }
	members := slices.Clone(h.systems.added)
	slices.SortStableFunc(members, func(a, b *member) int { return cmp.Compare(place(a), place(b)) })
	ranks := map[uint64]uint64{}
	for i, m := range members {
		ranks[m.rank] = h.systems.added[i].rank
	}
	for _, m := range members {
		m.rank = ranks[m.rank]
	}
	h.store.Rerank(ranks)
	_ = h.systems.arrange(members) // the order of adding cannot make a cycle
}
