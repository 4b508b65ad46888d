package bridge

// Examinable is met by a [Rewinder]. It serves the check for hidden state of package worldtest.
type Examinable interface {
	// Examine has by follow each frame of Update from now on, in place of any earlier one.
	Examine(by Examiner)
	// Replaying reports whether the function given to [Examiner.Judge] is running.
	Replaying() bool
}

// Examiner follows a frame, and may have it played again. In each of its methods, package
// rewind takes a snapshot or a checksum at once, whatever is running.
type Examiner interface {
	// Begin comes before a frame, with the world at rest. It returns whether to follow that.
	Begin() bool
	// Turn says that the world hands the frame to other code, with none running.
	Turn(code Code)
	// Call says that the running code has set off a hook or a listener, and Return that this has ended.
	Call(code Code)
	Return()
	// End says that the frame is over, with the changes of scene that it asked for.
	End()
	// Judge follows the End of a frame that can be repeated. replay calls goBack, which is to restore
	// the world as it was at Begin, and plays the frame again, up to another End. It returns the
	// errors of that, of which no handler hears.
	Judge(replay func(goBack func() error) error)
}

// Code names a function of the game.
type Code struct {
	// Owner is the name of the system, scene, plugin or entity, if there is one.
	Owner string
	// Doing is the hook, or words such as `a listener of "hit"`.
	Doing string
	Kind  CodeKind
}

// CodeKind is the sort of a [Code].
type CodeKind uint8

// The kinds.
const (
	Machinery CodeKind = iota // the world's own, and what that runs, such as a scene's Enter
	Turn
	Hook
	Listener
	Outside // whatever calls Update
	Tool
	Rewind
	Load
)

// String returns words such as "Movement in OnUpdate".
func (c Code) String() string {
	if c.Owner == "" {
		return c.Doing
	}
	return c.Owner + " in " + c.Doing
}
