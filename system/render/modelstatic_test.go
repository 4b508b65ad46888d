package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestAStaticModelSleepsUntilItIsMarkedAgainOrHidden(t *testing.T) {
	w, _ := newModelWorld(t)
	level := w.Spawn(transform.Static{})
	e := w.Spawn(entity.ChildOf(level), transform.Transform{}, render.Model{Path: "slider.glb"})
	w.Step(1)
	before := w.Mock.Meshes()[0].Position()

	entity.Get[transform.Transform](e).Position = yAxis
	require.Empty(t, sent(w))
	markAgain(level)
	w.Step(1)
	near(t, before.Add(yAxis), w.Mock.Meshes()[0].Position())

	level.Add(render.Hidden{})
	w.Step(1)
	assert.True(t, w.Mock.Meshes()[0].Spec.Hidden)
}

func TestAStaticModelStillPlaysAndTakesUpAnEnvironment(t *testing.T) {
	w, _ := newModelWorld(t)
	e := w.Spawn(transform.Static{}, render.Model{Path: "slider.glb"})
	w.Step(1)
	w.Spawn(render.Environment{})
	assert.Contains(t, sent(w), "SetMesh")

	entity.Get[render.Model](e).Play("slide")
	markAgain(e)
	w.Step(2)
	assert.NotEmpty(t, sent(w))
}

func TestPickKnowsModelsThatCameAfterItsFirstCall(t *testing.T) {
	w, _ := newModelWorld(t)
	for range 3 {
		e := w.Spawn(render.Model{Path: "slider.glb"})
		w.Step(1)
		hit, _ := render.Pick(w.World, mgl64.Vec2{640, 360})
		assert.Equal(t, e, hit.Entity)
		e.Destroy()
	}
}
