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
