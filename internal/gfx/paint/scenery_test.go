package paint_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/renderer"
)

const bothStages = `uniform vec3 tint;
void vertex(inout Vertex v) { v.position.y += time; }
void surface(inout Surface s) { if (s.uv.x < fwidth(s.uv.y)) discard; s.color = tint; }`

// fillWithLight adds an environment and one of all that it can show.
func (e *easel) fillWithLight() (meshes []renderer.MeshHandle, shader *renderer.Shader) {
	one := renderer.TextureMap{Picture: white(9, 255), SecondUVs: true}
	all := &renderer.PBR{Transmission: 1, MetalRoughness: one, Normal: one, Occlusion: one, Emissive: one}
	rich, dots := triangle(), triangle()
	rich.SecondUVs, rich.Tangents, dots.Topology = make([][2]float32, 3), make([][4]float32, 3), renderer.Points
	shader = &renderer.Shader{Source: bothStages}
	for _, spec := range []renderer.MeshSpec{
		{Geometry: dots},
		{Geometry: rich, Material: renderer.Material{PBR: all}},
		{Shape: renderer.Sphere, Material: renderer.Material{PBR: all, DoubleSided: true}},
		{Shape: renderer.Cylinder, Material: renderer.Material{Picture: white(0, 255), Shader: shader}},
		{Material: renderer.Material{Transparency: 0.01, Shader: shader}},
	} {
		meshes = append(meshes, e.mesh(spec, mgl64.Vec3{}))
	}
	require.NoError(e.t, e.SetEnvironment(&renderer.Environment{Bloom: 1, Fog: renderer.Fog{Density: 1}}))
	require.NoError(e.t, e.SetEffects([]*renderer.Shader{{Source: "vec3 effect(vec2 uv) { return colorAt(uv) * depthAt(uv); }"}}))
	return meshes, shader
}

func TestAStillLitFrameUploadsNothingAndANewPainterDrawsItTheSame(t *testing.T) {
	e := newEasel(t)
	e.fillWithLight()
	e.frame()
	second := e.frame()
	assert.Zero(t, second.Uploaded)
	assert.True(t, assert.ObjectsAreEqual(second.Draws, easelFor(t, e.Stage).paint().Draws))
}

func TestAParameterUploadsOnlyItsBlock(t *testing.T) {
	e := newEasel(t)
	_, shader := e.fillWithLight()
	e.frame()
	programs := len(e.device.Programs())
	shader.Set("tint", 1, 2, 3)
	require.NoError(t, e.UpdateShader(shader))
	e.mesh(renderer.MeshSpec{Hidden: true, Material: renderer.Material{Shader: &renderer.Shader{Source: bothStages}}}, mgl64.Vec3{})
	assert.Equal(t, 16, e.frame().Uploaded)
	assert.Len(t, e.device.Programs(), programs)
}

func TestMaterialsThatDifferInNumbersShareADraw(t *testing.T) {
	e, bumps := newEasel(t), renderer.TextureMap{Picture: white(255)}
	for i := range 100 {
		e.mesh(renderer.MeshSpec{Material: renderer.Material{PBR: &renderer.PBR{Roughness: float64(i) / 100, Normal: bumps}}}, mgl64.Vec3{})
	}
	assert.Equal(t, []int{100}, instances(e.frame()))
}

func TestWhatLightNeededIsFreed(t *testing.T) {
	for _, samples := range []int{0, 4} {
		e := newEasel(t)
		e.picture = paint.NewOffscreen(e.device, samples)
		others := func() int { return e.device.Live() - len(e.device.Programs()) }
		e.frame()
		empty := others()
		meshes, _ := e.fillWithLight()
		e.frame()
		for _, h := range meshes {
			e.DisposeMesh(h)
		}
		require.NoError(t, errors.Join(e.SetEnvironment(nil), e.SetEffects(nil)))
		e.frame()
		assert.Equal(t, empty+1, others(), "only the table of gloss stays")

		e.fillWithLight()
		e.frame()
		e.painter.Free()
		e.picture.Free()
		assert.Zero(t, e.device.Live())
	}
}

func TestShadersThatComeAndGoDoNotPileUp(t *testing.T) {
	e := newEasel(t)
	for i := range 100 {
		require.NoError(t, e.SetEffects([]*renderer.Shader{{Source: fmt.Sprintf("vec3 effect(vec2 uv) { return vec3(%d.0); }", i)}}))
		e.frame()
	}
	assert.Less(t, len(e.device.Programs()), 30)
}

func TestADeviceThatRefusesFloatsStillDrawsAnEnvironment(t *testing.T) {
	e := newEasel(t)
	e.mesh(renderer.MeshSpec{}, mgl64.Vec3{})
	require.NoError(t, e.SetEnvironment(&renderer.Environment{Bloom: 1, NoSunShadows: true}))
	e.device.Refuse = refuseOnly(0)
	for range 2 {
		draws := e.frame().Draws
		require.Len(t, draws, 2, "the mesh and the sky")
		assert.NotContains(t, draws[0].Source, "#define LINEAR")
	}
}

func TestRefusedShadowsAreReportedOnceAndTheRestIsDrawn(t *testing.T) {
	e := newEasel(t)
	e.mesh(renderer.MeshSpec{}, mgl64.Vec3{})
	e.frame()
	must(e.CreateLight(renderer.LightSpec{Shadows: true}))
	e.device.Refuse = refuseOnly(0)
	require.ErrorIs(t, e.painter.Paint(e.picture, size), errDriver)
	assert.Len(t, e.device.Take().Draws, 1)
	assert.Len(t, e.frame().Draws, 1)
}
