//go:build cgo

package desktop

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// OnX11 says that windows are an X server's.
const OnX11 = runtime.GOOS != "darwin" && runtime.GOOS != "windows"

// Guarded runs job, and returns the panic by which GLFW reports an error. An error of the
// platform is only logged by GLFW, so a call that matters needs its effect checked.
func Guarded(job func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault, ok := cause.(*glfw.Error)
			if !ok {
				panic(cause)
			}
			err = fmt.Errorf("g3n: %w", fault)
		}
	}()
	return job()
}

// Connect starts GLFW and resets its window hints. Its error wraps ErrUnavailable.
func Connect() error {
	const remedy = "run it on a desktop or under `xvfb-run -a`, or use adapters/mock"
	display := os.Getenv("DISPLAY")
	if OnX11 && display == "" {
		return fmt.Errorf("%w: there is no display (DISPLAY is not set); %s", ErrUnavailable, remedy)
	}
	// Init hides a failure to connect, which the next call then reports.
	err := errors.Join(Guarded(initGLFW), Guarded(func() error { glfw.DefaultWindowHints(); return nil }))
	switch {
	case err == nil:
		return nil
	case OnX11:
		return fmt.Errorf("%w: the display %q does not answer; %s", ErrUnavailable, display, remedy)
	default:
		return fmt.Errorf("%w: the desktop does not answer (%w); use adapters/mock where there is none", ErrUnavailable, err)
	}
}

// initGLFW starts GLFW, and leaves the settings of the process and the desktop as they were.
func initGLFW() error {
	glfw.InitHint(glfw.CocoaChdirResources, glfw.False)
	return keepingForegroundLock(glfw.Init)
}

// CreateWindow returns the window that create makes, or an error that wraps ErrUnavailable.
// A window that comes with an error is still to be destroyed.
func CreateWindow(create func() (*glfw.Window, error)) (created *glfw.Window, err error) {
	err = Guarded(func() (fault error) {
		if created, fault = create(); created != nil {
			created.ShouldClose() // As with Init, some failures show only in the next call.
		}
		return fault
	})
	switch {
	case err != nil:
		err = fmt.Errorf("%w: OpenGL 3.3 is missing (%w); install a graphics driver, such as Mesa's libgl1-mesa-dri",
			ErrUnavailable, err)
	case created == nil:
		err = fmt.Errorf("%w: the desktop or the graphics driver refused it; the log has GLFW's reason", ErrUnavailable)
	}
	return created, err
}
