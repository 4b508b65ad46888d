package model_test

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

func read(data []byte) (*model.Model, error) { return model.Load(fstest.MapFS{"m": {Data: data}}, "m") }

func show(tb testing.TB, m modelmaker.Maker) (*model.Instance, *mock.Renderer) {
	tb.Helper()
	loaded, err := read(m.GLB())
	require.NoError(tb, err)
	r := mock.New()
	in, err := loaded.Show(r, model.State{})
	require.NoError(tb, err)
	return in, r
}

// only returns what the renderer gets for a model of one primitive.
func only(t *testing.T, m modelmaker.Maker) renderer.MeshSpec {
	t.Helper()
	_, r := show(t, m)
	require.Len(t, r.Meshes(), 1)
	return r.Meshes()[0].Spec
}

func single(g *renderer.Geometry, material *gltf.Material) (modelmaker.Maker, *gltf.Primitive) {
	m := modelmaker.New()
	m.Node(modelmaker.Root, gltf.Node{Mesh: m.Mesh(g, material)})
	return m, m.Meshes[0].Primitives[0]
}

func near(t *testing.T, want, got mgl64.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-5, "want %v, got %v", want, got)
}

func TestNodesComposeAndOnlyTheSceneShows(t *testing.T) {
	m := modelmaker.New()
	square := m.Mesh(modelmaker.Square(), nil)
	turned := m.Node(modelmaker.Root, gltf.Node{Matrix: mgl64.Translate3D(0, 0, 5).Mul4(mgl64.HomogRotate3DZ(math.Pi / 2))})
	doubled := m.Node(turned, gltf.Node{Scale: [3]float64{2, 2, 2}})
	m.Node(doubled, gltf.Node{Name: "leaf", Mesh: square, Translation: [3]float64{3, 0, 0}})
	m.Nodes = append(m.Nodes, &gltf.Node{Mesh: square})
	in, r := show(t, m)
	require.NoError(t, in.Set(model.State{Transform: mgl64.Translate3D(1, 0, 0)}))

	require.Len(t, r.Meshes(), 1)
	leaf, ok := in.Node("leaf")
	low, high := in.Bounds()
	assert.True(t, ok)
	near(t, mgl64.Vec3{1, 6, 5}, r.Meshes()[0].Position())
	near(t, mgl64.Vec3{1, 6, 5}, leaf.Col(3).Vec3())
	near(t, mgl64.Vec3{-1, 4, 5}, low)
	near(t, mgl64.Vec3{3, 8, 5}, high)

	m.Scene, m.Scenes = nil, nil
	_, r = show(t, m)
	assert.Len(t, r.Meshes(), 2, "with no scene, every node shows")
}

func TestMissingNormalsGiveFlatFaces(t *testing.T) {
	m, _ := single(&renderer.Geometry{Positions: [][3]float32{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, Indices: []uint32{0, 1, 2, 0, 2, 3}}, nil)
	assert.Equal(t, [][3]float32{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}}, only(t, m).Geometry.Normals)
}

func TestStripsAndFansKeepTheirWinding(t *testing.T) {
	for mode, corners := range map[gltf.PrimitiveMode][][3]float32{
		gltf.PrimitiveTriangleStrip: {{0, 1}, {0, 0}, {1, 1}, {1, 0}, {2, 1}},
		gltf.PrimitiveTriangleFan:   {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}},
	} {
		m, p := single(&renderer.Geometry{Positions: corners}, nil)
		p.Mode = mode
		g := only(t, m).Geometry
		assert.Subset(t, g.Positions, corners, mode)
		require.Len(t, g.Normals, 9, mode)
		for _, n := range g.Normals {
			assert.Equal(t, [3]float32{0, 0, 1}, n, mode)
		}
	}
}

func TestInterleavedAndNormalisedAttributesAreRead(t *testing.T) {
	m, p := single(modelmaker.Square(), nil)
	at, err := modeler.WriteAccessorsInterleaved(m.Document,
		[][3]int16{{0, 0, 0}, {300, 0, 0}, {0, -2, 0}, {7, 7, 7}},
		[][3]int8{{0, 0, 127}, {0, -128, 0}, {-127, 0, 0}, {}},
		[][4]uint16{{65535, 0, 0, 0}, {0, 13107, 0, 0}, {}, {}})
	require.NoError(t, err)
	m.Accessors[at[1]].Normalized, m.Accessors[at[2]].Normalized = true, true
	m.ExtensionsRequired = []string{"KHR_mesh_quantization"}
	p.Attributes = gltf.PrimitiveAttributes{gltf.POSITION: at[0], gltf.NORMAL: at[1], gltf.COLOR_0: at[2]}
	p.Indices = new(m.Accessor([]uint8{1, 2, 0}))

	assert.Equal(t, &renderer.Geometry{
		Positions: [][3]float32{{300, 0, 0}, {0, -2, 0}, {0, 0, 0}},
		Normals:   [][3]float32{{0, -1, 0}, {-1, 0, 0}, {0, 0, 1}},
		Colors:    [][4]float32{{0, 0.2, 0, 1}, {0, 0, 0, 1}, {1, 0, 0, 1}},
		Indices:   []uint32{0, 1, 2},
	}, only(t, m).Geometry)
}

