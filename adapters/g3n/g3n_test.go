//go:build cgo

package g3n

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/renderer/renderertest"
)

// skipUnlessRequired skips a test that lacks what it needs, or fails it if
// ORRERY_REQUIRE_DISPLAY is 1.
func skipUnlessRequired(tb testing.TB, lack error) {
	tb.Helper()
	if os.Getenv("ORRERY_REQUIRE_DISPLAY") == "1" {
		tb.Fatal(lack)
	}
	tb.Skip(lack)
}

func open(tb testing.TB, options ...Option) *Renderer {
	tb.Helper()
	if runtime.GOOS == "darwin" {
		skipUnlessRequired(tb, errors.New("tests do not run on the main thread, which macOS needs for a window"))
	}
	r, err := Open(append([]Option{WithSize(320, 240), WithPixelRatio(1)}, options...)...)
	if errors.Is(err, ErrUnavailable) {
		skipUnlessRequired(tb, err)
	}
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, r.Close()) })
	return r
}

func opener(options ...Option) renderertest.OpenFunc {
	return func(t *testing.T, files fs.FS) renderer.RendererAdapter {
		t.Helper()
		return open(t, append([]Option{WithHidden(), WithFS(files)}, options...)...)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestContract(t *testing.T) { renderertest.Run(t, opener()) }

func TestPixels(t *testing.T) { renderertest.RunPixels(t, opener()) }

func TestPixelsOnHiDPIWithoutMSAA(t *testing.T) {
	renderertest.RunPixels(t, opener(WithPixelRatio(2), WithMSAA(0)))
}

func TestHiDPIKeepsPointsAndAddsPixels(t *testing.T) {
	r := open(t, WithHidden(), WithPixelRatio(1.5))
	r.Poll(nil)
	assert.Equal(t, image.Pt(320, 240), image.Pt(r.Size()))
	assert.Equal(t, image.Pt(480, 360), must(r.Screenshot()).Rect.Size())
}

func TestMSAASmoothsEdges(t *testing.T) {
	shades := func(samples int) int {
		r := open(t, WithHidden(), WithMSAA(samples))
		must(r.CreateMesh(renderer.MeshSpec{Material: renderer.Material{Unlit: true}}))
		seen := map[byte]bool{}
		for i, pix := 0, must(r.Screenshot()).Pix; i < len(pix); i += 4 {
			seen[pix[i]] = true
		}
		return len(seen)
	}
	assert.Equal(t, 2, shades(0))
	assert.Greater(t, shades(4), 3)
	assert.Greater(t, shades(1000), 3, "more samples than the driver has are lowered")
}

func TestWindowsAreIndependent(t *testing.T) {
	a, b := open(t, WithHidden()), open(t, WithHidden())
	for r, color := range map[*Renderer]renderer.Color{a: {R: 1}, b: {G: 1}} {
		must(r.CreateMesh(renderer.MeshSpec{Material: renderer.Material{Color: color, Unlit: true}}))
	}
	assert.EqualValues(t, 255, must(b.Screenshot()).RGBAAt(160, 120).G)
	assert.EqualValues(t, 255, must(a.Screenshot()).RGBAAt(160, 120).R)
	require.NoError(t, a.Close())
	assert.EqualValues(t, 255, must(b.Screenshot()).RGBAAt(160, 120).G)
}

func whitePNG(tb testing.TB) fs.FS {
	tb.Helper()
	var file bytes.Buffer
	require.NoError(tb, png.Encode(&file, &image.Gray{Pix: []byte{255}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}))
	return fstest.MapFS{"white.png": {Data: file.Bytes()}}
}

// glObjects counts the objects that a scene can cause to be made.
func glObjects(t *testing.T, r *Renderer) int {
	t.Helper()
	w, ok := r.window.(*window)
	require.True(t, ok)
	var stats gls.Stats
	w.gl.Stats(&stats)
	return stats.Vaos + stats.Buffers + stats.Textures
}

func TestCreatingAndDestroyingLeavesNoGLObjectBehind(t *testing.T) {
	r := open(t, WithHidden(), WithMSAA(0), WithFS(whitePNG(t)))
	must(r.CreateText(renderer.TextSpec{Text: "stays"}))
	require.NoError(t, r.SetCamera(renderer.Camera{Projection: renderer.Orthographic, Position: mgl64.Vec3{0, 0, 10}, Height: 110}))
	require.NoError(t, r.Draw())
	before := glObjects(t, r)

	for round := range 10 {
		slider, banner, models := loadModel(modelmaker.Slider()), loadModel(modelmaker.Banner()), make([]*model.Instance, 10_000)
		meshes, labels := make([]renderer.MeshHandle, 10_000), make([]renderer.TextHandle, 10_000)
		for i := range meshes {
			spec := renderer.MeshSpec{Shape: renderer.Shape(i % 9), Segments: 3 + round}
			switch i % 100 {
			case 0:
				spec.Geometry = &renderer.Geometry{Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}
			case 1:
				spec.Material.Texture = "white.png"
			case 2:
				spec.Material.Transparency = 0.5
			}
			place := mgl64.Vec3{float64(i%100 - 50), float64(i/100 - 50), 0}
			meshes[i] = must(r.CreateMesh(spec))
			r.SetMeshPosition(meshes[i], place)
			labels[i] = must(r.CreateText(renderer.TextSpec{Text: fmt.Sprint(i), Size: float64(10 + round), Anchor: renderer.AtWorld(place)}))
			source, state := slider, model.State{Transform: mgl64.Translate3D(place.Elem()), Animation: "slide"}
			if i%5 == 0 {
				source, state.Animation = banner, "raise"
			}
			var on renderer.Meshes = r
			if i%10 == 0 { // Behind a wrapper, the CPU bends it.
				on = struct{ *Renderer }{r}
			}
			models[i] = must(source.Show(on, state))
		}
		require.NoError(t, r.Draw())
		require.Greater(t, glObjects(t, r), before+4000, "each skin that the CPU bends has four buffers")

		for i := range meshes {
			r.DisposeMesh(meshes[i])
			r.DisposeText(labels[i])
			models[i].Dispose()
		}
		require.NoError(t, r.Draw())
		require.Equal(t, before, glObjects(t, r))
	}
}

func loadModel(m modelmaker.Maker) *model.Model {
	return must(model.Load(fstest.MapFS{"m.glb": {Data: m.GLB()}}, "m.glb"))
}

func TestInstancesOfAModelShareOneDraw(t *testing.T) {
	r, slider := open(t, WithHidden()), loadModel(modelmaker.Slider())
	for i := range 100 {
		share := float64(i) / 100
		must(slider.Show(r, model.State{Animation: "slide", Time: share, Tint: renderer.RGB(share, 1, 1)}))
	}
	require.NoError(t, r.Draw())
	assert.Len(t, r.stage.Batches(), 1)
}

func TestLikeMeshesShareOneDrawAndItsBuffers(t *testing.T) {
	r := open(t, WithHidden())
	must(r.CreateMesh(renderer.MeshSpec{}))
	require.NoError(t, r.Draw())
	forOne := glObjects(t, r)
	for i := range 100 {
		share := float64(i+1) / 100
		must(r.CreateMesh(renderer.MeshSpec{Width: share, Material: renderer.Material{Color: renderer.RGB(share, 0, 0)}}))
	}
	require.NoError(t, r.Draw())
	assert.Len(t, r.stage.Batches(), 1)
	assert.Equal(t, forOne, glObjects(t, r))
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := open(t, WithHidden(), WithFS(whitePNG(t)))
	own := &renderer.Geometry{Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}
	box := must(r.CreateMesh(renderer.MeshSpec{}))
	must(r.CreateMesh(renderer.MeshSpec{Geometry: own, Material: renderer.Material{Texture: "white.png", Transparency: 0.5}}))
	must(r.CreateLight(renderer.LightSpec{Kind: renderer.PointLight}))
	must(r.CreateText(renderer.TextSpec{Text: "Déjà vu\nagain", Shadow: true}))
	must(r.CreateRect(renderer.RectSpec{Width: 10, Height: 10}))
	var (
		events []renderer.Event
		faults error
	)
	allocations := testing.AllocsPerRun(20, func() {
		events = r.Poll(events[:0])
		r.SetMeshTransform(box, mgl64.HomogRotate3DY(1))
		r.DrawLine(mgl64.Vec3{}, mgl64.Vec3{1, 1, 1}, renderer.White)
		faults = errors.Join(faults, r.DrawQuads(renderer.QuadStyle{Texture: "white.png"}, []renderer.Quad{{}, {}}))
		faults = errors.Join(faults, r.SetMeshMaterial(box, renderer.Material{Color: renderer.White}),
			r.SetCamera(renderer.Camera{}), r.UpdateGeometry(own), r.Draw())
	})
	require.NoError(t, faults)
	assert.Zero(t, allocations)
}

func TestTextSurvivesAFullAtlas(t *testing.T) {
	r := open(t, WithHidden())
	spec := renderer.TextSpec{Text: "The quick brown fox"}
	h := must(r.CreateText(spec))
	want := must(r.Screenshot())
	for size := 100.0; size <= 500; size += 50 {
		require.NoError(t, r.SetText(h, renderer.TextSpec{Text: spec.Text, Size: size}))
		require.NoError(t, r.Draw())
	}
	require.NoError(t, r.SetText(h, spec))
	assert.True(t, bytes.Equal(want.Pix, must(r.Screenshot()).Pix))
}

func TestALetterFirstSeenInALaterFrameIsDrawn(t *testing.T) {
	early, late := open(t, WithHidden()), open(t, WithHidden())
	h := must(late.CreateText(renderer.TextSpec{Text: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", Size: 40}))
	require.NoError(t, late.Draw())
	spec := renderer.TextSpec{Text: "later"}
	require.NoError(t, late.SetText(h, spec))
	must(early.CreateText(spec))
	assert.True(t, bytes.Equal(must(early.Screenshot()).Pix, must(late.Screenshot()).Pix))
}

func TestTheLightsNearestTheTargetShineWhenThereAreTooMany(t *testing.T) {
	r := open(t, WithHidden())
	must(r.CreateMesh(renderer.MeshSpec{}))
	for range 2 * paint.MaxLamps {
		must(r.CreateLight(renderer.LightSpec{Kind: renderer.PointLight, Position: mgl64.Vec3{100}}))
	}
	must(r.CreateLight(renderer.LightSpec{Kind: renderer.PointLight, Position: mgl64.Vec3{1, 1, 2}}))
	assert.Greater(t, must(r.Screenshot()).RGBAAt(160, 120).R, uint8(100))
}

func BenchmarkMovingCubes(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r := open(b, WithHidden(), WithSize(480, 360), WithMSAA(0))
			require.NoError(b, r.SetCamera(renderer.Camera{Position: mgl64.Vec3{0, 0, 150}}))
			cubes := make([]renderer.MeshHandle, n)
			for i := range cubes {
				cubes[i] = must(r.CreateMesh(renderer.MeshSpec{Width: 0.5, Height: 0.5, Depth: 0.5}))
			}
			require.NoError(b, r.Draw())
			b.ReportAllocs()
			for frame := 0; b.Loop(); frame++ {
				for i, h := range cubes {
					r.SetMeshTransform(h, mgl64.Translate3D(float64((i+frame)%100-50), float64(i/100%100-50), float64(-i/10_000)))
				}
				require.NoError(b, r.Draw())
			}
		})
	}
}
