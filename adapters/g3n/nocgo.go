//go:build !cgo && !js

package g3n

import (
	"fmt"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

func openWindow(*stage.Stage, settings) (backend, error) {
	return nil, fmt.Errorf("%w: the program was built without cgo; install a C compiler and "+
		"the OpenGL headers and build with CGO_ENABLED=1, or use adapters/mock", ErrUnavailable)
}
