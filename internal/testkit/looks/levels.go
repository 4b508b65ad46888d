package looks

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

var levelRules = []rule{
	{"AFieldShowsToTheEdgesOfTheScreenAndNoMoreOfItIsDrawn", fieldShowsToTheEdges},
	{"TheLaterOfTwoInOnePlaneWinsAmongManyOutOfView", laterWinsAmongMany},
	{"AMoveShowsWhetherFewOrMostAreInView", moveShows},
	{"AGeometryThatGrowsIntoViewShows", grownGeometryShows},
}

const tileSide, tilesEachWay = 50, 40

// tiles covers far more than the screen in red, and returns the tiles row by row.
func (s *scene) tiles() []renderer.MeshHandle {
	for i := range tilesEachWay * tilesEachWay {
		x, y := i%tilesEachWay-tilesEachWay/2, i/tilesEachWay-tilesEachWay/2
		s.plane(tileSide, renderer.Material{Color: red}, at(float64(tileSide*x), float64(tileSide*y), 0))
	}
	return s.meshes
}

func (s *scene) lookFrom(x, y, seen float64) {
	camera := flatCamera
	camera.Position, camera.Target, camera.Height = mgl64.Vec3{x, y, 500}, mgl64.Vec3{x, y, 0}, seen
	s.ok(s.SetCamera(camera))
}

func fieldShowsToTheEdges(s *scene) {
	s.tiles()
	meter, ok := renderer.As[renderer.Meter](s.RendererAdapter)
	require.True(s.t, ok)
	for _, shift := range []float64{0, 7, 17, 333} {
		s.lookFrom(shift, -shift, height)
		s.near(rgb(red), s.shot().mean(-width/2+height/2, 0, height), 1e-6, "the left, at", shift)
		s.near(rgb(red), s.shot().mean(width/2-height/2, 0, height), 1e-6, "the right, at", shift)
		drawn := meter.DrawStats()
		assert.Equal(s.t, 1, drawn.Calls)
		assert.InDelta(s.t, 2*42, drawn.Triangles, 2*7, "from 7 by 5 tiles to 8 by 6")
	}
}

func laterWinsAmongMany(s *scene) {
	s.tiles()
	for _, c := range []renderer.Color{green, blue, green} {
		s.plane(tileSide, renderer.Material{Color: c}, at(0, 0, 0))
		s.near(rgb(c), s.shot().at(0, 0), 0.01)
	}
}

func moveShows(s *scene) {
	stray := s.tiles()[0]
	s.ok(s.SetMeshMaterial(stray, renderer.Material{Color: green, Unlit: true}))
	for _, seen := range []float64{height, 10 * height, height} {
		s.lookFrom(0, 0, seen)
		s.near(rgb(red), s.shot().at(0, 0), 0.01, "before, seeing", seen)
		s.SetMeshPosition(stray, mgl64.Vec3{0, 0, 1})
		s.near(rgb(green), s.shot().at(0, 0), 0.01, "after, seeing", seen)
		s.SetMeshPosition(stray, mgl64.Vec3{900, 0, 1})
	}
}

func grownGeometryShows(s *scene) {
	g := &renderer.Geometry{Positions: [][3]float32{{0, -50, 0}, {10, 0, 0}, {0, 50, 0}}}
	s.add(renderer.MeshSpec{Geometry: g, Material: renderer.Material{Color: green}}, at(-1000, 0, 0))
	s.near(grey(0), s.shot().at(0, 0), 0.01)

	g.Positions[1][0] = 2000
	s.ok(s.UpdateGeometry(g))

	s.near(rgb(green), s.shot().at(0, 0), 0.01)
}
