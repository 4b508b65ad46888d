//go:build cgo

package g3n

import (
	"bytes"
	"testing"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/opengl"
	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/renderer"
)

// openScene opens a window with something for each pass, and returns its picture too.
func openScene(t *testing.T) (*Renderer, *window, []byte) {
	t.Helper()
	r := open(t, WithHidden(), WithFS(whitePNG(t)))
	must(r.CreateMesh(renderer.MeshSpec{Material: renderer.Material{Texture: "white.png"}}))
	must(r.CreateMesh(renderer.MeshSpec{Shape: renderer.Sphere, Diameter: 3, Material: renderer.Material{Transparency: 0.5}}))
	must(r.CreateText(renderer.TextSpec{Text: "Orrery"}))
	r.DrawLine(mgl64.Vec3{}, mgl64.Vec3{2, 2, 0}, renderer.White)
	w, ok := r.window.(*window)
	require.True(t, ok)
	return r, w, must(r.Screenshot()).Pix
}

func TestAfterForgetTheStateThatOthersLeftDoesNotShow(t *testing.T) {
	r, w, want := openScene(t)
	for range 2 { // The second time, gls has cached these values.
		require.NoError(t, onThread(func() error {
			gl := w.gl
			gl.BlendEquationSeparate(gls.FUNC_SUBTRACT, gls.FUNC_ADD)
			gl.BlendFuncSeparate(gls.SRC_ALPHA, gls.ONE, gls.ONE, gls.ONE)
			gl.DepthFunc(gls.GREATER)
			gl.DepthMask(false)
			gl.CullFace(gls.FRONT)
			gl.PolygonMode(gls.FRONT_AND_BACK, gls.LINE)
			gl.Enable(gls.SCISSOR_TEST)
			gl.Scissor(0, 0, 1, 1)
			gl.Viewport(0, 0, 1, 1)
			gl.BindVertexArray(0)
			gl.BindTexture(gls.TEXTURE_2D, 0)
			gl.ActiveTexture(gls.TEXTURE3)
			w.device.Forget()
			return nil
		}))
		assert.True(t, bytes.Equal(want, must(r.Screenshot()).Pix))
	}
}

func TestAFreedPainterLeavesNothingAndANewOneDrawsTheSame(t *testing.T) {
	r, w, want := openScene(t)
	require.NoError(t, onThread(func() error {
		w.painter.Free()
		w.picture.Free()
		return w.device.Err()
	}))
	assert.Zero(t, glObjects(t, r))

	require.NoError(t, onThread(func() (err error) {
		w.device = opengl.New(w.gl)
		w.picture = paint.NewOffscreen(w.device, 4)
		w.painter, err = paint.New(w.device, w.stage)
		return err
	}))
	assert.True(t, bytes.Equal(want, must(r.Screenshot()).Pix))
}

func TestWhatTheDriverRefusesIsReportedAndDrawingGoesOn(t *testing.T) {
	r, w, want := openScene(t)
	var shaderErr, targetErr error
	require.NoError(t, onThread(func() error {
		_, shaderErr = w.device.NewProgram(device.ProgramSpec{Source: "void main() { misspelt(); }"})
		_, targetErr = w.device.NewTarget(device.TargetSpec{Size: w.size.Pixels.Mul(w.device.Limits().TargetSide)})
		return nil
	}))
	assert.ErrorContains(t, shaderErr, "misspelt")
	assert.ErrorContains(t, targetErr, "lower the size")
	assert.True(t, bytes.Equal(want, must(r.Screenshot()).Pix))
}
