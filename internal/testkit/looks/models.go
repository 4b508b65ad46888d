package looks

import (
	"image/color"
	"math"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/srgb"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

var modelRules = []rule{
	{"AModelsTexturesEachDoTheirPart", modelTexturesShow},
	{"AModelsSecondUVsLayOutItsGlow", modelSecondUVsShow},
	{"AModelsSpecularGlossinessLooksAsItsMetalRoughness", modelGlossShows},
	{"AModelsGlassShowsWhatIsBehind", modelGlassShows},
	{"AModelsMorphTargetsMoveItsEdge", modelMorphsShow},
	{"AModelsCopiesShowTheirWebP", modelCopiesShow},
	{"AModelsLinesAndPointsShow", modelLinesShow},
	{"AModelIsLitByItsLampAndSeenByItsCamera", modelLampShows},
}

// instance shows a model with PBR, 50 times its size.
func (s *scene) instance(m modelmaker.Maker, state model.State) *model.Instance {
	loaded, err := model.Load(fstest.MapFS{"m.glb": {Data: m.GLB()}}, "m.glb")
	s.ok(err)
	state.PBR, state.Transform = true, scaled(50)
	shown, err := loaded.Show(s.RendererAdapter, state)
	s.ok(err)
	return shown
}

// portrait returns a picture of a model, which it then removes.
func (s *scene) portrait(m modelmaker.Maker, state model.State) shot {
	defer s.instance(m, state).Dispose()
	return s.shot()
}

// untoned shows light as it is, with none from the sky.
func (s *scene) untoned() {
	scenery, ok := renderer.As[renderer.Scenery](s.RendererAdapter)
	require.True(s.t, ok)
	s.ok(scenery.SetEnvironment(&renderer.Environment{Sky: renderer.Sky{Hidden: true, NoLight: true}, ToneMapping: renderer.ToneClip, NoSunShadows: true}))
}

func modelTexturesShow(s *scene) {
	s.untoned()
	light, err := s.CreateLight(renderer.LightSpec{Off: true})
	s.ok(err)
	m := modelmaker.Plaque()
	material := m.Materials[0]
	under := func(spec renderer.LightSpec) mgl64.Vec3 {
		s.ok(s.SetLight(light, spec))
		return s.portrait(m, model.State{}).mean(0, 0, 8)
	}
	s.near(mgl64.Vec3{0, 0, 90.0 / 255}, under(renderer.LightSpec{Off: true}), 0.01, "the glow")

	material.EmissiveFactor = [3]float64{}
	fromRight, fromLeft := renderer.LightSpec{Direction: mgl64.Vec3{-1, 0, -1}}, renderer.LightSpec{Direction: mgl64.Vec3{1, 0, -1}}
	s.near(mgl64.Vec3{200, 100, 50}.Mul(1.0/255), under(fromRight), 0.05, "the normals lean right, and it is no metal")
	assert.Less(s.t, under(fromLeft)[0], 0.4)
	m.Meshes[0].Primitives[0].Attributes[gltf.TANGENT] = m.Accessor([][4]float32{{-1, 0, 0, 1}, {-1, 0, 0, 1}, {-1, 0, 0, 1}, {-1, 0, 0, 1}})
	assert.Greater(s.t, under(fromLeft)[0], 0.7, "the file's tangents count")

	all := renderer.LightSpec{Kind: renderer.HemisphericLight, GroundColor: renderer.White}
	shut := under(all)[0]
	material.OcclusionTexture = nil
	assert.InDelta(s.t, 55.0/255, srgb.Decode(shut)/srgb.Decode(under(all)[0]), 0.03, "the occlusion")
}

func modelSecondUVsShow(s *scene) {
	_, err := s.CreateLight(renderer.LightSpec{Off: true})
	s.ok(err)
	m := modelmaker.Plaque()
	glow := m.Texture(painted(16, func(x, _ int) color.NRGBA { return either(x < 8, color.NRGBA{0, 128, 0, 255}, black) }))
	glow.TexCoord, m.Materials[0].EmissiveTexture = 1, glow
	m.Meshes[0].Primitives[0].Attributes[gltf.TEXCOORD_1] = m.Accessor([][2]float32{{1, 1}, {0, 1}, {0, 0}, {1, 0}})
	got := s.portrait(m, model.State{})
	s.near(grey(0), got.mean(-25, 0, 8), 0.01)
	s.near(mgl64.Vec3{0, 0.5, 0}, got.mean(25, 0, 8), 0.01)
}

func squareOf(material *gltf.Material) modelmaker.Maker {
	m := modelmaker.New()
	m.Node(modelmaker.Root, gltf.Node{Mesh: m.Mesh(modelmaker.Square(), material)})
	return m
}

func modelGlossShows(s *scene) {
	_, err := s.CreateLight(renderer.LightSpec{Direction: mgl64.Vec3{0, -0.5, -1}})
	s.ok(err)
	metal, gloss := squareOf(&gltf.Material{}), squareOf(&gltf.Material{})
	metal.Materials[0].PBRMetallicRoughness = &gltf.PBRMetallicRoughness{
		BaseColorTexture: metal.Texture(modelmaker.Dot(250, 180, 90, 255)), RoughnessFactor: new(0.8),
	}
	gloss.Materials[0].Extensions = gltf.Extensions{"KHR_materials_pbrSpecularGlossiness": map[string]*gltf.TextureInfo{
		"diffuseTexture": gloss.Texture(modelmaker.Dot(0, 0, 0, 255)), "specularGlossinessTexture": gloss.Texture(modelmaker.Dot(250, 180, 90, 51)),
	}}
	want := s.portrait(metal, model.State{}).mean(0, 0, 8)
	assert.Greater(s.t, want[0], 0.3)
	s.near(want, s.portrait(gloss, model.State{}).mean(0, 0, 8), 0.01)
}

func modelGlassShows(s *scene) {
	_, err := s.CreateLight(renderer.LightSpec{Off: true})
	s.ok(err)
	s.plane(200, renderer.Material{Color: green}, at(0, 0, -20))
	got := s.portrait(squareOf(&gltf.Material{
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: new(0.0), RoughnessFactor: new(0.0)},
		Extensions:           gltf.Extensions{"KHR_materials_transmission": map[string]int{"transmissionFactor": 1}},
	}), model.State{})
	s.near(rgb(green), got.mean(0, 0, 8), 0.06)
}

