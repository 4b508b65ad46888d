package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

var middle = mgl64.Vec2{640, 360}

func TestAMirroredThingShowsItsOutsideFromTheFrameOfTheFlip(t *testing.T) {
	for _, c := range []struct {
		thing any
		front float64
	}{{render.Mesh{}, 0.5}, {render.Model{Path: "slider.glb"}, 0}, {render.Model{Path: "banner.glb", Animation: "raise"}, 0}} {
		for _, asChild := range []bool{false, true} {
			w, _ := newModelWorld(t)
			e := w.Spawn(transform.Transform{})
			if asChild {
				w.Spawn(c.thing, entity.ChildOf(e))
			} else {
				e.Add(c.thing)
			}
			camera := entity.Get[render.Camera](w.Spawn(render.Camera{}))
			for _, scale := range []mgl64.Vec3{{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}, {-1, -1, -1}, {1, 1, -1}, {1, -1, 1}} {
				entity.Get[transform.Transform](e).Scale, camera.Position[2] = scale, 5*scale[2]
				w.Step(1)

				hit, ok := render.Pick(w.World, middle)
				require.True(t, ok, "%v at %v", c.thing, scale)
				near(t, mgl64.Vec3{0, 0, scale[2]}, hit.Normal)
				near(t, mgl64.Vec3{0, 0, c.front * scale[2]}, hit.Point)
			}
		}
	}
}

func TestAFlipInAFixedStepSquashesNoMeshLightOrCamera(t *testing.T) {
	w := newWorld(t, system.ForEach("flip", entity.Query{Tags: []string{"hero"}}, world.FixedUpdate,
		func(e entity.Entity, _ float64) { entity.Get[transform.Transform](e).Scale = mgl64.Vec3{-3, 1, 1} }))
	hero := w.Spawn(transform.Transform{}, transform.Interpolated{}, render.Mesh{}, entity.Tag("hero"))
	ahead := mgl64.Vec3{1, 0, 0}
	w.Spawn(entity.ChildOf(hero), render.Light{Kind: renderer.SpotLight, Direction: ahead}, render.Camera{Target: ahead})

	require.NoError(t, w.Update(1.25*tick))

	flipped := mgl64.Vec3{-1.5, 0, 0}
	near(t, flipped, w.Mock.Meshes()[0].Transform.Col(0).Vec3())
	near(t, flipped, w.Mock.Lights()[0].Spec.Direction)
	near(t, flipped, w.Mock.Camera().Target)
}

func TestAnOrthographicCameraWithANegativeNearSeesBehindItself(t *testing.T) {
	w := newWorld(t)
	w.Spawn(transform.Transform{}, render.Camera{Projection: renderer.Orthographic, Near: -100})
	w.Spawn(transform.At(0, 0, -5), render.Mesh{})
	nearest := w.Spawn(transform.At(0, 0, 50), render.Mesh{})
	w.Spawn(transform.At(0, 0, 150), render.Mesh{})
	w.Step(1)

	hit, _ := render.Pick(w.World, middle)
	assert.Equal(t, nearest, hit.Entity)
	near(t, mgl64.Vec3{0, 0, 50.5}, hit.Point)
	ray := w.Mock.ScreenRay(middle)
	near(t, hit.Point, ray.At(hit.Distance))
	_, ok := ray.IntersectPlane(mgl64.Vec3{0, 0, 99}, mgl64.Vec3{0, 0, 1})
	assert.True(t, ok)
	for z, seen := range map[float64]bool{-5: true, 0: true, 100: true, 101: false} {
		point, ok := w.Mock.WorldToScreen(mgl64.Vec3{0, 2.5, z})
		if assert.Equal(t, seen, ok, z); ok {
			assert.Equal(t, mgl64.Vec2{640, 180}, point)
		}
	}

	require.NoError(t, w.Mock.SetCamera(renderer.Camera{Projection: renderer.Orthographic, Target: mgl64.Vec3{0, 0, -1}, Near: -20, Far: -10}))
	_, ok = w.Mock.Pick(middle)
	assert.False(t, ok, "Far counts from Position too")
	assert.ErrorContains(t, w.Mock.SetCamera(renderer.Camera{Near: -100}), "Near")
}
