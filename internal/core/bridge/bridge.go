// Package bridge is the one way into a world for the packages that are part of its
// machinery: system and those below world. Plugins use the exported API.
//
//	known := bridge.Of(w).Store().Components()
package bridge

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/core/clock"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
)

// World is met only by a type that embeds a [Door]: *world.World, which this package
// cannot import.
type World interface{ inside() *Door }

// Door leads to a world's inside. It promotes no exported name to the world.
type Door struct {
	host     Host
	maker    RewinderMaker
	rewinder Rewinder // nil until it is asked for
}

// DoorTo returns the door that leads to host.
func DoorTo(host Host, maker RewinderMaker) Door { return Door{host: host, maker: maker} }

func (d *Door) inside() *Door { return d }

// Of returns the inside of a world.
func Of(w World) Host { return w.inside().host }

// Host is a world, seen from inside.
type Host interface {
	// Store returns the world's entities.
	Store() *store.Store
	// EventsFor returns the world's bus, such that its subscriptions end with owner.
	EventsFor(owner *scope.Scope) *eventbus.Bus
	// Track is world.World.Track for a set that ends with owner.
	Track(q entity.Query, owner *scope.Scope) *entity.Set
	// Post has fn run among the next frame's posted events. It is safe from any goroutine.
	Post(fn func())
	// AfterUpdate has fn run as each Update returns, like code between two frames, in place of
	// any earlier one. It may be nil. A panic in fn is reported.
	AfterUpdate(fn func())

	// AtRest runs fn now if the world is at rest. Otherwise fn waits for the end of
	// the frame and for the changes of scene, and its error is reported.
	AtRest(fn func() error) error
	// Keep adds the variable that state points at to saves, until the owner of the
	// running code ends.
	Keep(name string, state any, opts ...entity.RegisterOption) error
	// Kept returns what Keep has added.
	Kept() *registry.Table

	// Steered reports whether code outside the frames has simulated one or restored a snapshot, for good.
	Steered() bool

	// Resting returns why the update phases of that system did not run in the last frame, though
	// it may be enabled: "paused" or "covered". Otherwise it returns "".
	Resting(system string) string

	// IsSaved reports whether saves hold an entry of Kept.
	IsSaved(kept *registry.Entry) bool
	// State and Entities describe a world at rest, without what is left out of saves.
	State() State
	Entities() (store.Snapshot, []store.ColumnState)
	// Check fails if Replace cannot take state. It also reports whether the scenes
	// on the stack would stay as they are.
	Check(state State) (sameScenes bool, err error)
	// Replace empties the world, gives it the state, and calls fill for the entities. It
	// calls keep, which sets the kept variables, before and after that. It goes on to the
	// end even if a scene fails to enter.
	Replace(state State, keep, fill func()) error
}

// State is a world without its entities.
type State struct {
	Clock        clock.Clock
	Random       []byte
	Scenes       []string // bottom first
	Systems      []string // in the order added
	Disabled     []string
	Reconfigured []Reconfigured
}

// Reconfigured is the settings of a system that may no longer have those it was added with.
type Reconfigured struct {
	Name, AddedAs           string
	Priority                int
	After, Before           []string
	AfterTypes, BeforeTypes []string
	Unpausable              bool
}
