package model_test

import (
	"image"
	"runtime"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

type object = map[string]any

// physical returns what the renderer gets for a model of one primitive with PBR, and the warnings.
func physical(t *testing.T, m modelmaker.Maker) (renderer.MeshSpec, []string) {
	t.Helper()
	in, r := show(t, m)
	require.NoError(t, in.Set(model.State{PBR: true}))
	require.Len(t, r.Meshes(), 1)
	return r.Meshes()[0].Spec, in.Warnings()
}

func pixel(p *renderer.Picture) []byte { return p.Image.Pix[:4] }

// plain is an adapter with none of the optional abilities.
type plain struct{ renderer.Meshes }

func TestPBRShowsAllFiveTexturesAndTheClassicLookNone(t *testing.T) {
	in, r := show(t, modelmaker.Plaque())
	classic := r.Meshes()[0].Spec
	assert.Nil(t, classic.Material.PBR)
	assert.Zero(t, classic.Material.Emissive)
	assert.Equal(t, []string{"normal, occlusion and metallic-roughness textures are not used", "emissive textures are not used"}, in.Warnings())

	require.NoError(t, in.Set(model.State{PBR: true}))
	got := r.Meshes()[0].Spec.Material
	assert.Same(t, classic.Material.Picture, got.Picture)
	assert.Equal(t, []byte{0, 255, 0, 255}, pixel(got.PBR.MetalRoughness.Picture))
	assert.Equal(t, []byte{204, 128, 230, 255}, pixel(got.PBR.Normal.Picture))
	assert.Equal(t, []byte{55, 0, 0, 255}, pixel(got.PBR.Occlusion.Picture))
	assert.Equal(t, []byte{0, 0, 90, 255}, pixel(got.PBR.Emissive.Picture))
	assert.InDelta(t, 1, got.Emissive.R, 1e-6)
	assert.Empty(t, in.Warnings())

	require.NoError(t, in.Set(model.State{}))
	assert.Equal(t, classic, r.Meshes()[0].Spec)

	other := mock.New()
	foreign, err := in.Model().Show(plain{other}, model.State{PBR: true})
	require.NoError(t, err)
	assert.Equal(t, classic, other.Meshes()[0].Spec)
	assert.Len(t, foreign.Warnings(), 2)
}

func TestTheDefaultMaterialIsRoughWhiteMetal(t *testing.T) {
	m, _ := single(modelmaker.Square(), nil)
	spec, _ := physical(t, m)
	assert.Equal(t, &renderer.PBR{Metallic: 1, Roughness: 1}, spec.Material.PBR)
	assert.Equal(t, renderer.White, spec.Material.Color)
	assert.Zero(t, only(t, m).Material)
}

func TestStrengthsAreWorkedIn(t *testing.T) {
	m := modelmaker.Plaque()
	material := m.Materials[0]
	material.NormalTexture.Scale, material.OcclusionTexture.Strength = new(0.0), new(0.5)
	material.Extensions = gltf.Extensions{
		"KHR_materials_emissive_strength": object{"emissiveStrength": 4},
		"KHR_materials_transmission":      object{"transmissionFactor": 0.5, "transmissionTexture": m.Texture(modelmaker.Dot(51, 0, 0, 255))},
	}
	spec, warnings := physical(t, m)
	pbr := spec.Material.PBR
	assert.Equal(t, []byte{128, 128, 255, 255}, pixel(pbr.Normal.Picture))
	assert.Equal(t, byte(155), pixel(pbr.Occlusion.Picture)[0])
	assert.Equal(t, renderer.White.Times(4), spec.Material.Emissive)
	assert.InDelta(t, 0.1, pbr.Transmission, 1e-9)
	assert.Empty(t, warnings)

	material.EmissiveFactor = [3]float64{}
	spec, _ = physical(t, m)
	assert.Zero(t, spec.Material.PBR.Emissive, "a factor of 0 puts the texture out")
}

func TestUnlitAndMaskedMaterialsInThePhysicalLook(t *testing.T) {
	material := modelmaker.Unlit(1, 1, 1, 1)
	material.AlphaMode, material.AlphaCutoff = gltf.AlphaMask, new(0.25)
	m, _ := single(modelmaker.Square(), material)
	material.PBRMetallicRoughness.BaseColorTexture = m.Texture(modelmaker.Dot(9, 9, 9, 100))
	spec, _ := physical(t, m)
	assert.True(t, spec.Material.Unlit)
	assert.Equal(t, 0.25, spec.Material.AlphaCutoff)
	assert.Equal(t, []byte{9, 9, 9, 100}, pixel(spec.Material.Picture))
}

func TestTexturesLieInUpToTwoWays(t *testing.T) {
	m := modelmaker.Plaque()
	material, attributes := m.Materials[0], m.Meshes[0].Primitives[0].Attributes
	attributes[gltf.TEXCOORD_1] = m.Accessor([][2]float32{{1, 2}, {}, {}, {}})
	attributes[gltf.TANGENT] = m.Accessor([][4]float32{{0, 2, 0, -1}, {}, {}, {}})
	material.NormalTexture.TexCoord, material.EmissiveTexture.TexCoord = 1, 1
	doubled := gltf.Extensions{"KHR_texture_transform": object{"scale": []int{2, 2}}}
	material.NormalTexture.Extensions, material.EmissiveTexture.Extensions, material.OcclusionTexture.Extensions = doubled, doubled, doubled

	spec, warnings := physical(t, m)
	g, pbr := spec.Geometry, spec.Material.PBR
	assert.Equal(t, modelmaker.Square().UVs, g.UVs)
	assert.Equal(t, [2]float32{2, 4}, g.SecondUVs[0])
	assert.Equal(t, [4]float32{0, 1, 0, -1}, g.Tangents[0])
	assert.Equal(t, []bool{false, true, true}, []bool{pbr.MetalRoughness.SecondUVs, pbr.Normal.SecondUVs, pbr.Emissive.SecondUVs})
	assert.Zero(t, pbr.Occlusion)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "the occlusion texture of material 0 is not used: its textures lie in more than two ways")
	assert.Equal(t, modelmaker.Square(), only(t, m).Geometry)
}

