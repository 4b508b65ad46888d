package render_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

const (
	tinted = "uniform float amount;\nvoid surface(inout Surface s) { s.color *= amount; }"
	passOn = "vec3 effect(vec2 uv) { return colorAt(uv); }"
)

func TestTheEnvironmentOfHighestPriorityCounts(t *testing.T) {
	w := newWorld(t)
	day := w.Spawn(render.Environment{Exposure: 1})
	w.Spawn(render.Environment{Exposure: 2}).SetActive(false)
	cave := w.Spawn(render.Environment{Sky: renderer.Sky{NoLight: true}, Bloom: 0.5, Priority: 1})
	w.Step(1)
	assert.Equal(t, &renderer.Environment{Sky: renderer.Sky{NoLight: true}, Bloom: 0.5}, w.Mock.Environment())
	assert.Empty(t, sent(w))

	cave.Destroy()
	entity.Get[render.Environment](day).Fog.Density = 0.1
	assert.Equal(t, []string{"SetEnvironment"}, sent(w))
	assert.Equal(t, &renderer.Environment{Exposure: 1, Fog: renderer.Fog{Density: 0.1}}, w.Mock.Environment())

	day.Destroy()
	w.Step(1)
	assert.Nil(t, w.Mock.Environment())
}

func TestTheComponentHasEveryFieldOfTheSpec(t *testing.T) {
	for field := range reflect.TypeFor[renderer.Environment]().Fields() {
		same, _ := reflect.TypeFor[render.Environment]().FieldByName(field.Name)
		assert.Equal(t, field.Type, same.Type, field.Name)
	}
}

// told plays some frames, and returns the one error that they gave.
func told(t *testing.T, w *worldtest.World) string {
	t.Helper()
	var all interface{ Unwrap() []error }
	require.ErrorAs(t, w.CatchErrors(func() { w.Step(3) }), &all)
	require.Len(t, all.Unwrap(), 1)
	return all.Unwrap()[0].Error()
}

func TestABadEnvironmentIsReportedOnceAndTheLastGoodOneStays(t *testing.T) {
	w := newWorld(t)
	e := entity.Get[render.Environment](w.Spawn(render.Environment{Exposure: 1}))
	w.Step(1)
	for want, bad := range map[string]render.Environment{
		`panorama "absent.hdr"`:          {Sky: renderer.Sky{Panorama: "absent.hdr"}},
		"Environment.Exposure is NaN":    {Exposure: math.NaN()},
		"Environment.Fog.Density is -1":  {Fog: renderer.Fog{Density: -1}},
		"Environment.Sky.Zenith is {255": {Sky: renderer.Sky{Zenith: renderer.Color{R: 255}}},
	} {
		*e = bad
		assert.Contains(t, told(t, w), want)
		assert.Equal(t, &renderer.Environment{Exposure: 1}, w.Mock.Environment())
	}
}

func TestAnEditThroughAPBRShowsOnAllThatShareIt(t *testing.T) {
	w, shared := newWorld(t), &renderer.PBR{}
	for _, pbr := range []*renderer.PBR{shared, shared, {}, nil} {
		w.Spawn(render.Mesh{Material: renderer.Material{PBR: pbr}})
	}
	w.Step(1)
	assert.Empty(t, sent(w))
	shared.Roughness = 0.5
	assert.Equal(t, []string{"SetMeshMaterial", "SetMeshMaterial"}, sent(w))
	assert.Empty(t, sent(w))
}

