//go:build cgo && linux

package host_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/material"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n/host"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/looks"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/renderertest"
	"github.com/orrery-ecs/orrery/system/g3nnode"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func TestContract(t *testing.T) {
	if !alone(t, 96) {
		return
	}
	// Nodes that cannot be seen still have g3n's renderer change the state between the passes.
	opener := func(t *testing.T, files fs.FS) renderer.RendererAdapter {
		r, err := host.Open(title, 320, 240, host.WithFS(files))
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, r.Close()) })
		unseen, outside := cube(red, 0, 1e6), panel(red)
		unseen.SetCullable(false)
		paint := unseen.GetMaterial(0).GetMaterial()
		paint.SetWireframe(true)
		paint.SetBlending(material.BlendMultiply)
		paint.SetDepthTest(false)
		paint.SetSide(material.SideBack)
		outside.SetPosition(-500, -500)
		r.Scene().Add(unseen).Add(outside)
		return r
	}
	renderertest.Run(t, opener)
	renderertest.RunPixels(t, opener)
	looks.RunShared(t, opener)
}

func skybox(t *testing.T, c color.RGBA) *graphic.Skybox {
	t.Helper()
	face := image.NewRGBA(image.Rect(0, 0, 2, 2))
	draw.Draw(face, face.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	path := filepath.Join(t.TempDir(), "sky")
	file, err := os.Create(path + ".png")
	require.NoError(t, err)
	require.NoError(t, png.Encode(file, face))
	require.NoError(t, file.Close())
	sky, err := graphic.NewSkybox(graphic.SkyboxData{DirAndPrefix: path, Extension: "png"})
	require.NoError(t, err)
	return sky
}

func TestOneFrame(t *testing.T) {
	if !alone(t, 96) {
		return
	}
	t.Run("nodes and meshes hide each other, before the sky", func(t *testing.T) {
		s := open(t)
		group := core.NewNode().Add(skybox(t, blue))
		s.Scene().Add(cube(green, -1, 1)).Add(cube(green, 1, -1)).Add(group)
		s.mesh(red, 0, -1, 0)
		s.mesh(red, 0, 1, 0)
		for _, camera := range []renderer.Camera{
			{Projection: renderer.Orthographic, Position: mgl64.Vec3{0, 0, 10}}, {Position: mgl64.Vec3{0, 0, 10}, Near: 2},
		} {
			require.NoError(t, s.SetCamera(camera))
			assert.Equal(t, []color.RGBA{green, red, blue}, []color.RGBA{s.at(-1), s.at(1), s.at(3)})
		}
		group.SetVisible(false)
		assert.Equal(t, white, s.at(3))
	})
	t.Run("glass shows a node behind it, and not over one in front", func(t *testing.T) {
		s := open(t)
		s.Scene().Add(cube(green, -1, 2)).Add(cube(green, 1, -2))
		s.mesh(red, 0.5, -1, 0)
		s.mesh(red, 0.5, 1, 0)
		assert.Equal(t, green, s.at(-1))
		through := s.at(1)
		assert.True(t, through.R > 100 && through.G > 50 && through.B == 0, "%v", through)
	})
	t.Run("the HUD is over the nodes, and the panels over all", func(t *testing.T) {
		s := open(t)
		wall := cube(green, 0, 4.9) // its face is on the near plane, where the panels' depths are
		wall.SetScale(10, 10, 9.999)
		s.Scene().Add(panel(yellow)).Add(wall)
		_, err := s.CreateRect(renderer.RectSpec{Width: 200, Height: 100, Color: ours(red)})
		require.NoError(t, err)
		img := s.picture()
		assert.Equal(t, []color.RGBA{yellow, red, green}, []color.RGBA{img.RGBAAt(50, 25), img.RGBAAt(150, 75), img.RGBAAt(300, 200)})
	})
	t.Run("one node is drawn in every frame", func(t *testing.T) { // g3n does not bind its program again.
		s := open(t)
		s.Scene().Add(cube(green, -1, 0))
		s.mesh(red, 0, 1, 0)
		for range 3 {
			require.NoError(t, s.Draw())
			assert.Equal(t, []color.RGBA{green, red}, []color.RGBA{s.at(-1), s.at(1)})
		}
	})
	t.Run("a bad shader is an error", func(t *testing.T) {
		s := open(t)
		broken := cube(green, 0, 0)
		broken.GetMaterial(0).GetMaterial().SetShader("missing")
		s.Scene().Add(broken)
		require.ErrorContains(t, s.Draw(), "missing")
		s.Scene().Remove(broken)
		assert.NoError(t, s.Draw())
	})
	t.Run("a tied node shows where its entity is", func(t *testing.T) {
		s := open(t)
		w := world.New(world.WithRenderer(struct{ renderer.RendererAdapter }{s.Renderer}))
		require.NoError(t, w.Use(g3nnode.Plugin()))
		e := w.Spawn(g3nnode.Tie{Node: cube(green, 0, 0), Owned: true}, transform.At(1, 0, 0))
		w.Spawn(g3nnode.Tie{Node: cube(blue, 0, 0), Owned: true}, transform.At(-3, 0, 0))
		shown := func() []color.RGBA {
			require.NoError(t, w.Update(0.01))
			return []color.RGBA{s.at(1), s.at(3)}
		}
		assert.Equal(t, []color.RGBA{green, white}, shown())
		entity.Get[transform.Transform](e).Position[0] = 3
		assert.Equal(t, []color.RGBA{white, green}, shown())
		e.SetActive(false)
		assert.Equal(t, []color.RGBA{white, white}, shown())
		e.SetActive(true)
		assert.Equal(t, []color.RGBA{white, green}, shown())
		e.Destroy()
		assert.Equal(t, []color.RGBA{white, white}, shown())
		require.NoError(t, w.Close())
		assert.Empty(t, s.Scene().Children())
	})
}

func TestTheWorldsLightsLightTheNodes(t *testing.T) {
	if !alone(t, 96) {
		return
	}
	grey, away, front := color.RGBA{160, 160, 160, 255}, mgl64.Vec3{0, 0, -1}, mgl64.Vec3{0, 0, 4}
	matte := func() *graphic.Mesh {
		paint := material.NewStandard(theirs(grey))
		paint.SetSpecularColor(theirs(color.RGBA{}))
		return graphic.NewMesh(geometry.NewCube(1), paint)
	}
	for i, specs := range [][]renderer.LightSpec{
		nil,
		{{Off: true}},
		{{Direction: away, Color: ours(red)}},
		{{Direction: away, Intensity: 0.3}, {Kind: renderer.HemisphericLight, Intensity: 0.3}},
		{{Direction: front}},
		{{Kind: renderer.HemisphericLight, Direction: front, Color: ours(blue)}},
		{{Kind: renderer.HemisphericLight, GroundColor: ours(white), Intensity: 0.5}},
		{{Kind: renderer.PointLight, Position: front, Color: ours(green)}},
		{{Kind: renderer.PointLight, Position: front, Range: 1}},
		{{Kind: renderer.SpotLight, Position: front, Direction: away}},
		{{Kind: renderer.SpotLight, Position: front, Direction: mgl64.Vec3{1, 0, -1}}},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			s := open(t)
			for _, spec := range specs {
				_, err := s.CreateLight(spec)
				require.NoError(t, err)
			}
			h, err := s.CreateMesh(renderer.MeshSpec{Material: renderer.Material{Color: ours(grey), Specular: renderer.Black}})
			require.NoError(t, err)
			want := s.at(0.4)
			s.DisposeMesh(h)
			s.Scene().Add(matte())
			got := s.at(0.4)
			assert.InDeltaSlice(t, []uint8{want.R, want.G, want.B}, []uint8{got.R, got.G, got.B}, 25, "%+v", specs)
		})
	}
	t.Run("the default lights give way to g3n's", func(t *testing.T) {
		s := open(t)
		s.Scene().Add(matte()).Add(light.NewAmbient(theirs(red), 1))
		assert.Equal(t, color.RGBA{R: 160, A: 255}, s.at(0))
	})
}
