//go:build cgo

package host

import (
	"errors"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
)

var (
	errThread = errors.New("host: another goroutine has g3n's window; " +
		"call from the one that made it or, after Open, from the one that is between Poll and Draw")
	errGone = errors.New("host: g3n has destroyed its window")
)

// context is the OpenGL context of g3n's window. A program that made the window keeps it on its
// own thread. After Open it floats: it goes to whichever goroutine calls.
type context struct {
	window *glfw.Window
	floats bool
	held   bool // some goroutine has taken it
}

// run runs job with the context current, and leaves that where it was.
func (c *context) run(job func() error) error {
	if c.take() {
		defer c.release()
	}
	if err := c.check(); err != nil {
		return err
	}
	return desktop.Guarded(job)
}

// take gives a floating context to this goroutine, and reports whether it did.
func (c *context) take() bool {
	if !c.floats || c.held {
		return false
	}
	runtime.LockOSThread()
	c.held = true
	_ = desktop.Guarded(func() error { c.window.MakeContextCurrent(); return nil }) // check tells.
	return true
}

// release does nothing unless this goroutine has taken the context.
func (c *context) release() {
	if c.held && c.check() == nil {
		glfw.DetachCurrentContext()
		c.held = false
		runtime.UnlockOSThread()
	}
}

func (c *context) check() error {
	var current *glfw.Window
	switch err := desktop.Guarded(func() error { current = glfw.GetCurrentContext(); return nil }); {
	case err != nil: // GLFW has been terminated.
		return errGone
	case current != c.window:
		return errThread
	}
	return nil
}
