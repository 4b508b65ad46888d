package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"
)

const (
	unlitExtension        = "KHR_materials_unlit"
	strengthExtension     = "KHR_materials_emissive_strength"
	glossExtension        = "KHR_materials_pbrSpecularGlossiness"
	transmissionExtension = "KHR_materials_transmission"
	transformExtension    = "KHR_texture_transform"
	lightsExtension       = "KHR_lights_punctual"
	webpExtension         = "EXT_texture_webp"
	copiesExtension       = "EXT_mesh_gpu_instancing"
	ktxExtension          = "KHR_texture_basisu"
)

var (
	supported = []string{
		strengthExtension, glossExtension, unlitExtension, "KHR_mesh_quantization", transformExtension, webpExtension, copiesExtension,
	}
	// onRequest is supported too, but left out of some instances.
	onRequest = map[string]showing{transmissionExtension: withoutPBR, lightsExtension: withoutLights}
	// Metadata has no look, and a model is whole without the lights around it. So a file
	// opens even if it requires these.
	metadata = []string{"KHR_xmp", "KHR_xmp_json_ld"}
	lighting = []string{lightsExtension, "EXT_lights_image_based", "EXT_lights_ies"}
)

const unpack = "convert it with: npx @gltf-transform/cli copy in.glb out.glb"

// conversions says how to rid a file of a compression.
var conversions = map[string]string{
	"KHR_draco_mesh_compression": unpack,
	"EXT_meshopt_compression":    unpack,
	"KHR_meshopt_compression":    "convert it with: npx gltfpack -i in.glb -o out.glb -noq -kn -km -ke",
	ktxExtension:                 "install KTX-Software, and convert it with: npx @gltf-transform/cli ktxdecompress in.glb out.glb",
}

// remedy says what to do about required extensions that are not supported.
func remedy(lacking []string) string {
	if slices.Contains(lacking, ktxExtension) { // Its command unpacks the geometry too.
		return conversions[ktxExtension]
	}
	for _, name := range lacking {
		if command, ok := conversions[name]; ok {
			return command
		}
	}
	return "export it without"
}

// opensWith reports whether a file that requires an extension can be shown.
func opensWith(name string) bool {
	return onRequest[name] != always || slices.Contains(slices.Concat(supported, metadata, lighting), name)
}

// maxNamed is the most extensions that the warnings name.
const maxNamed = 32

// warnOfExtensions adds a warning for each extension that the file uses and that is left out.
func (l *loader) warnOfExtensions() error {
	names := slices.DeleteFunc(l.usedExtensions(), func(name string) bool {
		return slices.Contains(supported, name) || slices.Contains(metadata, name)
	})
	for _, name := range names[:min(len(names), maxNamed)] {
		if slices.Contains(lighting, name) {
			l.warn(onRequest[name], "the lights of "+name+" are not used")
		} else {
			l.warn(onRequest[name], fmt.Sprintf("the extension %.100s is not used", name))
		}
	}
	if len(names) > maxNamed {
		l.warn(always, fmt.Sprintf("%d more extensions are not used", len(names)-maxNamed))
	}
	for _, m := range l.doc.Materials {
		var gloss struct{ SpecularGlossinessTexture *struct{} }
		if m != nil && extension(m.Extensions, glossExtension, &gloss) == nil && gloss.SpecularGlossinessTexture != nil {
			l.warn(withoutPBR, "specular-glossiness textures are not used")
		}
	}
	return nil
}

// usedExtensions returns, sorted, those on a part that is drawn, whether or not the file
// lists them, and the standard ones that it lists. A vendor's that is only listed may be
// anything, such as an editor's notes.
func (l *loader) usedExtensions() []string {
	doc, used := &l.doc, maps.Clone(l.doc.Extensions)
	if used == nil {
		used = gltf.Extensions{}
	}
	for _, name := range slices.Concat(doc.ExtensionsUsed, doc.ExtensionsRequired) {
		if strings.HasPrefix(name, "KHR_") || strings.HasPrefix(name, "EXT_") {
			used[name] = nil
		}
	}
	each(doc.Scenes, func(s *gltf.Scene) { maps.Copy(used, s.Extensions) })
	each(doc.Nodes, func(n *gltf.Node) { maps.Copy(used, n.Extensions) })
	each(doc.Skins, func(s *gltf.Skin) { maps.Copy(used, s.Extensions) })
	each(doc.Animations, func(a *gltf.Animation) { maps.Copy(used, a.Extensions) })
	each(doc.Textures, func(t *gltf.Texture) { maps.Copy(used, t.Extensions) })
	each(doc.Samplers, func(s *gltf.Sampler) { maps.Copy(used, s.Extensions) })
	each(doc.Images, func(i *gltf.Image) { maps.Copy(used, i.Extensions) })
	each(doc.Meshes, func(m *gltf.Mesh) {
		maps.Copy(used, m.Extensions)
		each(m.Primitives, func(p *gltf.Primitive) { maps.Copy(used, p.Extensions) })
	})
	each(doc.Materials, func(m *gltf.Material) {
		maps.Copy(used, m.Extensions)
		if pbr := m.PBRMetallicRoughness; pbr != nil {
			if maps.Copy(used, pbr.Extensions); pbr.BaseColorTexture != nil {
				maps.Copy(used, pbr.BaseColorTexture.Extensions)
			}
		}
	})
	return slices.Sorted(maps.Keys(used))
}

// each visits the items of a list that are not null.
func each[T any](list []*T, visit func(*T)) {
	for _, item := range list {
		if item != nil {
			visit(item)
		}
	}
}
