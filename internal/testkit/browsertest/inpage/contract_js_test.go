// Package inpage has the tests that run inside a web page. Package browsertest starts them.
package inpage

import (
	"errors"
	"image"
	"io/fs"
	"syscall/js"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/internal/testkit/looks"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/renderertest"
)

func needPage(t *testing.T) {
	t.Helper()
	if !js.Global().Get("document").Truthy() {
		t.Skip("there is no web page; run `make browser`")
	}
}

func open(t *testing.T, options ...g3n.Option) *g3n.Renderer {
	t.Helper()
	needPage(t)
	r, err := g3n.Open(append([]g3n.Option{g3n.WithSize(320, 240), g3n.WithPixelRatio(1)}, options...)...)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	return r
}

func opener(options ...g3n.Option) renderertest.OpenFunc {
	return func(t *testing.T, files fs.FS) renderer.RendererAdapter {
		t.Helper()
		return open(t, append([]g3n.Option{g3n.WithFS(files)}, options...)...)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// The page's own canvas keeps its context, so these also try each device on what the last one left.
func TestContract(t *testing.T) { renderertest.Run(t, opener()) }

func TestPixels(t *testing.T) { renderertest.RunPixels(t, opener()) }

func TestPixelsHiddenOnHiDPIWithoutMSAA(t *testing.T) {
	renderertest.RunPixels(t, opener(g3n.WithHidden(), g3n.WithPixelRatio(2), g3n.WithMSAA(0)))
}

func TestLooks(t *testing.T) { looks.Run(t, opener()) }

func TestWindowsAreIndependent(t *testing.T) {
	a, b, c := open(t), open(t), open(t, g3n.WithHidden())
	for r, color := range map[*g3n.Renderer]renderer.Color{a: {R: 1}, b: {G: 1}, c: {B: 1}} {
		r.SetClearColor(color)
	}
	assert.EqualValues(t, 255, must(a.Screenshot()).RGBAAt(0, 0).R)
	require.NoError(t, b.Close())
	assert.EqualValues(t, 255, must(c.Screenshot()).RGBAAt(0, 0).B)
	assert.Equal(t, 1, js.Global().Get("document").Call("querySelectorAll", "canvas").Length(), "an added canvas leaves with its window")
}

func TestASizeBeyondTheDriverIsRefused(t *testing.T) {
	r := open(t, g3n.WithHidden(), g3n.WithPixelRatio(8))
	require.ErrorContains(t, r.Resize(16000, 10), "use a smaller size")
	assert.Equal(t, image.Pt(320, 240), image.Pt(r.Size()))
}

func TestALoopWithNoFrameToWaitForGivesThePageItsTurn(t *testing.T) {
	hidden, shown := open(t, g3n.WithHidden()), open(t)
	for _, step := range []func(){func() { require.NoError(t, hidden.Draw()) }, func() { shown.Poll(nil) }} {
		hadTurn := false
		timer := js.FuncOf(func(js.Value, []js.Value) any { hadTurn = true; return nil })
		for js.Global().Call("setTimeout", timer); !hadTurn; {
			step()
		}
		timer.Release()
	}
}

// countCalls counts the calls of WebGL's methods by name, until the test ends.
func countCalls(t *testing.T) (counts js.Value) {
	t.Helper()
	needPage(t)
	spy := js.Global().Call("eval", `(() => {
		const proto = WebGL2RenderingContext.prototype, real = Object.getOwnPropertyDescriptors(proto), counts = new Map();
		for (const [name, {value}] of Object.entries(real)) {
			if (typeof value == "function") proto[name] = function (...args) {
				counts.set(name, (counts.get(name) ?? 0) + 1).set("all", (counts.get("all") ?? 0) + 1);
				return value.apply(this, args);
			};
		}
		return {counts, end: () => Object.defineProperties(proto, real)};
	})()`)
	t.Cleanup(func() { spy.Call("end") })
	return spy.Get("counts")
}

func TestAFrameOfTenThousandMovingCubesMakesFewCallsAndWaitsForNone(t *testing.T) {
	counts, r := countCalls(t), open(t)
	cubes := make([]renderer.MeshHandle, 10_000)
	for i := range cubes {
		cubes[i] = must(r.CreateMesh(renderer.MeshSpec{Width: 0.01, Height: 0.01, Depth: 0.01}))
	}
	for frame := range 3 {
		counts.Call("clear")
		for i, h := range cubes {
			r.SetMeshPosition(h, mgl64.Vec3{float64(i%100 + frame), float64(i / 100), 0})
		}
		require.NoError(t, r.Draw())
	}
	assert.Equal(t, 1, counts.Call("get", "drawElementsInstanced").Int())
	assert.LessOrEqual(t, counts.Call("get", "all").Int(), 16)
	assert.False(t, counts.Call("has", "getError").Bool())
}

func TestDrawingAllocatesNothingForAMesh(t *testing.T) {
	r := open(t)
	var faults error
	allocations := func() float64 { return testing.AllocsPerRun(5, func() { faults = errors.Join(faults, r.Draw()) }) }
	empty := allocations()
	for shape := range renderer.Shape(5) {
		must(r.CreateMesh(renderer.MeshSpec{Shape: shape}))
	}
	assert.Equal(t, empty, allocations())
	require.NoError(t, faults)
}