func TestSpecularGlossinessBecomesMetalRoughness(t *testing.T) {
	m, _ := single(modelmaker.Square(), &gltf.Material{})
	with := func(gloss object) renderer.Material {
		m.Materials[0].Extensions = gltf.Extensions{"KHR_materials_pbrSpecularGlossiness": gloss}
		spec, warnings := physical(t, m)
		assert.Empty(t, warnings)
		return spec.Material
	}
	gold := with(object{"diffuseFactor": []int{0, 0, 0, 1}, "specularFactor": []float64{1, 0.2158605, 0}, "glossinessFactor": 0.75})
	assert.InDeltaSlice(t, []float64{1, 0.25, 1, 128.0 / 255}, []float64{gold.PBR.Metallic, gold.PBR.Roughness, float64(gold.Color.R), float64(gold.Color.G)}, 1e-4)

	diffuse := m.Texture(&image.NRGBA{Pix: []byte{0, 0, 200, 255, 0, 0, 0, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)})
	specular := m.Texture(&image.NRGBA{Pix: []byte{56, 56, 56, 55, 250, 180, 90, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)})
	both := with(object{"diffuseTexture": diffuse, "specularGlossinessTexture": specular})
	assert.InDeltaSlice(t, []byte{0, 0, 200, 255, 250, 180, 90, 255}, both.Picture.Image.Pix, 1, "blue plastic, and gold")
	assert.InDeltaSlice(t, []byte{255, 200, 0, 255, 255, 0, 255, 255}, both.PBR.MetalRoughness.Picture.Image.Pix, 1)
	assert.Equal(t, renderer.PBR{Metallic: 1, Roughness: 1, MetalRoughness: both.PBR.MetalRoughness}, *both.PBR)
}

// imageBytes returns one of the images in m's buffer, to spoil.
func imageBytes(m modelmaker.Maker, index int) []byte {
	view := m.BufferViews[*m.Images[index].BufferView]
	return m.Buffers[0].Data[view.ByteOffset:][:view.ByteLength]
}

func TestABrokenTextureOfThePhysicalLookIsAWarningThere(t *testing.T) {
	type maker = modelmaker.Maker
	for cause, spoil := range map[string]func(maker){
		"not a readable PNG": func(m maker) { clear(imageBytes(m, 4)) },
		"damaged png file":   func(m maker) { clear(imageBytes(m, 4)[41:50]) },
		"ktxdecompress":      func(m maker) { copy(imageBytes(m, 4), "\xabKTX 20") },
		"gone.png":           func(m maker) { m.Images[4] = &gltf.Image{URI: "gone.png"} },
		"no texture 9":       func(m maker) { m.Materials[0].EmissiveTexture.Index = 9 },
	} {
		m := modelmaker.Plaque()
		spoil(m)
		spec, warnings := physical(t, m)
		require.Len(t, warnings, 1, cause)
		assert.Contains(t, warnings[0], "the emissive texture of material 0 is not used")
		assert.Contains(t, warnings[0], cause)
		assert.Zero(t, spec.Material.Emissive, "the factor alone would light up the whole surface")
		assert.NotNil(t, spec.Material.PBR.Normal.Picture, cause)
	}
}

func TestTheClassicLookDecodesNoTextureThatItDoesNotShow(t *testing.T) {
	m := modelmaker.Plaque()
	m.Materials[0].NormalTexture.Index = &m.Texture(image.NewGray(image.Rect(0, 0, 1024, 1024))).Index
	data := m.GLB()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := read(data)
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))
}

