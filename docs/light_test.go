package docs_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/panorama"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func litWorld(t *testing.T) *worldtest.World {
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 1, 1))))
	files := fstest.MapFS{
		"bricks.png": {Data: picture.Bytes()}, "bricks_normal.png": {Data: picture.Bytes()},
		"meadow.hdr": {Data: panorama.Radiance(4, func(mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{1, 1, 1} })},
	}
	return worldtest.Config{Plugins: []world.Plugin{render.Plugin()}, Mock: []mock.Option{mock.WithFS(files)}}.New(t)
}

func TestAClearDay(t *testing.T) {
	w := litWorld(t)

	w.Spawn(render.Environment{})

	w.Spawn(render.Mesh{Shape: renderer.Ground, Width: 20, Depth: 20})
	w.Spawn(transform.At(0, 0.5, 0), render.Mesh{Shape: renderer.Sphere, Material: renderer.Material{
		Color: renderer.Hex(0xffd070),
		PBR:   &renderer.PBR{Metallic: 1, Roughness: 0.3},
	}})

	w.Step(1)
	assert.Equal(t, &renderer.Environment{}, w.Mock.Environment())
	assert.Len(t, w.Mock.Meshes(), 2)
}

func TestWetBricks(t *testing.T) {
	w := litWorld(t)

	bricks := &renderer.PBR{Roughness: 0.9, Normal: renderer.TextureMap{Texture: "bricks_normal.png"}}
	w.Spawn(render.Mesh{Material: renderer.Material{Texture: "bricks.png", PBR: bricks}})

	bricks.Roughness = 0.2 // It rains on every mesh that holds this pointer.

	w.Step(1)
	assert.Equal(t, 0.2, w.Mock.Meshes()[0].Spec.Material.PBR.Roughness)
}

func TestAMeadow(t *testing.T) {
	w := litWorld(t)

	w.Spawn(render.Environment{Sky: renderer.Sky{Panorama: "meadow.hdr", Turn: math.Pi / 2}})

	w.Step(1)
	assert.Equal(t, "meadow.hdr", w.Mock.Environment().Sky.Panorama)
}

func TestLightsThatCast(t *testing.T) {
	w := litWorld(t)

	w.Spawn(transform.At(0, 3, 0), render.Light{Kind: renderer.PointLight, Range: 15, Shadows: true})
	w.Spawn(render.Light{ShadowDistance: 30}) // a sun whose shadows are sharper, and end sooner

	w.Step(1)
	assert.Len(t, w.Mock.Lights(), 2)
}

func TestAGlowInTheFog(t *testing.T) {
	w := litWorld(t)

	w.Spawn(render.Environment{Fog: renderer.Fog{Density: 0.02, Start: 10}, Exposure: 0.5, Bloom: 0.3})
	w.Spawn(render.Mesh{Material: renderer.Material{Emissive: renderer.Hex(0xff8800).Times(4)}})

	w.Step(1)
	assert.Greater(t, w.Mock.Meshes()[0].Spec.Material.Emissive.R, float32(1))
}

func TestWaves(t *testing.T) {
	w := litWorld(t)

	waves := &renderer.Shader{Source: `
uniform float height;
uniform vec3 foam;

void vertex(inout Vertex v) {
	v.custom.x = sin(2.0 * v.position.x + time);
	v.position.y += height * v.custom.x;
}

void surface(inout Surface s) {
	s.color = mix(s.color, foam, smoothstep(0.8, 1.0, s.custom.x));
	s.roughness = 0.1;
}`}
	waves.Set("height", 0.2)
	waves.Set("foam", 1, 1, 1)
	w.Spawn(render.Mesh{Shape: renderer.Torus, Diameter: 4, Material: renderer.Material{Shader: waves}})

	w.Step(1)
	assert.Same(t, waves, w.Mock.Meshes()[0].Spec.Material.Shader)
}

func TestAVignette(t *testing.T) {
	w := litWorld(t)

	w.Spawn(render.Effect{Shader: &renderer.Shader{Source: `
vec3 effect(vec2 uv) {
	return colorAt(uv) * smoothstep(0.9, 0.4, distance(uv, vec2(0.5)));
}`}})

	w.Step(1)
	assert.Len(t, w.Mock.Effects(), 1)
}
