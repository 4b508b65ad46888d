//go:build cgo

package host

import (
	"errors"
	"image"
	"io/fs"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gui"
	g3nrenderer "github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/controls"
	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// Renderer is a [renderer.RendererAdapter] and a [renderer.Window] in g3n's window. Its Pick
// sees only the world's meshes.
type Renderer struct {
	scenery
	asks

	stage    *stage.Stage
	files    fs.FS
	context  context
	frame    frame
	size     desktop.Sizer
	controls *controls.Window
	gate     gate
	unwatch  func() // gives the window its callbacks for sizes back
}

// scenery is the methods that the stage answers, and asks those that the controls do.
type (
	scenery interface {
		renderer.Meshes
		renderer.Lights
		renderer.View
		renderer.Overlay
		renderer.Scenery
		renderer.Quads
	}
	asks interface{ renderer.Window }
)

var _ renderer.RendererAdapter = (*Renderer)(nil)

func (r *Renderer) start(win *window.GlfwWindow, g3n *g3nrenderer.Renderer) error {
	r.frame.gl, r.frame.g3n = win.Gls(), g3n
	if err := r.frame.start(); err != nil {
		return err
	}
	r.gate.open(win)
	r.controls = controls.Attach(win.Window, controls.Config{Points: r.size.Points, OnThread: r.run, Admit: r.gate.admit})
	r.asks = r.controls
	r.size = desktop.Sizer{Window: win.Window, Stage: r.stage, SetSize: r.controls.SetSize, Limit: r.frame.device.Limits().TargetSide}
	r.unwatch = r.size.Watch()
	return nil
}

func (r *Renderer) stop() {
	if r.context.floats { // g3n cannot make another window, so this one waits for the next Open.
		r.SetFullscreen(false)
		r.context.window.Hide()
		defer r.gate.reset()
	}
	r.unwatch()
	r.controls.Detach()
	r.gate.close()
	r.frame.free()
}

func (r *Renderer) run(job func() error) error {
	if r.stage.Closed() {
		return renderer.ErrClosed
	}
	return r.context.run(job)
}

// Scene returns the root of g3n's scene. Add skyboxes, panels and any other nodes to it, at any depth.
func (r *Renderer) Scene() *core.Node { return r.frame.scene }

// Shaders returns the part of g3n's renderer that takes custom shaders.
func (r *Renderer) Shaders() *g3nrenderer.Shaman { return &r.frame.g3n.Shaman }

// Do runs a job that calls OpenGL, as the Dispose of a node does. That is needed only after
// [Open], and only outside the world's Update: systems and the GUI's callbacks can call OpenGL.
func (r *Renderer) Do(job func()) error { return r.run(func() error { job(); return nil }) }

// Files implements [renderer.FileSource]: it returns what [WithFS] gave.
func (r *Renderer) Files() fs.FS { return r.files }

// Size implements [renderer.Display].
func (r *Renderer) Size() (width, height int) { return r.stage.Size() }

// Poll appends the input that no panel took to buf, and catches up with the window's size.
// After [Open], it is also when the GUI's callbacks run.
func (r *Renderer) Poll(buf []renderer.Event) []renderer.Event {
	if r.stage.Closed() {
		return buf
	}
	r.context.take()         // until Draw, so that the frame's systems can call OpenGL
	_ = r.run(func() error { // Poll has no error to return; a broken window shows in Draw.
		if r.context.floats {
			glfw.PollEvents()
			gui.Manager().ProcessTimers()
		}
		if r.stage.Closed() { // by a callback
			return nil
		}
		start := len(buf)
		buf = r.controls.Drain(buf)
		r.gate.followCapture(buf[start:])
		if !r.size.Stale {
			return nil
		}
		return r.size.MatchWindow()
	})
	return buf
}

// Draw clears the window and draws both scenes. After [Open], it also shows them.
func (r *Renderer) Draw() error {
	defer r.context.release()
	return r.run(func() error {
		err := errors.Join(r.stage.Draw(), r.frame.show(r.size.Pixels))
		if r.context.floats {
			r.context.window.SwapBuffers()
		}
		return err
	})
}

// Resize implements [renderer.Display]. Size has the new size at once. If the
// desktop alters it, a later Poll follows.
func (r *Renderer) Resize(width, height int) error {
	return r.run(func() error {
		oldWidth, oldHeight := r.stage.Size()
		if err := r.stage.Resize(width, height); err != nil {
			return err
		}
		if err := r.size.MatchStage(); err != nil {
			return errors.Join(err, r.stage.Resize(oldWidth, oldHeight))
		}
		return nil
	})
}

// Screenshot draws both scenes off the screen, so it also works while the window is covered.
func (r *Renderer) Screenshot() (img *image.RGBA, err error) {
	err = r.run(func() (fault error) {
		img, fault = r.frame.screenshot(r.size.Pixels)
		return fault
	})
	return img, err
}

// Close frees what the world held, and disposes of none of the scene's nodes. After [Open],
// the window goes too. Closing again returns nil.
func (r *Renderer) Close() error {
	if r.stage.Closed() {
		return nil
	}
	if err := r.Do(r.stop); err != nil && !errors.Is(err, errGone) {
		return err
	}
	r.context.release()
	only.Lock()
	defer only.Unlock()
	only.taken = false
	return r.stage.Close()
}
