package physics3d

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The least size, and the greatest size or coordinate.
const (
	tiny = 1e-6
	huge = 1e9
)

func within(name string, x, least float64) error {
	if x >= least && x <= huge {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", name, x, least, huge)
}

func inRange(v *mgl64.Vec3) bool {
	return math.Abs(v[0]) <= huge && math.Abs(v[1]) <= huge && math.Abs(v[2]) <= huge
}

// checkVector names only the number that is at fault, so that the message stays the same while the others change.
func checkVector(name string, v mgl64.Vec3) error {
	for _, x := range v {
		if !(math.Abs(x) <= huge) {
			return fmt.Errorf("%s holds %v; it must be numbers within ±%v", name, x, huge)
		}
	}
	return nil
}
