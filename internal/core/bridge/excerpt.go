package bridge

import (
	"bytes"

	"github.com/orrery-ecs/orrery/internal/store"
)

// Excerpt is a destination by which the inspector asks scenefile.Write for a part of a world, and to
// leave out what a file cannot hold rather than fail.
type Excerpt struct {
	bytes.Buffer
	// Root, unless it is the zero Entity, is all that is written, with its descendants.
	Root store.Entity
	// LeaveOut hears of each value that is not in the file.
	LeaveOut func(what, why string)
	// Outside hears of each reference or pair that is left out with its target, which may be dead.
	Outside func(target store.Entity)
}
