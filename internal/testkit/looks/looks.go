// Package looks checks, by their pixels, all that the painter's devices draw beyond
// plain meshes. These rules are not in renderertest, since users' own
// adapters were never held to them.
//
//	looks.Run(t, open)
package looks

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/renderer/renderertest"
)

// Every rule starts on a black screen of this size, with one pixel to a unit.
const width, height = 320, 240

var (
	flatCamera       = renderer.Camera{Projection: renderer.Orthographic, Position: mgl64.Vec3{0, 0, 500}, Height: height}
	red, green, blue = renderer.Color{R: 1}, renderer.Color{G: 1}, renderer.Color{B: 1}
)

type rule struct {
	name  string
	check func(s *scene)
}

// Run checks every rule in a subtest. The adapter must have one pixel to a point.
func Run(t *testing.T, open renderertest.OpenFunc) {
	RunShared(t, open)
	check(t, open, afterRules)
}

// RunShared is [Run] for an adapter that shares its frame with another renderer, and so has
// neither bloom nor effects.
func RunShared(t *testing.T, open renderertest.OpenFunc) {
	check(t, open, slices.Concat(
		cutOutRules, glassRules, samplingRules, materialRules, skyRules, shadowRules, shaderRules, levelRules, modelRules, characterRules,
		quadRules, hudRules,
	))
}

func check(t *testing.T, open renderertest.OpenFunc, rules []rule) {
	for _, rule := range rules {
		t.Run(rule.name, func(t *testing.T) {
			s := &scene{t: t, files: fstest.MapFS{}}
			s.RendererAdapter = open(t, s.files)
			defer func() { assert.NoError(t, s.Close()) }()
			s.ok(s.Resize(width, height))
			s.ok(s.SetCamera(flatCamera))
			s.SetClearColor(renderer.Black)
			rule.check(s)
		})
	}
}

// scene is the adapter under test, with calls that must not fail.
type scene struct {
	renderer.RendererAdapter
	t      *testing.T
	files  fstest.MapFS
	meshes []renderer.MeshHandle
}

func (s *scene) ok(err error) {
	s.t.Helper()
	require.NoError(s.t, err)
}

// add shows an unlit mesh.
func (s *scene) add(spec renderer.MeshSpec, transform mgl64.Mat4) renderer.MeshHandle {
	spec.Material.Unlit = true
	return s.put(spec, transform)
}

func (s *scene) plane(side float64, material renderer.Material, transform mgl64.Mat4) renderer.MeshHandle {
	return s.add(renderer.MeshSpec{Shape: renderer.Plane, Width: side, Height: side, Material: material}, transform)
}

func (s *scene) show(m modelmaker.Maker, transform mgl64.Mat4) {
	loaded, err := model.Load(fstest.MapFS{"m.glb": {Data: m.GLB()}}, "m.glb")
	s.ok(err)
	shown, err := loaded.Show(s, model.State{Transform: transform})
	s.ok(err)
	s.meshes = slices.AppendSeq(s.meshes, shown.Meshes())
}

// empty removes all meshes.
func (s *scene) empty() {
	for _, h := range s.meshes {
		s.DisposeMesh(h)
	}
	s.meshes = nil
}

// file stores an image as a PNG, and returns its name.
func (s *scene) file(name string, img image.Image) string {
	var data bytes.Buffer
	s.ok(png.Encode(&data, img))
	s.files[name] = &fstest.MapFile{Data: data.Bytes()}
	return name
}

// shot is a screenshot whose point 0, 0 is its middle, with Y up.
type shot struct{ *image.RGBA }

func (s *scene) shot() shot {
	s.ok(s.Draw())
	img, err := s.Screenshot()
	s.ok(err)
	return shot{img}
}

func (p shot) at(x, y int) mgl64.Vec3 {
	c := p.RGBAAt(width/2+x, height/2-1-y)
	return mgl64.Vec3{float64(c.R), float64(c.G), float64(c.B)}.Mul(1.0 / 255)
}

// mean returns the mean colour of a square around a point.
func (p shot) mean(x, y, side int) (sum mgl64.Vec3) {
	for i := range side * side {
		sum = sum.Add(p.at(x-side/2+i%side, y-side/2+i/side))
	}
	return sum.Mul(1 / float64(side*side))
}

func (s *scene) near(want, got mgl64.Vec3, delta float64, what ...any) {
	s.t.Helper()
	assert.InDeltaSlice(s.t, want[:], got[:], delta, "%v: want %.2f, got %.2f", what, want, got)
}

func rgb(c renderer.Color) mgl64.Vec3 { return mgl64.Vec3{float64(c.R), float64(c.G), float64(c.B)} }

func grey(x float64) mgl64.Vec3 { return mgl64.Vec3{x, x, x} }

func at(x, y, z float64) mgl64.Mat4 { return mgl64.Translate3D(x, y, z) }

func scaled(x float64) mgl64.Mat4 { return mgl64.Scale3D(x, x, x) }

func painted(side int, pixel func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		img.SetNRGBA(i%side, i/side, pixel(i%side, i/side))
	}
	return img
}

func either(first bool, a, b color.NRGBA) color.NRGBA {
	if first {
		return a
	}
	return b
}

var white, black = color.NRGBA{255, 255, 255, 255}, color.NRGBA{A: 255}

// textured returns an unlit model of one mesh, and its material.
func textured(g *renderer.Geometry, img image.Image, mode gltf.AlphaMode) (modelmaker.Maker, *gltf.Material) {
	m, material := modelmaker.New(), modelmaker.Unlit(1, 1, 1, 1)
	material.AlphaMode, material.PBRMetallicRoughness.BaseColorTexture = mode, m.Texture(img)
	m.Node(modelmaker.Root, gltf.Node{Mesh: m.Mesh(g, material)})
	return m, material
}
