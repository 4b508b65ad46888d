// Package modelmaker writes glTF files, so that tests and examples need carry none.
//
//	m := modelmaker.New()
//	m.Node(modelmaker.Root, gltf.Node{Mesh: m.Mesh(modelmaker.Square(), nil)})
//	files := fstest.MapFS{"square.glb": {Data: m.GLB()}}
//
// It panics on what it cannot write.
package modelmaker

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/orrery-ecs/orrery/renderer"
)

// Root is the parent of the scene's own nodes.
const Root = -1

// Maker is a document that is being built. It may also be edited directly.
type Maker struct{ *gltf.Document }

// New returns a Maker with an empty scene.
func New() Maker { return Maker{gltf.NewDocument()} }

func check(err error) {
	if err != nil {
		panic("modelmaker: " + err.Error())
	}
}

func add[T any](list *[]*T, item *T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

// Accessor adds a slice of numbers, or of arrays of them.
func (m Maker) Accessor(data any) int {
	return modeler.WriteAccessor(m.Document, gltf.TargetNone, data)
}

// Mesh adds a mesh of one primitive. material may be nil.
func (m Maker) Mesh(g *renderer.Geometry, material *gltf.Material) *int {
	p := &gltf.Primitive{Attributes: gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(m.Document, g.Positions)}}
	if len(g.Normals) > 0 {
		p.Attributes[gltf.NORMAL] = m.Accessor(g.Normals)
	}
	if len(g.UVs) > 0 {
		p.Attributes[gltf.TEXCOORD_0] = m.Accessor(g.UVs)
	}
	if len(g.Colors) > 0 {
		p.Attributes[gltf.COLOR_0] = m.Accessor(g.Colors)
	}
	if len(g.Indices) > 0 {
		p.Indices = new(m.Accessor(g.Indices))
	}
	if material != nil {
		if !slices.Contains(m.Materials, material) {
			add(&m.Materials, material)
		}
		p.Material = new(slices.Index(m.Materials, material))
	}
	return new(add(&m.Meshes, &gltf.Mesh{Primitives: []*gltf.Primitive{p}}))
}

// Node adds a node below a parent, or [Root].
func (m Maker) Node(parent int, n gltf.Node) int {
	index, siblings := add(&m.Nodes, &n), &m.Scenes[0].Nodes
	if parent != Root {
		siblings = &m.Nodes[parent].Children
	}
	*siblings = append(*siblings, index)
	return index
}

// Texture adds img as a PNG in the buffer.
func (m Maker) Texture(img image.Image) *gltf.TextureInfo {
	var file bytes.Buffer
	check(png.Encode(&file, img))
	source, err := modeler.WriteImage(m.Document, "", "image/png", &file)
	check(err)
	return &gltf.TextureInfo{Index: add(&m.Textures, &gltf.Texture{Source: &source})}
}

// Light is a light of KHR_lights_punctual.
type Light struct {
	Type      string  `json:"type"`
	Intensity float64 `json:"intensity"`
	Range     float64 `json:"range,omitempty"`
}

// Light adds a node that has a light.
func (m Maker) Light(parent int, n gltf.Node, light Light) int {
	const name = "KHR_lights_punctual"
	if m.Extensions == nil {
		m.Extensions = gltf.Extensions{}
	}
	known, _ := m.Extensions[name].(map[string][]Light)
	m.Extensions[name] = map[string][]Light{"lights": append(known["lights"], light)}
	n.Extensions = gltf.Extensions{name: map[string]int{"light": len(known["lights"])}}
	return m.Node(parent, n)
}

// Copies repeats a node's mesh by EXT_mesh_gpu_instancing. The attributes are TRANSLATION,
// ROTATION and SCALE.
func (m Maker) Copies(node int, attributes gltf.PrimitiveAttributes) {
	m.Nodes[node].Extensions = gltf.Extensions{"EXT_mesh_gpu_instancing": map[string]gltf.PrimitiveAttributes{"attributes": attributes}}
}

// WebP adds a texture that has only a WebP file, by EXT_texture_webp.
func (m Maker) WebP(file []byte) *gltf.TextureInfo {
	source, err := modeler.WriteImage(m.Document, "", "image/webp", bytes.NewReader(file))
	check(err)
	return &gltf.TextureInfo{Index: add(&m.Textures, &gltf.Texture{Extensions: gltf.Extensions{"EXT_texture_webp": map[string]int{"source": source}}})}
}

// Animate adds a linear channel to the animation of a name, and returns its sampler.
func (m Maker) Animate(name string, node int, path gltf.TRSProperty, times []float32, values any) *gltf.AnimationSampler {
	index := slices.IndexFunc(m.Animations, func(a *gltf.Animation) bool { return a.Name == name })
	if index < 0 {
		index = add(&m.Animations, &gltf.Animation{Name: name})
	}
	a, sampler := m.Animations[index], &gltf.AnimationSampler{Input: m.Accessor(times), Output: m.Accessor(values)}
	input := m.Accessors[sampler.Input]
	input.Min, input.Max = []float64{float64(times[0])}, []float64{float64(times[len(times)-1])}
	add(&a.Channels, &gltf.AnimationChannel{Sampler: add(&a.Samplers, sampler), Target: gltf.AnimationChannelTarget{Node: &node, Path: path}})
	return sampler
}

// GLB returns the document as a binary file.
func (m Maker) GLB() []byte {
	var file bytes.Buffer
	check(gltf.NewEncoder(&file).Encode(m.Document))
	return file.Bytes()
}

// JSON returns the document as text. A buffer that has no URI is embedded.
func (m Maker) JSON() []byte {
	doc := *m.Document
	doc.Buffers = nil
	for _, original := range m.Buffers {
		b := *original
		if add(&doc.Buffers, &b); b.URI == "" {
			b.EmbeddedResource()
		}
	}
	data, err := json.MarshalIndent(&doc, "", " ")
	check(err)
	return data
}
