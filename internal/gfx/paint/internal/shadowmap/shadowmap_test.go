package shadowmap_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/internal/gfx/paint/internal/shadowmap"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
	"github.com/orrery-ecs/orrery/renderer"
)

func planOf(t require.TestingT, camera renderer.Camera, side int, lights ...renderer.LightSpec) (*stage.Stage, *shadowmap.Plan) {
	s, lighting, plan := stage.New(), &stage.Lighting{}, &shadowmap.Plan{}
	require.NoError(t, s.SetCamera(camera))
	for _, light := range lights {
		light.Shadows = true
		_, err := s.CreateLight(light)
		require.NoError(t, err)
	}
	s.Lighting(lighting)
	plan.Make(s, lighting.Lamps, side)
	return s, plan
}

func vector(t *rapid.T, name string, reach float64) mgl64.Vec3 {
	part := rapid.Float64Range(-reach, reach)
	return mgl64.Vec3{part.Draw(t, name), part.Draw(t, name), part.Draw(t, name)}
}

func pixelOf(m *shadowmap.Map, place mgl64.Vec3) mgl64.Vec2 {
	return mgl64.TransformCoordinate(place, m.WorldToClip).Vec2().Mul(float64(m.Tile.Dx()) / 2)
}

func TestTilesFitAndNeverOverlap(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var lights []renderer.LightSpec
		for range rapid.IntRange(1, 20).Draw(t, "lights") {
			kind := rapid.SampledFrom([]renderer.LightKind{renderer.DirectionalLight, renderer.PointLight, renderer.SpotLight})
			lights = append(lights, renderer.LightSpec{Kind: kind.Draw(t, "kind"), ShadowSize: rapid.IntRange(16, 4096).Draw(t, "size")})
		}
		_, plan := planOf(t, renderer.Camera{}, 2048, lights...)
		require.NotEmpty(t, plan.Maps)
		require.LessOrEqual(t, len(plan.Maps), shadowmap.MaxMaps)
		require.LessOrEqual(t, max(plan.Size.X, plan.Size.Y), 2048)
		for i, m := range plan.Maps {
			require.True(t, m.Tile.In(image.Rectangle{Max: plan.Size}))
			for _, other := range plan.Maps[:i] {
				require.False(t, m.Tile.Overlaps(other.Tile))
			}
		}
	})
}

func TestALampThatReachesNothingInViewHasNoMaps(t *testing.T) {
	_, plan := planOf(t, renderer.Camera{}, 8192, renderer.LightSpec{Kind: renderer.PointLight, Position: mgl64.Vec3{0, 100, 0}})
	assert.Empty(t, plan.Maps)
}

func TestCascadesCoverTheViewAndKeepTheirPixelsWhereverTheCameraGoes(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		sun, lens := renderer.LightSpec{Direction: vector(t, "sun", 1)}, rapid.Float64Range(0.1, 2.5).Draw(t, "field of view")
		_, first := planOf(t, renderer.Camera{FieldOfView: lens}, 8192, sun)
		s, plan := planOf(t, renderer.Camera{FieldOfView: lens, Position: vector(t, "eye", 500), Target: vector(t, "target", 500)}, 8192, sun)

		ray := s.ScreenRay(mgl64.Vec2{rapid.Float64Range(0, 1280).Draw(t, "x"), rapid.Float64Range(0, 720).Draw(t, "y")})
		seen, last := ray.At(rapid.Float64Range(0, 100).Draw(t, "distance")), &plan.Maps[3]
		require.LessOrEqual(t, seen.Sub(last.Middle).Len(), 1.000001*shadowmap.Core*last.Radius)
		for i := range plan.Maps {
			m := &plan.Maps[i]
			if at := pixelOf(m, seen); seen.Sub(m.Middle).Len() < m.Radius {
				require.Less(t, max(math.Abs(at[0]), math.Abs(at[1])), float64(m.Tile.Dx())/2-3)
			}
			for _, moved := range pixelOf(m, seen).Sub(pixelOf(&first.Maps[i], seen)) {
				require.InDelta(t, math.Round(moved), moved, 1e-4)
			}
		}
	})
}

func TestAnOrthographicCamerasCascadesLieWhereItLooks(t *testing.T) {
	for eye, seen := range map[mgl64.Vec3]mgl64.Vec3{{7, 80, 120}: {7, 0, 0}, {7, 3, 500}: {7, 3, 0}} {
		for _, target := range []mgl64.Vec3{seen, eye.Add(seen.Sub(eye).Normalize())} {
			_, plan := planOf(t, renderer.Camera{Projection: renderer.Orthographic, Position: eye, Target: target}, 8192, renderer.LightSpec{})
			assert.InDeltaSlice(t, seen[:], plan.Maps[0].Middle[:], 1e-6)
		}
	}
}
