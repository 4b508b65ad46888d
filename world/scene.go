package world

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Scene is one state of a game, such as a title screen or a level: a list of
// systems, and the entities that it spawns.
//
// An entity belongs to the scene whose function, system or listener spawned it. If
// other code did, it belongs to the scene on top at the time, if there is one.
// Leaving a scene ends its aspects and systems, calls Leave, and destroys its
// entities, except [Persistent] ones, with the cause [entity.Teardown]. What their
// hooks and listeners spawn then, such as loot, goes with them.
type Scene struct {
	// Name identifies the scene.
	Name string
	// Enter, if set, runs first. It spawns entities and provides services.
	Enter func(w *World) error
	// Systems, if set, returns new systems for each entering. The aspects among
	// them start first, and then the rest, in the order given.
	Systems func() []System
	// Leave, if set, runs after the scene's systems have ended, while its entities
	// and services are still there.
	Leave func(w *World)
	// Overlay lets the scenes below go on while this one is pushed over them. By
	// default their systems rest, as in a pause, unless they are [Unpausable].
	// Systems outside any scene run on either way; Pauses stops those.
	Overlay bool
	// Pauses has the world paused while the scene is on the stack: the clock stops, and so
	// do plugins. Its own systems go on, as do those of scenes above it and [Unpausable] ones.
	Pauses bool
	// Unsaved leaves the scene out of saves, with its entities and what it keeps, as if
	// it had been left. A game that is saved from such a menu loads into play.
	Unsaved bool
}

// liveScene is a scene on the stack.
type liveScene struct {
	Scene
	scope   *scope.Scope
	covered bool
	leaving bool
	names   []string // of its entities at its first snapshot; nil until that
}

const maxScenes = 1000 // on the stack at once

// AddScene makes scenes known by their names. It enters none of them. If a name is
// empty or taken, none is added.
func (w *World) AddScene(scenes ...Scene) error {
	before := len(w.sceneNames)
	for _, sc := range scenes {
		if err := w.addScene(sc); err != nil {
			w.forgetScenes(before)
			return err
		}
	}
	return nil
}

func (w *World) addScene(sc Scene) error {
	if sc.Name == "" {
		return errors.New("world: a scene has no Name")
	}
	if _, taken := w.scenes[sc.Name]; taken {
		return fmt.Errorf("world: adding scene %q: one of that name is %w", sc.Name, ErrDuplicate)
	}
	w.scenes[sc.Name], w.sceneNames = sc, append(w.sceneNames, sc.Name)
	w.leaveScene = w.leave
	return nil
}

// forgetScenes undoes the adding of all but the first so many scenes.
func (w *World) forgetScenes(kept int) {
	for _, name := range w.sceneNames[kept:] {
		delete(w.scenes, name)
	}
	w.sceneNames = w.sceneNames[:kept]
}

// SwitchScene leaves every scene on the stack, top first, and enters the named one.
// Switching to the current scene restarts it.
//
// Scenes change between frames. Called from a system, hook or listener, it checks
// the name and the change waits for the frame to end; an error then is reported.
// A scene that fails to enter leaves nothing behind.
func (w *World) SwitchScene(name string) error { return w.changeScene(name, true) }

// PushScene enters the named scene over the current one, as a pause menu. It takes
// effect as [World.SwitchScene] does.
func (w *World) PushScene(name string) error { return w.changeScene(name, false) }

// PopScene leaves the scene on top. It takes effect as [World.SwitchScene] does.
func (w *World) PopScene() error {
	if w.loading {
		return nil
	}
	return w.between(func() error {
		if len(w.stack) == 0 {
			return fmt.Errorf("world: PopScene: a scene to leave: %w", ErrNotFound)
		}
		w.leave()
		return nil
	})
}

// Scene returns the name of the scene on top, or "".
func (w *World) Scene() string {
	if len(w.stack) == 0 {
		return ""
	}
	return w.stack[len(w.stack)-1].Name
}

// SceneStack returns the names of the scenes that have been entered, bottom first.
func (w *World) SceneStack() []string {
	var names []string
	for _, live := range w.stack {
		names = append(names, live.Name)
	}
	return names
}

