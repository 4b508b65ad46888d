//go:build cgo && !darwin

package g3n

import (
	"runtime"
	"sync"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
)

// The thread never ends, and GLFW is never terminated: an X server without a
// desktop resets when its last client leaves, and would refuse the next Open.
var (
	jobs        = make(chan func() error)
	results     = make(chan error)
	oneJob      sync.Mutex
	startThread = sync.OnceFunc(func() {
		go func() {
			runtime.LockOSThread()
			for job := range jobs {
				results <- desktop.Guarded(job)
			}
		}()
	})
)

// onThread runs job on the one thread that may use GLFW and OpenGL, and waits for it.
func onThread(job func() error) error {
	startThread()
	oneJob.Lock()
	defer oneJob.Unlock()
	jobs <- job
	return <-results
}
