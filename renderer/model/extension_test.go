package model_test

import (
	"fmt"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
)

func TestAFileThatRequiresLightsOrMetadataOpens(t *testing.T) {
	m := modelmaker.Slider()
	m.ExtensionsUsed = []string{"KHR_lights_punctual", "KHR_xmp_json_ld"}
	m.ExtensionsRequired = m.ExtensionsUsed
	m.Extensions = gltf.Extensions{"KHR_lights_punctual": map[string]any{"lights": []any{map[string]any{"type": "point"}}}}
	m.Node(modelmaker.Root, gltf.Node{Extensions: gltf.Extensions{"KHR_lights_punctual": map[string]any{"light": 0}}})

	loaded, err := read(m.GLB())

	require.NoError(t, err)
	assert.Equal(t, []string{"the lights of KHR_lights_punctual are not used"}, loaded.Warnings())
}

func TestAnExtensionThatIsLeftOutIsAWarningWhereverItIs(t *testing.T) {
	type maker = modelmaker.Maker
	for name, use := range map[string]func(maker, gltf.Extensions){
		"KHR_materials_transmission": func(m maker, e gltf.Extensions) { m.Materials[0].Extensions = e },
		"KHR_node_visibility":        func(m maker, e gltf.Extensions) { m.Nodes[0].Extensions = e },
		"KHR_materials_variants":     func(m maker, e gltf.Extensions) { m.Meshes[0].Primitives[0].Extensions = e },
		"MSFT_texture_dds":           func(m maker, e gltf.Extensions) { m.Textures[0].Extensions = e },
		"ACME_fog":                   func(m maker, e gltf.Extensions) { m.Extensions = e },
		"EXT_meshopt_compression":    func(m maker, _ gltf.Extensions) { m.ExtensionsUsed = []string{"EXT_meshopt_compression"} },
	} {
		m := modelmaker.Slider()
		use(m, gltf.Extensions{name: struct{}{}, "KHR_materials_unlit": struct{}{}})
		loaded, err := read(m.JSON())
		require.NoError(t, err)
		assert.Equal(t, []string{"the extension " + name + " is not used"}, loaded.Warnings())
	}
}

func TestThePartOfAnExtensionThatIsLeftOutIsAWarning(t *testing.T) {
	m := modelmaker.Slider()
	m.Materials[0].Extensions = gltf.Extensions{
		"KHR_materials_pbrSpecularGlossiness": map[string]any{"specularGlossinessTexture": gltf.TextureInfo{}},
	}
	loaded, err := read(m.JSON())
	require.NoError(t, err)
	assert.Equal(t, []string{"specular-glossiness textures are not used"}, loaded.Warnings())
}

func TestWarningsNameOnlySoManyExtensions(t *testing.T) {
	m := modelmaker.Slider()
	for i := range 1000 {
		m.ExtensionsUsed = append(m.ExtensionsUsed, fmt.Sprint("EXT_", i))
	}
	loaded, err := read(m.JSON())
	require.NoError(t, err)
	assert.Equal(t, []string{"968 more extensions are not used"}, loaded.Warnings()[32:])
}

func TestForCompressionTheErrorNamesACommand(t *testing.T) {
	for name, command := range map[string]string{
		"KHR_draco_mesh_compression": "npx @gltf-transform/cli copy in.glb out.glb",
		"EXT_meshopt_compression":    "npx @gltf-transform/cli copy in.glb out.glb",
		"KHR_meshopt_compression":    "npx gltfpack -i in.glb -o out.glb",
		"KHR_texture_basisu":         "npx @gltf-transform/cli ktxdecompress in.glb out.glb",
		"ACME_secret":                "export it without",
	} {
		m := modelmaker.Slider()
		m.ExtensionsRequired = []string{name}
		_, err := read(m.GLB())
		assert.ErrorContains(t, err, name)
		assert.ErrorContains(t, err, command)
	}
}
