package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Body is a moving circle. Its place is the entity's transform.
type Body struct {
	Velocity mgl64.Vec3
	Radius   float64
}

// Obstacle is a fixed circle that stops bodies and shots.
type Obstacle struct{ Radius float64 }

// Health is how much more damage an entity can take.
type Health struct{ Current, Max float64 }

// Armour stops the share Value / (Value + 10) of each hit.
type Armour struct{ Value float64 }

// Grace makes an entity immune until its timer fires.
type Grace struct{ Timer world.Timer }

// Player is the ship that the keys steer.
type Player struct {
	Speed float64
	// Recharge is done when the player can dash.
	Recharge world.Timer
}

// Dash is on the player during a dash, which rams enemies and takes no damage.
type Dash struct{ Timer world.Timer }

// Enemy hunts the player.
type Enemy struct {
	Kind  EnemyKind
	Speed float64
	// Standoff is the distance at which it stops closing in, and circles.
	Standoff float64
	// Damage is what its touch does.
	Damage float64
	// Points is what killing it scores.
	Points int
}

// Weapon fires by itself at the nearest foe in range.
type Weapon struct {
	Reload world.Timer
	// Barrels is how many shots fan out at once.
	Barrels              int
	Damage, Speed, Range float64
}

// Shot hurts the first enemy that it touches or, if Hostile, the player.
type Shot struct {
	Damage  float64
	Hostile bool
}

// Lifetime destroys its entity when its timer fires.
type Lifetime struct{ Timer world.Timer }

// Portal warns of an enemy, and turns into it when its timer fires.
type Portal struct {
	Kind EnemyKind
	// Toughness multiplies the enemy's health, and Haste its speed.
	Toughness, Haste float64
	Timer            world.Timer
}

// Waves is the progress of the attack. A game has one.
type Waves struct {
	Number int
	// Waiting is how many enemies of this wave have yet to get a portal.
	Waiting int
	// Timer runs to the next portal or wave.
	Timer world.Timer
}

// Score is how well this game is going. A game has one.
type Score struct{ Points, Kills, Pickups int }

// Record outlives each game. There is one, from the first game on.
type Record struct{ Games, Best int }

// Tint is the colour of an entity's sparks and shots.
type Tint struct{ Color renderer.Color }

// HealthBar makes a rectangle show its parent's [Health]. Width is that at full health.
type HealthBar struct{ Width float64 }
