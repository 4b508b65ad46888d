package render_test

import (
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestTheSceneIsSeenThroughAFilesCameraInTheSameFrame(t *testing.T) {
	w, files := newModelWorld(t)
	files.MapFS["studio.glb"] = &fstest.MapFile{Data: modelmaker.Studio().GLB()}
	unasked := w.Mock.Camera()
	e := w.Spawn(transform.At(0, 3, 0), render.Camera{}, render.Model{Path: "studio.glb", Camera: "eye", Animation: "slide", Paused: true})
	w.Step(1)
	assert.Equal(t, mgl64.Vec3{0, 3, 5}, w.Mock.Camera().Position)

	entity.Get[render.Model](e).Time = 0.5
	w.Step(1)
	assert.Equal(t, mgl64.Vec3{1, 3, 5}, w.Mock.Camera().Position)
	assert.Equal(t, 0.5, w.Mock.Camera().FieldOfView)

	e.Destroy()
	assert.Equal(t, unasked, w.Mock.Camera())
}