func TestWhatWasRefusedShowsOnceItIsMendedInPlace(t *testing.T) {
	for want, spoil := range map[string]func(*renderer.PBR, *renderer.Shader){
		"Material.PBR.Roughness is NaN":     func(p *renderer.PBR, _ *renderer.Shader) { p.Roughness = math.NaN() },
		"Material.PBR.Normal.Picture.Image": func(p *renderer.PBR, _ *renderer.Shader) { p.Normal.Picture = &renderer.Picture{} },
		`texture "absent.png"`:              func(p *renderer.PBR, _ *renderer.Shader) { p.Occlusion.Texture = "absent.png" },
		`Params has "amont", but`:           func(_ *renderer.PBR, s *renderer.Shader) { s.Set("amont", 1) },
		"amount has 2 numbers":              func(_ *renderer.PBR, s *renderer.Shader) { s.Set("amount", 1, 2) },
		"amount is [+Inf]":                  func(_ *renderer.PBR, s *renderer.Shader) { s.Set("amount", math.Inf(1)) },
		"line 2: this { is never closed":    func(_ *renderer.PBR, s *renderer.Shader) { s.Source = strings.TrimSuffix(tinted, "}") },
		"must define void surface":          func(_ *renderer.PBR, s *renderer.Shader) { s.Source = passOn },
		`shader "absent.glsl"`:              func(_ *renderer.PBR, s *renderer.Shader) { s.Source, s.Path = "", "absent.glsl" },
		"neither a Source nor a Path":       func(_ *renderer.PBR, s *renderer.Shader) { s.Source = "" },
		"the sampler noise has no path":     func(_ *renderer.PBR, s *renderer.Shader) { s.Source += "uniform sampler2D noise;" },
		`Textures has "noise", but`:         func(_ *renderer.PBR, s *renderer.Shader) { s.Textures = map[string]string{"noise": "a"} },
	} {
		w, pbr, shader := newWorld(t), &renderer.PBR{}, &renderer.Shader{}
		mend := func() {
			*pbr, *shader = renderer.PBR{}, renderer.Shader{Source: tinted}
			shader.Set("amount", 1)
		}
		mend()
		spoil(pbr, shader)
		require.NoError(t, w.Spawn(render.Mesh{Material: renderer.Material{PBR: pbr, Shader: shader}}).SetName("sea"))
		assert.Regexp(t, "sea.*"+regexp.QuoteMeta(want), told(t, w))
		mend()
		w.Step(1)
		require.Len(t, w.Mock.Meshes(), 1, want)

		spoil(pbr, shader)
		assert.Regexp(t, "sea.*"+regexp.QuoteMeta(want), told(t, w), "also when it is spoilt later")
		assert.Len(t, w.Mock.Meshes(), 1)
	}
}

func TestAParameterCostsOneCallAndNoAllocation(t *testing.T) {
	w, shader := newWorld(t), &renderer.Shader{Source: tinted}
	shader.Set("amount", 0)
	for range 10 {
		w.Spawn(render.Mesh{Material: renderer.Material{Shader: shader}})
	}
	w.Spawn(render.Environment{}, render.Effect{Shader: &renderer.Shader{Source: passOn}})
	frame := func() {
		shader.Set("amount", w.Elapsed())
		w.Step(1)
	}
	frame()
	assert.Zero(t, testing.AllocsPerRun(20, frame))
	assert.Equal(t, w.Elapsed(), w.Mock.ShaderTime())
	w.Mock.Record()
	frame()
	assert.Len(t, w.Mock.Calls("UpdateShader", "SetMesh", "SetMeshMaterial", "SetEffects"), 1)
}

func TestWhatTheDriverRefusesIsReportedOnce(t *testing.T) {
	w, shader := newWorld(t), &renderer.Shader{Source: tinted}
	for range 10 {
		w.Spawn(render.Mesh{Material: renderer.Material{Shader: shader}})
	}
	w.Mock.Fail("ShaderError", errors.New("line 2: no"))
	assert.Contains(t, told(t, w), "line 2: no")
}

func TestEffectsRunByLayerAndAgeWithoutTheBadOnes(t *testing.T) {
	w := newWorld(t)
	var shaders [5]*renderer.Shader
	var all []entity.Entity
	for i, effect := range []render.Effect{{Layer: 1}, {}, {}, {Off: true}, {}} {
		shaders[i] = &renderer.Shader{Source: passOn + fmt.Sprint("//", i)}
		effect.Shader = shaders[i]
		all = append(all, w.Spawn(effect))
	}
	shaders[2].Source = tinted
	assert.Contains(t, told(t, w), "must define vec3 effect")
	assert.Equal(t, []*renderer.Shader{shaders[1], shaders[4], shaders[0]}, w.Mock.Effects())

	shaders[2].Source = passOn
	all[1].Destroy()
	w.Step(1)
	assert.Equal(t, []*renderer.Shader{shaders[2], shaders[4], shaders[0]}, w.Mock.Effects())
	for _, e := range all {
		e.Destroy()
	}
	w.Step(1)
	assert.Empty(t, w.Mock.Effects())
	assert.Empty(t, sent(w))
}

func TestAnAdapterWithoutSceneryIgnoresIt(t *testing.T) {
	m := mock.New()
	w := world.New(world.WithRenderer(opaqueAdapter{m}))
	require.NoError(t, w.Use(render.Plugin()))
	w.Spawn(render.Environment{}, render.Effect{Shader: &renderer.Shader{}}, render.Mesh{Material: renderer.Material{PBR: &renderer.PBR{}}})
	require.NoError(t, w.Update(tick))
	assert.Nil(t, m.Environment())
	assert.Len(t, m.Meshes(), 1)
	require.NoError(t, w.Close())
}

type opaqueAdapter struct{ renderer.RendererAdapter }

func (opaqueAdapter) Unwrap() renderer.RendererAdapter { return nil }
