package layers_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/internal/gfx/paint/internal/layers"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
	"github.com/orrery-ecs/orrery/renderer"
)

var doubleSided = renderer.Material{DoubleSided: true}

func sortAll(sorter *layers.Sorter, s *stage.Stage, inPairs bool) []layers.Run {
	sorter.Reset(s.View())
	for _, b := range s.Batches() {
		sorter.Add(b, &b.Poses[0])
	}
	return sorter.Sort(inPairs)
}

// area returns how much of an orthographic view along Z some triangles cover, in all.
func area(corners []shape.Vertex) (sum float64) {
	for i := 0; i < len(corners); i += 3 {
		a, b, c := corners[i].Position, corners[i+1].Position, corners[i+2].Position
		sum += math.Abs(float64(b.Sub(a).Cross(c.Sub(a))[2])) / 2
	}
	return sum
}

// Corners on a small grid give many triangles that cross, touch, coincide or have no area.
func TestSortingAndCuttingKeepAllOfEachMesh(t *testing.T) {
	var sorter layers.Sorter
	seeded.Check(t, func(t *rapid.T) {
		s, grid := stage.New(), rapid.SampledFrom([]float32{-2, -1, 0, 1, 2})
		require.NoError(t, s.SetCamera(renderer.Camera{Projection: renderer.Orthographic, Position: mgl64.Vec3{0, 0, 9}}))
		for range rapid.IntRange(1, 4).Draw(t, "meshes") {
			g := &renderer.Geometry{}
			for range 3 * rapid.IntRange(1, 12).Draw(t, "triangles") {
				g.Positions = append(g.Positions, [3]float32{grid.Draw(t, "x"), grid.Draw(t, "y"), grid.Draw(t, "z")})
			}
			_, err := s.CreateMesh(renderer.MeshSpec{Geometry: g, Material: doubleSided})
			require.NoError(t, err)
		}
		drawn := make([][]shape.Vertex, len(s.Batches()))
		for _, run := range sortAll(&sorter, s, rapid.Bool().Draw(t, "in pairs")) {
			drawn[run.Mesh] = append(drawn[run.Mesh], run.Vertices...)
			for _, i := range run.Indices {
				drawn[run.Mesh] = append(drawn[run.Mesh], s.Batches()[run.Mesh].Geometry.Triangles().Vertices[i])
			}
		}
		for i, b := range s.Batches() {
			require.InDelta(t, area(b.Geometry.Triangles().Vertices), area(drawn[i]), 1e-3)
		}
	})
}

func BenchmarkSortARing(b *testing.B) {
	for segments, inPairs := range map[int]bool{32: true, 512: false} {
		s := stage.New()
		_, err := s.CreateMesh(renderer.MeshSpec{Shape: renderer.Torus, Diameter: 3, Thickness: 1, Segments: segments, Material: doubleSided})
		require.NoError(b, err)
		b.Run(fmt.Sprint(len(s.Batches()[0].Geometry.Triangles().Indices)/3), func(b *testing.B) {
			var sorter layers.Sorter
			b.ReportAllocs()
			for b.Loop() {
				sortAll(&sorter, s, inPairs)
			}
		})
	}
}
