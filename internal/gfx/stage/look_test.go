package stage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestPointsWithoutNormalsAreLitWhileTheyAreTriangles(t *testing.T) {
	s, g := stage.New(), &renderer.Geometry{Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, Topology: renderer.Points}
	_, err := s.CreateMesh(renderer.MeshSpec{Geometry: g})
	require.NoError(t, err)
	for _, g.Topology = range []renderer.Topology{renderer.Triangles, renderer.Points} {
		require.NoError(t, s.UpdateGeometry(g))
		assert.Equal(t, g.Topology == renderer.Triangles, s.Batches()[0].Looks[0].Shininess > 0)
	}
}
