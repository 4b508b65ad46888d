//go:build cgo

package g3n

// #include <pthread.h>
import "C"

import (
	"errors"
	"runtime"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
)

// Initialisation runs on the main thread, so this keeps main there.
func init() { runtime.LockOSThread() }

// onThread runs job if this is the one thread that may use GLFW and OpenGL.
func onThread(job func() error) error {
	if C.pthread_main_np() == 0 {
		return errors.New("g3n: macOS allows windows only on the main thread; call this from the goroutine that runs main")
	}
	return desktop.Guarded(job)
}
