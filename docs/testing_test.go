package docs_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAStillSceneSendsNothing(t *testing.T) {
	w := drawn.New(t)
	w.Spawn(render.Mesh{})
	w.Step(1)

	w.Mock.Record()
	w.Step(10)
	assert.Empty(t, w.Mock.Calls("SetMesh", "SetMeshTransform"))
}

func TestAFailedCallIsReported(t *testing.T) {
	w := drawn.New(t)

	outOfMemory := errors.New("out of memory")
	w.Mock.FailNext("CreateMesh", outOfMemory)
	w.Spawn(render.Mesh{})
	assert.ErrorIs(t, w.CatchErrors(func() { w.Step(1) }), outOfMemory)
}

func TestADrawnSceneHasNoHiddenState(t *testing.T) {
	w := drawn.New(t)
	w.Spawn(render.Mesh{})

	worldtest.CheckRewind(t, w.World)
	w.Step(600)

	assert.Len(t, w.Mock.Meshes(), 1)
}
