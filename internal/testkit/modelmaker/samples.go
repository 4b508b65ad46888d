package modelmaker

import (
	"image"

	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/renderer"
)

// Square faces +Z and reaches from -1 to 1, with a texture upright on it.
func Square() *renderer.Geometry {
	return &renderer.Geometry{
		Positions: [][3]float32{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
		Normals:   [][3]float32{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
		UVs:       [][2]float32{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

// Unlit returns a material that shows a colour, in linear light, as it is.
func Unlit(r, g, b, a float64) *gltf.Material {
	return &gltf.Material{
		Extensions:           gltf.Extensions{"KHR_materials_unlit": struct{}{}},
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{BaseColorFactor: &[4]float64{r, g, b, a}},
	}
}

// Slider is a [Square], red on the left and green on the right by a texture, at
// the node "plate". Its animation "slide" takes it to X = 2 in one second.
func Slider() Maker {
	m, material := New(), Unlit(1, 1, 1, 1)
	material.PBRMetallicRoughness.BaseColorTexture = m.Texture(&image.NRGBA{
		Pix: []byte{255, 0, 0, 255, 0, 255, 0, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1),
	})
	m.Textures[0].Sampler = new(add(&m.Samplers, &gltf.Sampler{MagFilter: gltf.MagNearest}))
	plate := m.Node(Root, gltf.Node{Name: "plate", Mesh: m.Mesh(Square(), material)})
	m.Animate("slide", plate, gltf.TRSTranslation, []float32{0, 1}, [][3]float32{{0, 0, 0}, {2, 0, 0}})
	return m
}

// Banner is a blue [Square] with a skin: its bottom follows the joint "foot", and
// its top the joint "top". Its animation "raise" lifts that from Y = 1 to 3 in one second.
func Banner() Maker {
	m := New()
	m.Node(Root, gltf.Node{Mesh: m.Mesh(Square(), Unlit(0, 0, 1, 1)), Skin: new(0)})
	foot := m.Node(Root, gltf.Node{Name: "foot"})
	top := m.Node(foot, gltf.Node{Name: "top", Translation: [3]float64{0, 1, 0}})
	attributes := m.Meshes[0].Primitives[0].Attributes
	attributes[gltf.JOINTS_0] = m.Accessor([][4]uint8{{0}, {0}, {1}, {1}})
	attributes[gltf.WEIGHTS_0] = m.Accessor([][4]float32{{1}, {1}, {1}, {1}})
	inverse := m.Accessor([][4][4]float32{
		{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}},
		{{1, 0, 0, 0}, {0, 1, 0, -1}, {0, 0, 1, 0}, {0, 0, 0, 1}},
	})
	add(&m.Skins, &gltf.Skin{Joints: []int{foot, top}, InverseBindMatrices: &inverse})
	m.Animate("raise", top, gltf.TRSTranslation, []float32{0, 1}, [][3]float32{{0, 1, 0}, {0, 3, 0}})
	return m
}

// Dot returns a picture of one pixel.
func Dot(r, g, b, a byte) *image.NRGBA {
	return &image.NRGBA{Pix: []byte{r, g, b, a}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

// Plaque is a [Square] whose material has all five textures, each of one pixel. Its
// images are those of colour, metal and roughness, normals, occlusion and glow, in this order.
func Plaque() Maker {
	m := New()
	m.Node(Root, gltf.Node{Mesh: m.Mesh(Square(), &gltf.Material{
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
			BaseColorTexture: m.Texture(Dot(200, 100, 50, 255)), MetallicRoughnessTexture: m.Texture(Dot(0, 255, 0, 255)),
		},
		NormalTexture:    &gltf.NormalTexture{Index: &m.Texture(Dot(204, 128, 230, 255)).Index},
		OcclusionTexture: &gltf.OcclusionTexture{Index: &m.Texture(Dot(55, 0, 0, 255)).Index},
		EmissiveTexture:  m.Texture(Dot(0, 0, 90, 255)), EmissiveFactor: [3]float64{1, 1, 1},
	})})
	return m
}

// Stretchy gives the [Square] that is m's first mesh, at its first node, two morph targets:
// "wide" moves its right side 2 along X, and "tall" its top 2 along Y. Its new animation
// "grow" takes them from 0 to 1 and 0.5 in one second.
func (m Maker) Stretchy() Maker {
	m.Meshes[0].Extras = map[string][]string{"targetNames": {"wide", "tall"}}
	m.Meshes[0].Primitives[0].Targets = []gltf.PrimitiveAttributes{
		{gltf.POSITION: m.Accessor([][3]float32{{}, {2, 0, 0}, {2, 0, 0}, {}})},
		{gltf.POSITION: m.Accessor([][3]float32{{}, {}, {0, 2, 0}, {0, 2, 0}})},
	}
	m.Animate("grow", 0, gltf.TRSWeights, []float32{0, 1}, []float32{0, 0, 1, 0.5})
	return m
}

// Studio is a [Slider] whose plate carries a point light, at the node "lamp" with Z = 2,
// and a camera, at the node "eye" with Z = 5.
func Studio() Maker {
	m := Slider()
	m.Light(0, gltf.Node{Name: "lamp", Translation: [3]float64{0, 0, 2}}, Light{Type: "point", Intensity: 10})
	lens := &gltf.Camera{Perspective: &gltf.Perspective{Yfov: 0.5, Znear: 0.25, Zfar: new(50.0)}}
	m.Node(0, gltf.Node{Name: "eye", Translation: [3]float64{0, 0, 5}, Camera: new(add(&m.Cameras, lens))})
	return m
}
