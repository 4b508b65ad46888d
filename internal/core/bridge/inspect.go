package bridge

// Inspectable is met by a [Rewinder]. It serves the inspector. Pilot, Follow, Overhear and
// their stop functions are for a world at rest.
type Inspectable interface {
	// Pilot has p pace and hear of the frames, in place of any earlier one. It may be nil.
	Pilot(p Pilot)
	// Held reports whether a history holds the world still.
	Held() bool
	// LookingAhead reports whether what happens now will be undone.
	LookingAhead() bool

	// Follow calls fn whenever the world passes from one piece of code to another, with the
	// one that has run until then and, if that has set off a hook or a listener, with this.
	Follow(fn func(ran, called Code)) (stop func())
	// Running returns the code that is running, while anybody follows.
	Running() Code
	// As runs fn as code.
	As(code Code, fn func())
	// Overhear calls fn for each emit, before its listeners, and is not counted among them.
	Overhear(fn func(name string, payload any)) (stop func())
	// HearErrors has fn see each error before the handler does, in place of any earlier one. It may be nil.
	HearErrors(fn func(error))

	// Roles describes the systems, in running order.
	Roles() []Role
}

// Pilot sets the pace of a world from outside its state, so that no snapshot or save holds it.
type Pilot interface {
	// Pace comes before each Update, with the world at rest. held says that the frame is still
	// anyway. It returns the dt to play, and whether to hold the frame still.
	Pace(dt float64, held bool) (paced float64, still bool)
	// Begins and Played come around each frame that counts and will not be undone.
	Begins()
	Played()
}

// Role is the place of a system in a frame.
type Role struct {
	Name, Scene string
	Unpausable  bool
	// Phases has the bit 1<<phase for each in which the system has code.
	Phases uint8
}
