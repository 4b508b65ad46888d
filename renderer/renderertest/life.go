package renderertest

import (
	"io/fs"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

var lifeRules = []rule{
	{"HandlesAreNeverZeroOrReused", handlesAreFresh},
	{"StaleHandlesAreHarmless", staleHandlesAreHarmless},
	{"BadMeshesAreRefusedByField", badMeshesAreRefused},
	{"OtherBadSpecsAreRefusedByField", otherBadSpecsAreRefused},
	{"BadTexturesAreRefusedByPath", badTexturesAreRefused},
	{"PollAppends", pollAppends},
	{"ScreenshotsAreFreshAndFollowTheSize", screenshotsFollowTheSize},
	{"AClosedAdapterRefusesWork", closedAdapterRefusesWork},
	{"AnyGoroutineMayCall", anyGoroutineMayCall},
}

func handlesAreFresh(t *testing.T, r subject) {
	seen := map[any]bool{
		renderer.MeshHandle(0): true, renderer.LightHandle(0): true,
		renderer.TextHandle(0): true, renderer.RectHandle(0): true,
	}
	for range 50 {
		mesh, light := r.mesh(renderer.MeshSpec{}, 0, 0, 0), r.light(renderer.LightSpec{})
		text, rect := r.text(renderer.TextSpec{}), r.rect(renderer.RectSpec{})
		for _, h := range []any{mesh, light, text, rect} {
			require.False(t, seen[h], "%T %v", h, h)
			seen[h] = true
		}
		r.DisposeMesh(mesh)
		r.DisposeLight(light)
		r.DisposeText(text)
		r.DisposeRect(rect)
	}
}

func staleHandlesAreHarmless(t *testing.T, r subject) {
	stale := r.mesh(renderer.MeshSpec{}, 0, 0, 0)
	r.DisposeMesh(stale)
	heir := r.mesh(renderer.MeshSpec{}, 0, 0, 0)
	for _, h := range []renderer.MeshHandle{stale, 0, math.MaxUint64} {
		r.SetMeshPosition(h, mgl64.Vec3{9, 9, 9})
		r.SetMeshTransform(h, mgl64.Translate3D(9, 9, 9))
		r.SetMeshVisible(h, false)
		r.ok(r.SetMesh(h, renderer.MeshSpec{Hidden: true}))
		r.ok(r.SetMeshMaterial(h, renderer.Material{Transparency: 1}))
		r.DisposeMesh(h)
	}
	light, text, rect := r.light(renderer.LightSpec{}), r.text(renderer.TextSpec{}), r.rect(renderer.RectSpec{})
	for range 2 {
		r.DisposeLight(light)
		r.DisposeText(text)
		r.DisposeRect(rect)
		r.ok(r.SetLight(light, renderer.LightSpec{}))
		r.ok(r.SetText(text, renderer.TextSpec{}))
		r.ok(r.SetRect(rect, renderer.RectSpec{}))
	}
	r.ok(r.UpdateGeometry(triangle()))
	r.ok(r.UpdateGeometry(nil))
	r.ok(r.Draw())
	assert.Equal(t, heir, r.picked(0, 0, 0))
}

func refused(t *testing.T, field string, err error) {
	t.Helper()
	require.ErrorIs(t, err, renderer.ErrInvalidSpec, field)
	require.ErrorContains(t, err, field)
}

func badMeshesAreRefused(t *testing.T, r subject) {
	good, corners := r.mesh(renderer.MeshSpec{}, 0, 0, 0), triangle().Positions
	for field, spec := range map[string]renderer.MeshSpec{
		"Shape":        {Shape: 200},
		"Width":        {Width: -1},
		"Height":       {Height: math.NaN()},
		"Diameter":     {Shape: renderer.Sphere, Diameter: math.Inf(1)},
		"Segments":     {Shape: renderer.Sphere, Segments: 1 << 30},
		"Color":        {Material: renderer.Material{Color: renderer.Color{R: 255}}},
		"Transparency": {Material: renderer.Material{Transparency: math.NaN()}},
		"Positions":    {Geometry: &renderer.Geometry{}},
		"Positions[0]": {Geometry: &renderer.Geometry{Positions: [][3]float32{{float32(math.NaN())}, {}, {}}}},
		"Indices[2]":   {Geometry: &renderer.Geometry{Positions: corners, Indices: []uint32{0, 1, 3}}},
		"Indices":      {Geometry: &renderer.Geometry{Positions: corners, Indices: []uint32{0, 1}}},
		"UVs":          {Geometry: &renderer.Geometry{Positions: corners, UVs: [][2]float32{{}}}},
	} {
		h, err := r.CreateMesh(spec)
		refused(t, field, err)
		assert.Zero(t, h)
		spec.Hidden = true
		refused(t, field, r.SetMesh(good, spec))
	}
	r.ok(r.Draw())
	assert.Equal(t, good, r.picked(0, 0, 0), "a refused change leaves the mesh as it was")
}

func errorOf[T any](_ T, err error) error { return err }

func otherBadSpecsAreRefused(t *testing.T, r subject) {
	nan := math.NaN()
	light, text, rect := r.light(renderer.LightSpec{}), r.text(renderer.TextSpec{}), r.rect(renderer.RectSpec{})
	before := r.ScreenRay(mgl64.Vec2{10, 20})

	refused(t, "Kind", errorOf(r.CreateLight(renderer.LightSpec{Kind: 99})))
	refused(t, "Angle", errorOf(r.CreateLight(renderer.LightSpec{Kind: renderer.SpotLight, Angle: 45})))
	refused(t, "Intensity", r.SetLight(light, renderer.LightSpec{Intensity: -1}))
	refused(t, "Size", errorOf(r.CreateText(renderer.TextSpec{Size: -1})))
	refused(t, "Anchor", r.SetText(text, renderer.TextSpec{Anchor: renderer.AtPercent(nan, 0)}))
	refused(t, "Width", errorOf(r.CreateRect(renderer.RectSpec{Width: nan})))
	refused(t, "Align", r.SetRect(rect, renderer.RectSpec{Anchor: renderer.Anchor{Align: 9}}))
	refused(t, "FieldOfView", r.SetCamera(renderer.Camera{FieldOfView: 60}))
	refused(t, "Far", r.SetCamera(renderer.Camera{Near: 5, Far: 2}))
	refused(t, "Position", r.SetCamera(renderer.Camera{Position: mgl64.Vec3{nan}}))
	refused(t, "width", r.Resize(0, 100))

	assert.Equal(t, before, r.ScreenRay(mgl64.Vec2{10, 20}))
	r.ok(r.Draw())
}

func textured(path string) renderer.MeshSpec {
	return renderer.MeshSpec{Shape: renderer.Plane, Width: 4, Height: 4, Material: renderer.Material{Texture: path, Unlit: true}}
}

func badTexturesAreRefused(t *testing.T, r subject) {
	good := r.mesh(textured("art/quarters.png"), 0, 0, 0)
	r.mesh(textured("./art/quarters.jpg"), 0, 0, 0)
	for _, path := range []string{"art/missing.png", "art/cut.png", "art/notes.txt", "art"} {
		require.ErrorContains(t, errorOf(r.CreateMesh(textured(path))), path)
		require.ErrorContains(t, r.SetMeshMaterial(good, renderer.Material{Texture: path}), path)
	}
	require.ErrorIs(t, errorOf(r.CreateMesh(textured("art/missing.png"))), fs.ErrNotExist)
	r.ok(r.Draw())
}

func pollAppends(t *testing.T, r subject) {
	earlier := renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyQ}
	events := r.Poll([]renderer.Event{earlier})
	require.NotEmpty(t, events)
	assert.Equal(t, earlier, events[0])
}