func TestWebPKeepsItsColours(t *testing.T) {
	for name, alpha := range map[string]byte{modelmaker.LosslessWebP: 128, modelmaker.LossyWebP: 255, modelmaker.LossyClearWebP: 128} {
		material := &gltf.Material{AlphaMode: gltf.AlphaBlend, PBRMetallicRoughness: &gltf.PBRMetallicRoughness{}}
		m, _ := single(modelmaker.Square(), material)
		m.ExtensionsRequired, material.PBRMetallicRoughness.BaseColorTexture = []string{"EXT_texture_webp"}, m.WebP([]byte(name))
		assert.InDeltaSlice(t, []byte{240, 20, 10, alpha}, pixel(only(t, m).Material.Picture), 2)

		m.Textures[0].Source = m.Textures[m.Texture(modelmaker.Dot(1, 2, 3, 4)).Index].Source
		spec, _ := physical(t, m)
		assert.InDeltaSlice(t, []byte{240, 20, 10, alpha}, pixel(spec.Material.Picture), 2)
		assert.Equal(t, []byte{1, 2, 3, 4}, pixel(only(t, m).Material.Picture), "the classic look keeps to the fallback")
	}
}

func TestAWebPIsCheckedBeforeMemoryIsTaken(t *testing.T) {
	const lossySize, framedSize = 26, 62 // where the frames give theirs
	for cause, file := range map[string][]byte{
		"cut short":                  []byte(modelmaker.LossyWebP[:60]),
		"do not hold":                putWord([]byte(modelmaker.LossyWebP), lossySize, 8000<<16|8000),
		"each side must be from 1":   putWord([]byte(modelmaker.LossyWebP), lossySize, 9000<<16|9000),
		"not of the size that it de": putWord([]byte(modelmaker.LossyClearWebP), framedSize, 8000<<16|8000),
	} {
		m := modelmaker.Slider()
		m.ExtensionsRequired, m.Materials[0].PBRMetallicRoughness.BaseColorTexture = []string{"EXT_texture_webp"}, m.WebP(file)
		_, err := read(m.GLB())
		assert.ErrorContains(t, err, cause)
	}
}

func TestShadowsAndAShaderReachEveryMesh(t *testing.T) {
	in, r := show(t, modelmaker.Slider())
	shader := &renderer.Shader{Source: "void surface(inout Surface s) {}"}
	require.NoError(t, in.Set(model.State{NoShadow: true, Unshadowed: true, Shader: shader}))
	spec := r.Meshes()[0].Spec
	assert.True(t, spec.NoShadow && spec.Unshadowed)
	assert.Equal(t, shader, spec.Material.Shader)
}

func TestAWebPThatCannotBeDecodedGivesWayToItsFallback(t *testing.T) {
	for _, file := range []string{modelmaker.LossyWebP[:60], modelmaker.LossyWebP[:8]} {
		m := modelmaker.Plaque()
		material := m.Materials[0]
		for _, index := range []int{material.PBRMetallicRoughness.BaseColorTexture.Index, *material.NormalTexture.Index} {
			webp := m.WebP([]byte(file))
			m.Textures[index].Extensions = m.Textures[webp.Index].Extensions
		}
		spec, warnings := physical(t, m)
		require.Empty(t, warnings)
		assert.Equal(t, []byte{200, 100, 50, 255}, pixel(spec.Material.Picture))
		assert.Equal(t, []byte{204, 128, 230, 255}, pixel(spec.Material.PBR.Normal.Picture))
	}
}

func TestSpecularGlossinessLiesOnItsOwnUVs(t *testing.T) {
	m := modelmaker.Plaque()
	second := [][2]float32{{1, 2}, {}, {}, {}}
	m.Meshes[0].Primitives[0].Attributes[gltf.TEXCOORD_1] = m.Accessor(second)
	gold := m.Texture(modelmaker.Dot(250, 180, 90, 255))
	gold.TexCoord = 1
	gloss := object{"specularGlossinessTexture": gold}
	m.Materials[0].Extensions = gltf.Extensions{"KHR_materials_pbrSpecularGlossiness": gloss}

	spec, warnings := physical(t, m)
	assert.Equal(t, second, spec.Geometry.UVs, "the base colour is made from it, and has no other UVs")
	assert.Equal(t, modelmaker.Square().UVs, spec.Geometry.SecondUVs)
	assert.Equal(t, []bool{false, true}, []bool{spec.Material.PBR.MetalRoughness.SecondUVs, spec.Material.PBR.Normal.SecondUVs})
	assert.Empty(t, warnings)

	gloss["diffuseTexture"] = m.Texture(modelmaker.Dot(0, 0, 0, 255))
	spec, warnings = physical(t, m)
	assert.Equal(t, second, spec.Geometry.SecondUVs)
	assert.True(t, spec.Material.PBR.MetalRoughness.SecondUVs)
	assert.Equal(t, []string{"material 0 has one specular colour, since that texture lies another way than its diffuse one"}, warnings)
}