func modelMorphsShow(s *scene) {
	shown := s.instance(modelmaker.Banner().Stretchy(), model.State{})
	for _, time := range []float64{0, 0.25, 0.75} {
		s.ok(shown.Set(model.State{Transform: scaled(50), Animation: "grow", Time: time}))
		got, edge := s.shot(), int(50+100*time)
		s.near(rgb(blue), got.at(edge-2, 0), 0.01, time)
		s.near(grey(0), got.at(edge+2, 0), 0.01, time)
	}
}

func modelCopiesShow(s *scene) {
	m := modelmaker.Slider()
	m.Materials[0].PBRMetallicRoughness.BaseColorTexture = m.WebP([]byte(modelmaker.LossyWebP))
	m.Copies(0, gltf.PrimitiveAttributes{"TRANSLATION": m.Accessor([][3]float32{{-2, 0, 0}, {2, 0, 0}})})
	got, want := s.portrait(m, model.State{}), mgl64.Vec3{240, 20, 10}.Mul(1.0/255)
	s.near(want, got.at(-100, 0), 0.015)
	s.near(want, got.at(100, 0), 0.015)
	s.near(grey(0), got.at(0, 0), 0.01)
}

func modelLinesShow(s *scene) {
	m := squareOf(modelmaker.Unlit(1, 1, 1, 1))
	p := m.Meshes[0].Primitives[0]
	p.Indices, p.Mode = nil, gltf.PrimitiveLineLoop
	got := s.portrait(m, model.State{})
	assert.Greater(s.t, got.mean(-50, 0, 4)[0], 0.2, "the line that closes the loop")
	s.near(grey(0), got.mean(0, 0, 80), 0)

	p.Mode = gltf.PrimitivePoints
	got = s.portrait(m, model.State{})
	assert.Greater(s.t, got.mean(50, 50, 4)[0], 0.04)
	s.near(grey(0), got.mean(-50, 0, 20), 0)
}

func modelLampShows(s *scene) {
	s.untoned()
	m := modelmaker.Studio()
	m.Materials[0] = &gltf.Material{PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: new(0.0)}}
	shown := s.instance(m, model.State{Lights: true, Animation: "slide", Time: 1})
	view, err := shown.Camera("eye")
	s.ok(err)
	s.ok(s.SetCamera(view))
	const candela, distance = 10, 2
	s.near(grey(srgb.Encode(candela/math.Pi/(distance*distance))), s.shot().mean(0, 0, 8), 0.06)
}
