package mock_test

import (
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/renderertest"
)

var errBroken = errors.New("broken")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestContract(t *testing.T) {
	renderertest.Run(t, func(_ *testing.T, files fs.FS) renderer.RendererAdapter { return mock.New(mock.WithFS(files)) })
}

func TestTheSceneCanBeReadBack(t *testing.T) {
	r := mock.New()
	mesh := must(r.CreateMesh(renderer.MeshSpec{Shape: renderer.Torus}))
	turn := mgl64.HomogRotate3DY(0.1)
	r.SetMeshTransform(mesh, turn)
	r.SetMeshPosition(mesh, mgl64.Vec3{0.1, 0.2, 0.3})
	r.SetMeshVisible(mesh, false)
	light := must(r.CreateLight(renderer.LightSpec{Range: 3}))
	text := must(r.CreateText(renderer.TextSpec{Text: "a"}))
	rect := must(r.CreateRect(renderer.RectSpec{Width: 2}))
	require.NoError(t, r.SetCamera(renderer.Camera{Far: 9}))
	r.SetClearColor(renderer.White)
	r.DrawLine(mgl64.Vec3{1}, mgl64.Vec3{2}, renderer.Black)
	require.NoError(t, r.Draw())

	assert.Equal(t, []mock.Mesh{{
		Handle: mesh, Spec: renderer.MeshSpec{Shape: renderer.Torus, Hidden: true},
		Transform: mgl64.Translate3D(0.1, 0.2, 0.3).Mul4(turn),
	}}, r.Meshes())
	assert.Equal(t, mgl64.Vec3{0.1, 0.2, 0.3}, r.Meshes()[0].Position())
	assert.Equal(t, []mock.Light{{Handle: light, Spec: renderer.LightSpec{Range: 3}}}, r.Lights())
	assert.Equal(t, []mock.Text{{Handle: text, Spec: renderer.TextSpec{Text: "a"}}}, r.Texts())
	assert.Equal(t, []mock.Rect{{Handle: rect, Spec: renderer.RectSpec{Width: 2}}}, r.Rects())
	assert.Equal(t, []mock.Line{{From: mgl64.Vec3{1}, To: mgl64.Vec3{2}, Color: renderer.Black}}, r.Lines())
	assert.Equal(t, renderer.Camera{Far: 9}, r.Camera())
	assert.Equal(t, renderer.White, r.ClearColor())

	require.NoError(t, r.Draw())
	assert.Empty(t, r.Lines())
	assert.Equal(t, 2, r.Frames())
}

func TestLeaksAreStillListedAfterClose(t *testing.T) {
	r := mock.New()
	r.DisposeLight(must(r.CreateLight(renderer.LightSpec{})))
	mesh := must(r.CreateMesh(renderer.MeshSpec{Shape: renderer.Sphere}))
	must(r.CreateText(renderer.TextSpec{Text: "Score"}))
	require.NoError(t, r.Close())
	r.DisposeMesh(mesh)

	assert.True(t, r.Closed())
	assert.Equal(t, []string{"mesh 0x100000000: sphere at [0 0 0]", `text 0x100000000: "Score"`}, r.LiveHandles())
}

func TestInputArrivesOnceAndOnItsFrame(t *testing.T) {
	down, up := renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyW}, renderer.Event{Kind: renderer.KeyUp, Key: renderer.KeyW}
	lost := renderer.Event{Kind: renderer.FocusLost}
	r := mock.New()
	r.SendAfter(2, lost, down)
	r.Press(renderer.KeyW)
	assert.Equal(t, []renderer.Event{down}, r.Poll(nil))
	r.Press(renderer.KeyW)
	assert.Empty(t, r.Poll(nil), "a held key does not repeat")
	r.Release(renderer.KeyW)
	assert.Equal(t, []renderer.Event{lost, down, up}, r.Poll(nil))
	assert.Empty(t, r.Poll(nil))
}

func TestCallsAreRecordedOnRequest(t *testing.T) {
	r := mock.New()
	h := must(r.CreateMesh(renderer.MeshSpec{}))
	assert.Panics(t, func() { r.Calls() })
	r.Record()
	r.SetMeshPosition(h, mgl64.Vec3{1})
	r.DisposeMesh(h)

	assert.Len(t, r.Calls(), 2)
	assert.Equal(t, []mock.Call{{Method: "SetMeshPosition", Args: []any{h, mgl64.Vec3{1}}}}, r.Calls("SetMeshPosition"))
	assert.Panics(t, func() { r.Calls("SetPosition") })
}

func TestEveryMethodIsRecordedAndCanFailIfItReturnsAnError(t *testing.T) {
	for method := range reflect.TypeFor[renderer.RendererAdapter]().Methods() {
		r := mock.New(mock.WithSize(8, 8))
		r.Record()
		last := method.Type.NumOut() - 1
		fallible := last >= 0 && method.Type.Out(last) == reflect.TypeFor[error]()
		if fallible {
			r.FailNext(method.Name, errBroken)
		} else {
			assert.Panics(t, func() { r.FailNext(method.Name, errBroken) })
		}
		var args []reflect.Value
		for in := range method.Type.Ins() {
			args = append(args, reflect.Zero(in))
		}
		results := reflect.ValueOf(r).MethodByName(method.Name).Call(args)

		assert.Len(t, r.Calls(method.Name), 1, method.Name)
		if fallible {
			assert.Equal(t, errBroken, results[last].Interface(), method.Name)
			assert.Empty(t, r.LiveHandles(), method.Name)
		}
	}
}

func TestFailLastsAndFailNextDoesNot(t *testing.T) {
	r := mock.New()
	r.FailNext("Draw", errBroken)
	assert.Equal(t, []error{errBroken, nil}, []error{r.Draw(), r.Draw()})
	r.Fail("Draw", errBroken)
	assert.Equal(t, []error{errBroken, errBroken}, []error{r.Draw(), r.Draw()})
	r.Fail("Draw", nil)
	require.NoError(t, r.Draw())
	assert.Equal(t, 2, r.Frames())
}

func TestTexturesComeFromTheOperatingSystemByDefault(t *testing.T) {
	create := func(width int) error {
		file := must(os.Create(filepath.Join(t.TempDir(), "strip.png")))
		require.NoError(t, errors.Join(png.Encode(file, image.NewGray(image.Rect(0, 0, width, 1))), file.Close()))
		_, err := mock.New().CreateMesh(renderer.MeshSpec{Material: renderer.Material{Texture: file.Name()}})
		return err
	}
	require.NoError(t, create(8192))
	require.ErrorContains(t, create(8193), "8193 by 1 pixels")
}

func TestMovingAMeshAllocatesNothing(t *testing.T) {
	r := mock.New()
	h := must(r.CreateMesh(renderer.MeshSpec{}))
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		r.SetMeshPosition(h, mgl64.Vec3{1})
		r.SetMeshTransform(h, mgl64.Ident4())
		r.DisposeMesh(must(r.CreateMesh(renderer.MeshSpec{})))
	}))
}
