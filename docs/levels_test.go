package docs_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func buildForest(w *world.World) entity.Entity {
	forest := w.Spawn(transform.Static{})
	for i := range 100_000 {
		w.Spawn(entity.ChildOf(forest), transform.At(float64(i%300), 0, float64(i/300)), render.Mesh{Shape: renderer.Cone})
	}
	return forest
}

func raise(forest, tree entity.Entity) {
	entity.Get[transform.Transform](tree).Position[1]++
	entity.Remove[transform.Static](forest)
	forest.Add(transform.Static{})
}

func showCellar(cellar entity.Entity, inside bool) {
	if inside {
		entity.Remove[render.Hidden](cellar)
	} else {
		cellar.Add(render.Hidden{})
	}
}

func logDraw(w *world.World) {
	if meter, ok := renderer.As[renderer.Meter](w.Renderer()); ok {
		drawn := meter.DrawStats()
		fmt.Println(drawn.Time, drawn.Calls, drawn.Triangles)
	}
}

func TestWhatIsBehindTheCameraIsNotDrawn(t *testing.T) {
	w := worldtest.Config{Plugins: []world.Plugin{render.Plugin()}}.New(t)
	w.Spawn(render.Camera{Position: mgl64.Vec3{0, 0, 10}})
	w.Spawn(render.Mesh{})
	w.Spawn(render.Mesh{}, transform.At(0, 0, 20))

	w.Step(1)

	assert.Len(t, w.Mock.MeshesInView(), 1)
	assert.Equal(t, 12, w.Mock.DrawStats().Triangles)
}

func TestAStaticForestCanBeRaisedAndHidden(t *testing.T) {
	w := worldtest.Config{Plugins: []world.Plugin{render.Plugin()}}.New(t)
	forest := buildForest(w.World)
	w.Step(1)

	for tree := range forest.Children() {
		raise(forest, tree)
		break
	}
	w.Step(1)
	assert.Equal(t, mgl64.Vec3{0, 1, 0}, w.Mock.MeshesInView()[0].Position())

	showCellar(forest, false)
	w.Step(1)
	assert.Empty(t, w.Mock.MeshesInView())
	logDraw(w.World)
}