func screenshotsFollowTheSize(t *testing.T, r subject) {
	r.SetClearColor(renderer.Hex(0x336699))
	first := r.shot()
	r.ok(r.Resize(200, 300))
	r.SetClearColor(renderer.Black)
	second := r.shot()

	w, h := r.Size()
	assert.Equal(t, [2]int{200, 300}, [2]int{w, h})
	assert.InDelta(t, 200.0/300, float64(second.Rect.Dx())/float64(second.Rect.Dy()), 0.01)
	assert.True(t, second.Opaque())
	second.expect(199, 299, renderer.Black)
	first.expect(width-1, height-1, renderer.Hex(0x336699))
}

func closedAdapterRefusesWork(t *testing.T, r subject) {
	h := r.mesh(renderer.MeshSpec{}, 0, 0, 0)
	r.ok(r.Draw())
	r.ok(r.Close())
	r.ok(r.Close())

	r.SetMeshPosition(h, mgl64.Vec3{1})
	r.DrawLine(mgl64.Vec3{}, mgl64.Vec3{1}, renderer.White)
	r.DisposeMesh(h)
	assert.Empty(t, r.Poll(nil))
	for i, err := range []error{
		r.Draw(), r.Resize(10, 10), errorOf(r.Screenshot()), r.SetCamera(renderer.Camera{}),
		errorOf(r.CreateMesh(renderer.MeshSpec{})), r.SetMesh(h, renderer.MeshSpec{}), r.UpdateGeometry(triangle()),
		errorOf(r.CreateLight(renderer.LightSpec{})), r.SetLight(0, renderer.LightSpec{}),
		errorOf(r.CreateText(renderer.TextSpec{})), errorOf(r.CreateRect(renderer.RectSpec{})),
	} {
		require.ErrorIs(t, err, renderer.ErrClosed, "call %d", i)
	}
}

func anyGoroutineMayCall(t *testing.T, r subject) {
	r.SetClearColor(green)
	for range 8 {
		var img picture
		done := make(chan error)
		go func() {
			r.Poll(nil)
			err := r.Draw()
			if err == nil {
				img.RGBA, err = r.Screenshot()
			}
			done <- err
		}()
		require.NoError(t, <-done)
		assert.EqualValues(t, 255, img.RGBAAt(5, 5).G)
	}
}
