package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestACloneIsDrawnWithHandlesOfItsOwn(t *testing.T) {
	w, _ := newModelWorld(t)
	e := w.Spawn(transform.At(1, 0, 0), render.Mesh{}, entity.Child("", transform.At(0, 1, 0), render.Model{Path: "slider.glb"}))
	w.Step(1)

	twin := e.Clone(transform.At(5, 0, 0))
	w.Step(1)
	assert.Len(t, w.Mock.Meshes(), 4)
	e.Destroy()
	w.Step(1)

	assert.Len(t, w.Mock.Meshes(), 2)
	for _, mesh := range w.Mock.Meshes() {
		assert.InDelta(t, 5, mesh.Position().X(), 1e-6)
	}
	twin.Destroy()
	assert.Empty(t, w.Mock.LiveHandles())
}
