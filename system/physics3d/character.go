package physics3d

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
)

// Character is the component for something that walks. Put it beside a [Capsule] or [Sphere] collider, and
// set its Velocity: each fixed step adds gravity, and moves the entity's Transform as far as other colliders
// let it. Up is +Y. The entity is given a Transform and a [transform.Interpolated] if it lacks them.
//
// It slides along walls, follows the ground up and down stairs and slopes, moves and turns with what it stands
// on, and is pushed aside by colliders that move into it. It pushes nothing.
type Character struct {
	// Velocity is how it wants to move, relative to the ground. X and Z are the game's: a wall does not
	// change them, and a slope does not slow them. Set Y above 0 to jump; landing and a ceiling set it to 0.
	Velocity mgl64.Vec3
	// StepHeight is the tallest step that it walks up or down, in the world's units. Default 0.3; below 0, none.
	StepHeight float64
	// MaxSlope is the steepest slope that it stands on, in radians up to 1.5. Default π/4.
	MaxSlope float64
	// NoGravity keeps it from falling.
	NoGravity bool

	// Grounded says that the last step left it standing. It and the fields below are the plugin's to set.
	Grounded bool
	// Ground is the entity that it stands on, and GroundNormal the unit vector out of that. In the air both are zero.
	Ground       entity.ID
	GroundNormal mgl64.Vec3
	// Moved is the velocity that it really had, apart from being carried or pushed. It suits a walking animation.
	Moved mgl64.Vec3
	// Carried is the velocity that the ground gave it. It keeps that in the air, until it lands or is put elsewhere.
	Carried mgl64.Vec3
	// Foothold is how the next step tells what the ground has done since.
	Foothold Foothold
}

const (
	defaultStepHeight = 0.3
	defaultMaxSlope   = math.Pi / 4
	steepestMaxSlope  = 1.5
)

func (c *Character) check() error {
	if !(c.MaxSlope >= 0 && c.MaxSlope <= steepestMaxSlope) {
		return fmt.Errorf("MaxSlope is %v; it must be from 0 to %v, in radians", c.MaxSlope, steepestMaxSlope)
	}
	return cmp.Or(checkVector("Velocity", c.Velocity), checkVector("Carried", c.Carried), within("StepHeight", c.StepHeight, -huge))
}
