package shape_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestShapesFaceOutwardAndSolidOnesHaveNoGaps(t *testing.T) {
	for kind := range renderer.Torus + 1 {
		for _, segments := range []int{0, 3, 5, 8, 33} {
			key, _ := shape.Of(&renderer.MeshSpec{Shape: kind, Segments: segments})
			mesh := key.Build()
			edges := map[[2]mgl32.Vec3]int{}
			for i := 0; i < len(mesh.Indices); i += 3 {
				a, b, c := mesh.Vertices[mesh.Indices[i]], mesh.Vertices[mesh.Indices[i+1]], mesh.Vertices[mesh.Indices[i+2]]
				winding := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position))
				require.Positive(t, winding.Dot(a.Normal.Add(b.Normal).Add(c.Normal)), "%v of %d", kind, segments)
				edges[[2]mgl32.Vec3{a.Position, b.Position}]++
				edges[[2]mgl32.Vec3{b.Position, c.Position}]++
				edges[[2]mgl32.Vec3{c.Position, a.Position}]++
			}
			for edge, n := range edges {
				require.True(t, key.Flat() || edges[[2]mgl32.Vec3{edge[1], edge[0]}] == n, "%v of %d is open at %v", kind, segments, edge)
			}
		}
	}
}

func TestShapesThatDifferOnlyInSizeShareAKey(t *testing.T) {
	for kind := range renderer.Torus + 1 {
		small, _ := shape.Of(&renderer.MeshSpec{Shape: kind, Height: 3, Diameter: 1, Thickness: 0.2})
		large, _ := shape.Of(&renderer.MeshSpec{Shape: kind, Width: 9, Height: 2.1, Diameter: 0.7, Thickness: 0.14})
		assert.Equal(t, small, large)
	}
}

func TestMissingNormalsAreWorkedOut(t *testing.T) {
	var mesh shape.Triangles
	mesh.Load(&renderer.Geometry{Positions: [][3]float32{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}})
	assert.Equal(t, mgl32.Vec3{0, 0, 1}, mesh.Vertices[1].Normal)
}
