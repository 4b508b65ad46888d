package render_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"testing"
	"testing/fstest"

	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

func pngFile(t *testing.T, side int) []byte {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, side, side))))
	return file.Bytes()
}

// countDecodes returns a picture's file whose every decoding is counted, and fails.
func countDecodes(t *testing.T) (file []byte, decodes *int) {
	decodes = new(int)
	magic := t.TempDir() // A format stays registered, so each must differ.
	image.RegisterFormat("counted", magic, nil, func(io.Reader) (image.Config, error) {
		*decodes++
		return image.Config{}, io.ErrUnexpectedEOF
	})
	return []byte(magic), decodes
}

func TestMeshesThatShareACutTextureReadItOnce(t *testing.T) {
	w, files := newModelWorld(t)
	whole := pngFile(t, 1024)
	files.MapFS["a.png"] = &fstest.MapFile{Data: whole[:len(whole)/2]}
	for range 500 {
		w.Spawn(render.Mesh{Material: renderer.Material{Texture: "a.png"}})
	}

	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(10) }), "cut short")
	assert.Equal(t, 1, files.reads)
}

func TestABadTextureIsDecodedOnceInAllFramesAndAgainWhenMended(t *testing.T) {
	w, files := newModelWorld(t)
	bad, decodes := countDecodes(t)
	files.MapFS["a.png"] = &fstest.MapFile{Data: bad}
	mesh := entity.Get[render.Mesh](w.Spawn(render.Mesh{Material: renderer.Material{Texture: "a.png"}}))
	fade := func() {
		mesh.Material.Transparency += 0.01
		w.Step(1)
	}
	assert.Error(t, w.CatchErrors(fade))
	for range 20 {
		fade()
	}
	assert.Equal(t, 1, *decodes)

	files.MapFS["a.png"].Data = pngFile(t, 1)
	fade()
	assert.Len(t, w.Mock.Meshes(), 1)
}

func TestABadModelIsDecodedOnceAsEntitiesComeAndGoAndAgainWhenMended(t *testing.T) {
	w, files := newModelWorld(t)
	bad, decodes := countDecodes(t)
	m := modelmaker.Slider()
	m.Images[0] = &gltf.Image{URI: "a.png"}
	files.MapFS["m.glb"], files.MapFS["a.png"] = &fstest.MapFile{Data: m.GLB()}, &fstest.MapFile{Data: bad}
	var e entity.Entity
	for range 20 {
		e.Destroy()
		w.Step(1)
		e = w.Spawn(render.Model{Path: "m.glb"})
		assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "image 0")
	}
	assert.Equal(t, 1, *decodes)

	files.MapFS["a.png"].Data = pngFile(t, 1)
	w.Spawn(render.Model{Path: "m.glb"})
	w.Step(1)
	assert.Len(t, w.Mock.Meshes(), 1)
}

func TestWhatAModelLeavesOutIsAdvisedOnce(t *testing.T) {
	w, files := newModelWorld(t)
	m := modelmaker.Slider()
	m.Materials[0].Extensions = gltf.Extensions{"KHR_materials_transmission": struct{}{}}
	m.Nodes[0].Extensions = gltf.Extensions{"ACME_wind": struct{}{}}
	files.MapFS["glass.glb"] = &fstest.MapFile{Data: m.GLB()}
	var heard []*world.Error
	world.ErrorReported.On(w.Events(), func(e *world.Error) { heard = append(heard, e) })

	for range 3 {
		all := []entity.Entity{
			w.Spawn(render.Model{Path: "glass.glb"}), w.Spawn(render.Model{Path: "./glass.glb"}), w.Spawn(render.Model{Path: "slider.glb"}),
		}
		w.Step(2)
		for _, e := range all {
			e.Destroy()
		}
		w.Step(1)
	}

	require.Len(t, heard, 1)
	assert.True(t, heard[0].Advice)
	assert.Equal(t, "render.model", heard[0].Code)
	assert.EqualError(t, heard[0].Err, `model "glass.glb" is not shown in full: `+
		"the extension ACME_wind is not used; the extension KHR_materials_transmission is not used")
}
