//go:build cgo && linux

package host_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDrawStatsCountTheWorldsMeshesInViewAndNoNodes(t *testing.T) {
	if !alone(t, 96) {
		return
	}
	s := open(t)
	s.Scene().Add(cube(blue, 2, 0))
	s.mesh(red, 0, -2, 0)
	s.mesh(green, 0, 0, 0)
	s.mesh(red, 0, 100, 0)

	for range 2 {
		require.NoError(t, s.Draw())

		drawn := s.DrawStats()
		assert.Equal(t, 1, drawn.Calls)
		assert.Equal(t, 24, drawn.Triangles)
		assert.Positive(t, drawn.Time)
	}
}
