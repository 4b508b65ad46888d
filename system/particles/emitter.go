package particles

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/enum"
	"github.com/orrery-ecs/orrery/renderer"
)

// Emitter is the component that makes particles, moves them and shows them. It needs a Life, and
// a Rate or a [Burst]. [Fire], [Smoke] and [Sparks] return ones to start from.
//
//	w.Spawn(transform.At(0, 1, 0), particles.Emitter{Rate: 200, Life: 1.5, Speed: 6, Spread: 0.2, Gravity: mgl64.Vec3{0, -9.81, 0}})
//
// Particles are born where the entity is drawn, and go with the component. The entity's scale
// scales the whole effect, with its speeds and gravity.
type Emitter struct {
	// Rate is how many particles are born in a second.
	Rate float64
	// Bursts are those that have yet to happen. [Emit] adds one.
	Bursts []Burst
	// Life is how many seconds a particle lasts. It must be more than 0.
	Life float64

	// Shape is where they are born, around the entity's origin. With no size it is a point.
	Shape Shape
	// Diameter is that of a [Sphere], a [Disc] or a [Ring].
	Diameter float64
	// Width, Height and Depth are those of a [Box].
	Width, Height, Depth float64

	// Direction is the way that they start, in the entity's space. It may have any length. The default is +Y.
	Direction mgl64.Vec3
	// Outward starts them away from the middle of the Shape, in place of Direction.
	Outward bool
	// Spread is the most that they stray from that way, in radians. At π they fly every way.
	Spread float64
	// Speed is theirs at birth.
	Speed float64
	// Gravity is their acceleration, along the world's axes. It also serves as lift and wind.
	Gravity mgl64.Vec3
	// Drag slows them: each second leaves e to the power of -Drag of their speed.
	Drag float64

	// Size is their width over their life. This list and the next two are spread evenly from birth
	// to death, and blended in between. Each has up to 32 values. The default is 0.2.
	Size []float64
	// Color multiplies the texture. The default is white. One made with Times glows in bloom.
	Color []renderer.Color
	// Transparency is 1 minus the opacity.
	Transparency []float64

	// LifeJitter, SpeedJitter and SizeJitter make particles differ. Each is a share, from 0 to 1, by
	// which the value may be less or more.
	LifeJitter, SpeedJitter, SizeJitter float64
	// Spin, if not 0, starts each at any angle, and turns it either way by up to so many radians a second.
	Spin float64
	// Stretch, if not 0, draws each as a streak along its way, longer by what it travels in so many
	// seconds. It overrules Spin.
	Stretch float64

	// Texture and Picture are as in [renderer.Material]. The default is a soft dot, or with Spin a ragged puff.
	Texture string
	Picture *renderer.Picture `json:",omitempty"`
	// Pixelated shows enlarged pixels as squares.
	Pixelated bool
	// Additive adds them to what is behind, as light. Otherwise they are blended over it, far to near.
	Additive bool

	// Local has them move with the entity. Otherwise they stay behind in the world.
	Local bool
	// Prewarm starts the emitter as if its Rate had been flowing for a whole life.
	Prewarm bool
	// Limit is the most particles at a time: no more are born until some die. The default, and the
	// most, is a million.
	Limit int
	// DestroyAtEnd destroys the entity once the Rate is 0, and no burst or particle is left.
	DestroyAtEnd bool

	// Particles are those in flight, in the order of birth. A game may edit them.
	Particles []Particle
	// Flow is the plugin's.
	Flow Flow
}

// Flow is what an [Emitter] carries from frame to frame. The zero Flow is that of a new one.
type Flow struct {
	// Started says that it has played a frame, and From where it was then, in the world.
	Started bool
	From    mgl64.Vec3
	// Due is the part of a particle that the Rate still owes.
	Due float64
	// Born counts the particles so far. With the entity's ID it decides the next one's random numbers.
	Born uint64
}

// Burst is many particles at once.
type Burst struct {
	Count int
	// Delay is how many seconds it has yet to wait.
	Delay float64
	// Every, if not 0, repeats it after so many seconds, for as long as it is among the Bursts.
	Every float64
	// Position is the middle of its shape, in the entity's space. That is the world's for an emitter
	// with no Transform and no parent, which so serves a whole scene.
	Position mgl64.Vec3
	// Direction, unless it is zero, takes the place of the emitter's.
	Direction mgl64.Vec3
	// Speed is added to the emitter's.
	Speed float64
	// Tint multiplies the emitter's Color. The default is white.
	Tint renderer.Color
}

// Emit adds a burst to e's [Emitter]. With no Delay it shows in this frame, or between frames in the
// next. It does nothing if e has no Emitter.
func Emit(e entity.Entity, b Burst) {
	if m := entity.Get[Emitter](e); m != nil {
		m.Bursts = append(m.Bursts, b)
	}
}

// Particle is one of an [Emitter]'s.
type Particle struct {
	// Position and Velocity are in the world, or for a Local emitter in the entity's space.
	Position, Velocity mgl32.Vec3
	// Age counts seconds. It dies when that reaches Life.
	Age, Life float32
	// Scale multiplies the emitter's Size.
	Scale float32
	// Spin is its share of the emitter's, from -1 to 1.
	Spin float32
	// Tint multiplies the emitter's Color. The default is white.
	Tint renderer.Color
}

// Shape is where an [Emitter]'s particles are born.
type Shape uint8

// The shapes. Particles fill each evenly.
const (
	Sphere Shape = iota
	Box
	// Disc lies flat, across X and Z.
	Disc
	// Ring is the edge of a Disc.
	Ring
)

var shapes = enum.Names[Shape]{"sphere", "box", "disc", "ring"}

// String returns the name that files use.
func (s Shape) String() string { return shapes.Name(s) }

// MarshalText writes the name.
func (s Shape) MarshalText() ([]byte, error) { return shapes.Marshal(s) }

// UnmarshalText reads a name, in upper or lower case.
func (s *Shape) UnmarshalText(text []byte) error { return shapes.Unmarshal(s, text) }
