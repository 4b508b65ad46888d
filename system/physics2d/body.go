package physics2d

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/enum"
)

// Body is the component that lets an entity move. The zero Body is dynamic, weighs
// 1 kg and is at rest. Its shape is the [Collider] of its entity and those of its
// descendants; with none it touches nothing.
//
// The entity is given a transform.Transform and a transform.Interpolated if it lacks
// them. It may have a parent, but no ancestor with a Body.
type Body struct {
	// Mass is spread evenly over the colliders that are not sensors. Default 1.
	Mass float64
	// Velocity is that of the centre of mass, along the world's axes.
	Velocity mgl64.Vec2
	// AngularVelocity is in radians a second, in the sense of Transform.RotateZ on
	// [XY], and of Transform.RotateY on [XZ].
	AngularVelocity float64
	// Force and Torque act on a dynamic body during the next step, which clears them.
	Force  mgl64.Vec2
	Torque float64
	// Damping slows a dynamic body: its velocities shrink by e^-Damping a second.
	Damping float64

	Kind Kind
	// FixedRotation keeps contacts, impulses and torques from turning it.
	FixedRotation bool
	// NoGravity keeps it from falling.
	NoGravity bool
}

// Kind says what moves a [Body]. Files hold its name.
type Kind uint8

const (
	// Dynamic is moved by gravity, forces and contacts.
	Dynamic Kind = iota
	// Kinematic moves by its velocities alone, and pushes dynamic bodies aside.
	Kinematic
	// Static stays where its Transform puts it.
	Static
)

var kinds = enum.Names[Kind]{"dynamic", "kinematic", "static"}

// String returns the name that files use.
func (k Kind) String() string { return kinds.Name(k) }

// MarshalText writes the name.
func (k Kind) MarshalText() ([]byte, error) { return kinds.Marshal(k) }

// UnmarshalText reads a name, in upper or lower case.
func (k *Kind) UnmarshalText(text []byte) error { return kinds.Unmarshal(k, text) }

func (b *Body) mass() float64 { return cmp.Or(b.Mass, 1) }

func (b *Body) check() error {
	_, err := b.Kind.MarshalText()
	return cmp.Or(err,
		within("Mass", b.mass(), tiny),
		within("Damping", b.Damping, 0),
		within("AngularVelocity", b.AngularVelocity, -huge),
		within("Torque", b.Torque, -huge),
		checkVector("Velocity", b.Velocity),
		checkVector("Force", b.Force))
}

// The range of numbers in which the engine's products can neither overflow nor vanish.
// A single NaN or infinity in its tree of boxes would hide other bodies from each other.
const tiny, huge = 1e-6, 1e12

var errUnstable = errors.New("its speed or position has left the range of ±1e+12, so it is stopped until it is edited")

func sane(x float64) bool { return math.Abs(x) <= huge }

func within(name string, x, least float64) error {
	if x >= least && x <= huge {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", name, x, least, huge)
}

func checkVector(name string, v mgl64.Vec2) error {
	if sane(v[0]) && sane(v[1]) {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be numbers within ±%v", name, v, huge)
}
