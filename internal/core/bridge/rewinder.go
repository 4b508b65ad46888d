package bridge

import (
	"reflect"

	"github.com/orrery-ecs/orrery/renderer"
)

// Rewinder is the side of a world that world/rewind works on.
type Rewinder interface {
	// Attach is called once, before all else.
	Attach(host Host)
	// Companion returns a variable that lasts as long as the world, for the caller's own state.
	Companion() *any

	// Rest makes the changes that are waiting, and reports whether the world is at rest. If it
	// is not, the caller is inside the world's own code. It fails if the world is closed.
	Rest(op string) (atRest bool, err error)
	// Aside runs a function of the user that may simulate, take and restore: in a world at
	// rest, or in a job of Host.AtRest. A panic in fn is its error.
	Aside(fn func() error) error
	// LookAhead runs fn such that its frames are repeats, have no witness, and ask for nothing.
	LookAhead(fn func() error) error
	LookingAhead() bool
	// Rewind runs fn as the restoring of a snapshot.
	Rewind(fn func() error) error

	// Last is Host.AtRest, but fn also waits for all that is given to that.
	Last(fn func() error) error

	// Loads returns how many saves have been loaded.
	Loads() uint64
	// NewMoment returns a moment that holds nothing.
	NewMoment() Moment

	// Watch has witness hear of each frame that counts, from now on. It may be nil.
	Watch(witness Witness)
	// NewLeap returns a leap that holds nothing.
	NewLeap() Leap
	// HoldStill has the next Update draw the world, and move on only its unpausable systems.
	HoldStill()
	// Hold has every Update do so, or no longer.
	Hold(on bool)
	// CallerRests returns the name of the running system, if it would take no such turn then.
	CallerRests() string
}

// Leap is the state of the input devices as a frame began, if the frame before had not left that.
type Leap interface {
	// Take overwrites the leap. It is for Witness.FrameBegins.
	Take()
	// Repeat is Simulate of the frame that began so.
	Repeat(dt float64, input []renderer.Event) error
	Bytes() int
}

// Witness hears of frames, always with the world at rest.
type Witness interface {
	FrameBegins()
	// FramePlayed comes before the changes that waited for the frame to end, and FrameSettled after.
	FramePlayed(dt float64, input []renderer.Event)
	FrameSettled()
}

// Moment is a copy of a world but for its store and its kept state.
type Moment interface {
	// Take overwrites the moment.
	Take()
	// SameCast reports whether the world has the moment's scenes and systems, with their
	// settings and order. If not, Recast makes it so, or fails part of the way.
	SameCast() bool
	Recast() error
	// Put gives all the rest to a world of the same cast.
	Put()

	// Bytes returns the memory that it holds beyond what earlier, which may be nil, does.
	Bytes(earlier Moment) int
	// Append adds a part to buf, alike in every process. The posts are without their payloads.
	Append(buf []byte, part Part) []byte
	// Describe returns a part as text, by the name of each field, but for the payloads.
	Describe(part Part) map[string]string
	// Posts returns how many events wait, and Payload that of one.
	Posts() int
	Payload(i int) reflect.Value
}

// Part is one subject of a [Moment].
type Part uint8

// The parts, and their number.
const (
	Clock Part = iota
	Rand
	Scenes
	Systems
	Input
	Posts
	Parts
)

// RewinderMaker is met by [MakerOf].
type RewinderMaker interface{ newRewinder() Rewinder }

// MakerOf makes a rewinder of the type R. A linker keeps every exported method of a type that a
// program makes, and only newRewinder makes an R. So a program that never calls [RewinderOf] has none of it.
type MakerOf[R any, P interface {
	*R
	Rewinder
}] struct{}

func (MakerOf[R, P]) newRewinder() Rewinder { return P(new(R)) }

// RewinderOf returns the one rewinder of a world.
func RewinderOf(w World) Rewinder {
	d := w.inside()
	if d.rewinder == nil {
		d.rewinder = d.maker.newRewinder()
		d.rewinder.Attach(d.host)
	}
	return d.rewinder
}