// SceneOf returns the name of the scene that e belongs to, or "" for none. covered reports whether a
// pushed scene has the systems of that scene rest. What belongs to none is covered by one that Pauses.
func (w *World) SceneOf(e entity.Entity) (name string, covered bool) {
	layer := store.Entity(e).Layer()
	covered = layer < w.pausingLayer()
	if layer == 0 || int(layer) > len(w.stack) {
		return "", covered
	}
	live := w.stack[layer-1]
	return live.Name, covered || live.covered
}

func (w *World) findScene(name string) (Scene, error) {
	sc, ok := w.scenes[name]
	if !ok {
		return sc, fmt.Errorf("world: scene %q: %w among %q; add it with AddScene",
			name, ErrNotFound, slices.Sorted(maps.Keys(w.scenes)))
	}
	return sc, nil
}

func (w *World) changeScene(name string, replace bool) error {
	sc, err := w.findScene(name)
	if err != nil || w.loading { // the save has the stack that this once led to
		return err
	}
	return w.between(func() error {
		for replace && len(w.stack) > 0 {
			w.leave()
		}
		return w.enter(sc)
	})
}

func (w *World) enter(sc Scene) error {
	if len(w.stack) == maxScenes {
		return fmt.Errorf("world: entering scene %q: %d scenes are pushed already", sc.Name, maxScenes)
	}
	live := &liveScene{Scene: sc, scope: w.rt.Root.Child("scene " + sc.Name)}
	live.scope.Layer = uint16(len(w.stack) + 1)
	w.setStack(append(w.stack, live))
	if err := w.rt.SetUp(live.scope, "Enter", func() error { return w.populate(sc) }); err != nil {
		w.dismantle(live, nil)
		return fmt.Errorf("world: entering scene %q: %w", sc.Name, err)
	}
	SceneEntered.Emit(w.events, sc.Name)
	return nil
}

func (w *World) populate(sc Scene) error {
	if sc.Enter != nil {
		if err := sc.Enter(w); err != nil {
			return err
		}
	}
	if sc.Systems == nil {
		return nil
	}
	systems := sc.Systems()
	for _, aspects := range [...]bool{true, false} {
		for _, sys := range systems {
			if (sys != nil && binding.Of(sys).Aspect != nil) != aspects {
				continue
			}
			if err := w.AddSystem(sys); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *World) leave() {
	live := w.stack[len(w.stack)-1]
	w.dismantle(live, live.Leave)
	SceneLeft.Emit(w.events, live.Name)
}

func (w *World) dismantle(live *liveScene, leave func(*World)) {
	live.leaving = true
	w.endSystems(func(m *member) bool { return m.scene == live })
	if leave != nil {
		w.rt.Guard(live.scope, "Leave", func() { leave(w) })
	}
	w.tearDown(live)
	live.scope.Close()
	// What the hooks of that spawned is the scene's too. It goes with the scene off
	// the stack, so that a hook which always spawns cannot keep this going.
	w.setStack(w.stack[:len(w.stack)-1])
	w.tearDown(live)
}

// tearDown destroys the entities of a scene, unless a snapshot is about to say which live.
func (w *World) tearDown(live *liveScene) {
	if !w.rewinding {
		w.store.DestroyEach(w.ownedBy(live.scope.Layer), store.Teardown)
	}
}

func (w *World) setStack(stack []*liveScene) {
	w.stack = stack
	w.systems.edits++
	w.store.SetTopLayer(uint16(len(stack)))
	covered := false
	for _, live := range slices.Backward(stack) {
		live.covered, covered = covered, covered || !live.Overlay
	}
}

// sceneOfCaller returns the scene whose code is running, if any.
func (w *World) sceneOfCaller() *liveScene { return w.sceneOf(w.rt.Current) }

func (w *World) sceneOf(owner *scope.Scope) *liveScene {
	if layer := int(owner.Layer); layer > 0 && layer <= len(w.stack) {
		return w.stack[layer-1]
	}
	return nil
}