func makeSparse(m modelmaker.Maker, place uint16) *gltf.Accessor {
	a := m.Accessors[0]
	a.Sparse = &gltf.Sparse{
		Count:   1,
		Indices: gltf.SparseIndices{ComponentType: gltf.ComponentUshort, BufferView: *m.Accessors[m.Accessor([]uint16{place})].BufferView},
		Values:  gltf.SparseValues{BufferView: *m.Accessors[m.Accessor([][3]float32{{7, 8, 9}})].BufferView},
	}
	return a
}

func TestSparseAccessorsReplaceElements(t *testing.T) {
	m, _ := single(modelmaker.Square(), nil)
	a := makeSparse(m, 2)
	assert.Equal(t, [][3]float32{{-1, -1, 0}, {1, -1, 0}, {7, 8, 9}, {-1, 1, 0}}, only(t, m).Geometry.Positions)
	a.BufferView = nil
	assert.Equal(t, [][3]float32{{}, {}, {7, 8, 9}, {}}, only(t, m).Geometry.Positions)
}

func TestAlphaModes(t *testing.T) {
	pixels := []color.NRGBA{{200, 0, 0, 0}, {200, 0, 0, 140}, {200, 0, 0, 200}}
	paletted := image.NewPaletted(image.Rect(0, 0, 3, 1), color.Palette{pixels[0], pixels[1], pixels[2]})
	paletted.Pix = []byte{0, 1, 2}
	direct := &image.NRGBA{Pix: []byte{200, 0, 0, 0, 200, 0, 0, 140, 200, 0, 0, 200}, Stride: 12, Rect: paletted.Rect}
	for mode, want := range map[gltf.AlphaMode]struct {
		alphas       [3]byte
		transparency float64
	}{gltf.AlphaOpaque: {[3]byte{255, 255, 255}, 0}, gltf.AlphaMask: {[3]byte{0, 0, 255}, 0}, gltf.AlphaBlend: {[3]byte{0, 140, 200}, 0.25}} {
		for _, img := range []image.Image{direct, paletted} {
			material := modelmaker.Unlit(1, 1, 1, 0.75)
			material.AlphaMode = mode
			m, _ := single(modelmaker.Square(), material)
			material.PBRMetallicRoughness.BaseColorTexture = m.Texture(img)

			got, a := only(t, m).Material, want.alphas
			assert.Equal(t, []byte{200, 0, 0, a[0], 200, 0, 0, a[1], 200, 0, 0, a[2]}, got.Picture.Image.Pix, mode)
			assert.Equal(t, want.transparency, got.Transparency, mode)
		}
	}
}

func TestMaterialsKeepColourGlowAndSides(t *testing.T) {
	material := modelmaker.Unlit(0.2158605, 0, 1, 1)
	material.Extensions, material.DoubleSided, material.EmissiveFactor = nil, true, [3]float64{0, 1, 0}
	m, _ := single(modelmaker.Square(), material)
	got := only(t, m).Material
	assert.InDelta(t, 128.0/255, got.Color.R, 1e-5)
	assert.Equal(t, renderer.RGB(0, 1, 0), got.Emissive)
	assert.True(t, got.DoubleSided)

	material.PBRMetallicRoughness.BaseColorFactor = &[4]float64{0, 0, 0, 1}
	assert.Equal(t, renderer.Black, only(t, m).Material.Color, "black is not the default grey")
}

func TestTexturesKeepTheirSamplerAndTransform(t *testing.T) {
	m := modelmaker.Slider()
	m.Samplers[0].WrapS, m.Samplers[0].WrapT = gltf.WrapClampToEdge, gltf.WrapMirroredRepeat
	m.Meshes[0].Primitives[0].Attributes[gltf.TEXCOORD_1] = m.Accessor([][2]float32{{1, 0}, {}, {}, {}})
	m.Materials[0].PBRMetallicRoughness.BaseColorTexture.Extensions = gltf.Extensions{
		"KHR_texture_transform": map[string]any{"offset": []int{0, 1}, "scale": []int{3, 3}, "rotation": math.Pi / 2, "texCoord": 1},
	}
	spec := only(t, m)
	p := spec.Material.Picture
	assert.Equal(t, renderer.Picture{Image: p.Image, WrapU: renderer.WrapClamp, WrapV: renderer.WrapMirror, Pixelated: true}, *p)
	assert.InDeltaSlice(t, []float32{0, -2}, spec.Geometry.UVs[0][:], 1e-6)
}

func TestEveryMinFilterIsKept(t *testing.T) {
	for filter, want := range map[gltf.MinFilter]renderer.Picture{
		gltf.MinUndefined:            {},
		gltf.MinLinearMipMapLinear:   {},
		gltf.MinLinearMipMapNearest:  {NearestMipmap: true},
		gltf.MinLinear:               {NoMipmaps: true},
		gltf.MinNearestMipMapLinear:  {PixelatedFar: true},
		gltf.MinNearestMipMapNearest: {PixelatedFar: true, NearestMipmap: true},
		gltf.MinNearest:              {PixelatedFar: true, NoMipmaps: true},
	} {
		m := modelmaker.Slider()
		m.Samplers[0] = &gltf.Sampler{MinFilter: filter}
		got := *only(t, m).Material.Picture
		got.Image = nil
		assert.Equal(t, want, got, filter)
	}
}

func putWord(data []byte, at int, word uint32) []byte {
	binary.LittleEndian.PutUint32(data[at:], word)
	return data
}
