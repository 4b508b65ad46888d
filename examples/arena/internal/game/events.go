package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
)

// The events of a game. A blow runs through three of them: whatever strikes emits
// Hit, what gets through the armour is Damaged, and the last of the health is Died.
var (
	Hit       = eventbus.NewTopic[Blow]("arena.hit")
	Damaged   = eventbus.NewTopic[Blow]("arena.damaged")
	Died      = eventbus.NewTopic[Death]("arena.died")
	Collected = eventbus.NewTopic[Collection]("arena.collected")
	// WaveStarted carries the number of the wave, from 1.
	WaveStarted = eventbus.NewTopic[int]("arena.wave")
	// Fired carries whose weapon has fired, and Dashed who has begun a dash.
	Fired  = eventbus.NewTopic[entity.ID]("arena.fired")
	Dashed = eventbus.NewTopic[entity.ID]("arena.dashed")
	// Rewound carries the seconds that the player has undone, once the key is let go.
	Rewound = eventbus.NewTopic[float64]("arena.rewound")
)

// Blow is the payload of [Hit] and [Damaged].
type Blow struct {
	Target entity.ID
	Amount float64
}

// Death is the payload of [Died]. The victim is destroyed once the listeners have run.
type Death struct {
	Victim entity.ID
	At     mgl64.Vec3
	// Player is set if the victim is the player, and Enemy if it is not.
	Player bool
	Enemy  Enemy
}

// Collection is the payload of [Collected].
type Collection struct {
	By   entity.ID
	Kind PickupKind
}
