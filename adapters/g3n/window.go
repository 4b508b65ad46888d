//go:build cgo

package g3n

import (
	"errors"
	"fmt"
	"image"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/controls"
	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
	"github.com/orrery-ecs/orrery/adapters/g3n/internal/opengl"
	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// window is the backend. Its fields belong to the thread of onThread. That reads
// the stage only while the stage's owner waits for it.
type window struct {
	*controls.Window

	stage   *stage.Stage
	glfw    *glfw.Window
	gl      *gls.GLS
	device  device.Device
	painter *paint.Painter
	picture *paint.Offscreen

	size   desktop.Sizer
	hidden bool

	polled []renderer.Event // handed to the owner by the last poll

	// The jobs of every frame, bound once so that a frame allocates nothing.
	pollJob, drawJob func() error
}

var _ renderer.Window = (*window)(nil)

func openWindow(scene *stage.Stage, s settings) (backend, error) {
	w := &window{stage: scene, size: desktop.Sizer{Stage: scene, FixedRatio: s.scale}, hidden: s.hidden}
	w.pollJob, w.drawJob = w.pump, w.present
	if err := onThread(func() error { return w.open(s) }); err != nil {
		if w.glfw != nil {
			err = errors.Join(err, w.close())
		}
		return nil, err
	}
	return w, nil
}

func (w *window) open(s settings) (err error) {
	if err = desktop.Connect(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.DepthBits, 0) // The window only receives finished pictures.
	glfw.WindowHint(glfw.StencilBits, 0)
	w.glfw, err = desktop.CreateWindow(func() (*glfw.Window, error) { return glfw.CreateWindow(s.width, s.height, s.title, nil, nil) })
	if err != nil {
		return err
	}
	if err = desktop.Guarded(w.makeCurrent); err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	if s.vsync && !s.hidden {
		glfw.SwapInterval(1)
	} else {
		glfw.SwapInterval(0)
	}
	if err = w.startPainter(s.samples); err != nil {
		return err
	}
	w.listen()
	if s.hidden {
		return w.size.MatchStage()
	}
	return w.size.Show()
}

// listen queues the window's input. The callbacks also run when another window
// polls, so they must not touch the stage.
func (w *window) listen() {
	w.Window = controls.Attach(w.glfw, controls.Config{
		Points:   w.size.Points,
		OnThread: onThread,
		Hidden:   w.hidden,
	})
	w.size.Window, w.size.SetSize, w.size.Limit = w.glfw, w.SetSize, w.device.Limits().TargetSide
	w.size.Watch()
}

func (w *window) startPainter(samples int) (err error) {
	if w.gl, err = gls.New(); err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	w.device = opengl.New(w.gl)
	w.picture = paint.NewOffscreen(w.device, samples)
	w.painter, err = paint.New(w.device, w.stage)
	return err
}

func (w *window) pump() error {
	glfw.PollEvents()
	w.polled = w.Drain(w.polled)
	// A desktop limits even a hidden window's size, which must not limit the picture.
	if w.hidden || !w.size.Stale {
		return nil
	}
	return w.size.MatchWindow()
}

// makeCurrent fails unless OpenGL's calls will reach this window, and no other.
func (w *window) makeCurrent() error {
	if glfw.GetCurrentContext() == w.glfw {
		return nil
	}
	w.glfw.MakeContextCurrent()
	if glfw.GetCurrentContext() != w.glfw {
		return errors.New("g3n: the graphics driver refuses to draw in the window; the log has GLFW's reason")
	}
	return nil
}

func (w *window) paint() error {
	if err := w.makeCurrent(); err != nil {
		return err
	}
	return w.painter.Paint(w.picture, w.size.Pixels)
}

func (w *window) present() error {
	if err := w.paint(); err != nil {
		return err
	}
	w.picture.Show()
	w.glfw.SwapBuffers()
	return nil
}

func (w *window) poll(buf []renderer.Event) []renderer.Event {
	_ = onThread(w.pollJob) // Poll has no error to return; a broken window shows in Draw.
	buf = append(buf, w.polled...)
	w.polled = w.polled[:0]
	return buf
}

func (w *window) draw() error { return onThread(w.drawJob) }

func (w *window) fit() error { return onThread(w.size.MatchStage) }

func (w *window) screenshot() (img *image.RGBA, err error) {
	err = onThread(func() error {
		fault := w.paint()
		if fault == nil {
			img = w.picture.Read()
		}
		return fault
	})
	return img, err
}

// close destroys the context, and with it every GL object.
func (w *window) close() error {
	return onThread(func() error { w.glfw.Destroy(); return nil })
}
