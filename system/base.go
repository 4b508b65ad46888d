package system

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Base makes the struct that embeds it a [world.System]. Embed it by value, and
// override the hooks you need; the defaults do nothing.
//
// The other methods work from OnInitialize on, and panic before the system has
// been added to a world.
type Base struct{ anchor } //nolint:unused // reached through binding.Of

type anchor = binding.Anchor //nolint:unused // keeps the embedded field unexported

func (b *Base) bound() *binding.Binding {
	bd := binding.Of(b)
	if bd.World == nil {
		panic("system: this system is in no world yet; call World.AddSystem first, and do set-up in OnInitialize")
	}
	return bd
}

func (b *Base) store() *store.Store { return bridge.Of(b.bound().World).Store() }

// World returns the world that the system was added to.
func (b *Base) World() *world.World {
	w, _ := b.bound().World.(*world.World)
	return w
}

// Entities returns the live set of the system's Query.
func (b *Base) Entities() *entity.Set {
	bd := b.bound()
	if bd.OnEntities != nil {
		bd.OnEntities()
	}
	return bd.Entities
}

// Renderer returns the world's renderer, which is never nil.
func (b *Base) Renderer() renderer.RendererAdapter { return b.World().Renderer() }

// Input returns the state of the world's keyboard, mouse, gamepads and touch screen.
func (b *Base) Input() *world.Input { return b.World().Input() }

// Events returns the world's bus. What is subscribed through it ends with the system.
func (b *Base) Events() *eventbus.Bus { return b.bound().Events }

// Cause returns why OnEntityAdded or OnEntityRemoved is running. Drop loot only on
// [entity.Destroyed].
func (b *Base) Cause() entity.Cause { return entity.Cause(b.store().Cause()) }

// Track returns a further live set, which ends with the system. Call it once, in
// OnInitialize.
func (b *Base) Track(q entity.Query) *entity.Set {
	return bridge.Of(b.bound().World).Track(q, b.bound().Scope)
}

// Watch is [Base.Track] with hooks, which keep the same promises as OnEntityAdded
// and OnEntityRemoved. Either may be nil.
func (b *Base) Watch(q entity.Query, added, removed func(entity.Entity)) *entity.Set {
	return b.bound().Watch(q, added, removed)
}

// Report is [world.World.Report] with this system as the owner.
func (b *Base) Report(level world.Level, code, format string, args ...any) {
	b.store().CheckSerial("Report")
	b.store().Runtime().Guard(b.bound().Scope, "Report", func() { b.World().Report(level, code, format, args...) })
}

// Query says which entities the system wants. The world asks when the system is
// added or reconfigured. The default is [entity.None].
func (*Base) Query() entity.Query { return entity.None() }

// Options lets a system declare its own name and order. Those given to AddSystem
// are applied after these.
func (*Base) Options() []world.SystemOption { return nil }

// OnInitialize runs once, before any other hook. Subscribe, track and fetch
// services here. An error keeps the system out of the world.
func (*Base) OnInitialize() error { return nil }

// OnReconfigure runs after [world.World.Reconfigure].
func (*Base) OnReconfigure() {}

// OnShutdown runs once, after the last OnEntityRemoved, while the world still works.
func (*Base) OnShutdown() {}

// OnEntityAdded runs when an entity has joined the system's set, with all that it
// was spawned with. Entity hooks never nest: those that this one sets off run after it.
func (*Base) OnEntityAdded(entity.Entity) {}

// OnEntityRemoved runs once for every OnEntityAdded: when the entity has left the
// set, or the system is ending. What is being taken away can still be read.
func (*Base) OnEntityRemoved(entity.Entity) {}

// OnBeforeUpdate runs first in each frame, after input and posted events.
func (*Base) OnBeforeUpdate(dt float64) {}

// OnFixedUpdate runs for each fixed step, from 0 to 64 times a frame, always with
// the same dt.
func (*Base) OnFixedUpdate(dt float64) {}

// OnUpdate runs once a frame, with the seconds of game time since the last.
func (*Base) OnUpdate(dt float64) {}

// OnAfterUpdate runs once a frame, after every OnUpdate.
func (*Base) OnAfterUpdate(dt float64) {}

// OnRender runs once a frame before drawing, also in a pause. alpha is how far the
// frame lies between the last fixed step and the next, from 0 to 1.
func (*Base) OnRender(alpha float64) {}
