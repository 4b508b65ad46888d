package paint_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
)

func TestBlendedMeshesOutOfViewAreLeftOut(t *testing.T) {
	e := newEasel(t)
	for i := range 1000 {
		e.mesh(glass, mgl64.Vec3{float64(2 * i)})
	}
	e.lookAt(100, 0, 6)

	assert.Equal(t, []int{5}, instances(e.frame()))
}
