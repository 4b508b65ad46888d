//go:build cgo

package g3n

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/opengl"
	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// window is the backend. Its fields belong to the thread of onThread. That reads
// the stage only while the stage's owner waits for it.
type window struct {
	stage   *stage.Stage
	glfw    *glfw.Window
	gl      *gls.GLS
	device  device.Device
	painter *paint.Painter
	picture *paint.Offscreen

	fixedRatio float64     // WithPixelRatio
	ratio      float64     // pixels to a point
	density    float64     // pixels to one of GLFW's screen coordinates
	pixels     image.Point // the size of the picture
	resized    bool        // the three above need measuring

	events []renderer.Event // not yet polled
	polled []renderer.Event // handed to the owner by the last poll

	// The jobs of every frame, bound once so that a frame allocates nothing.
	pollJob, drawJob func() error
}

// guarded runs job, and returns the panic by which GLFW reports an error.
func guarded(job func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault, ok := cause.(*glfw.Error)
			if !ok {
				panic(cause)
			}
			err = fmt.Errorf("g3n: %w", fault)
		}
	}()
	return job()
}

func connect() error {
	const remedy = "run it on a desktop or under `xvfb-run -a`, or use adapters/mock"
	x11 := runtime.GOOS != "darwin" && runtime.GOOS != "windows"
	display := os.Getenv("DISPLAY")
	if x11 && display == "" {
		return fmt.Errorf("%w: there is no display (DISPLAY is not set); %s", ErrUnavailable, remedy)
	}
	// Init hides a failure to connect, which the next call then reports.
	err := errors.Join(glfw.Init(), guarded(func() error { glfw.DefaultWindowHints(); return nil }))
	switch {
	case err == nil:
		return nil
	case x11:
		return fmt.Errorf("%w: the display %q does not answer; %s", ErrUnavailable, display, remedy)
	default:
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
}

func openWindow(scene *stage.Stage, s settings) (backend, error) {
	w := &window{stage: scene, fixedRatio: s.scale}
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
	if err = connect(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.DepthBits, 0) // The window only receives finished pictures.
	glfw.WindowHint(glfw.StencilBits, 0)
	if w.glfw, err = createWindow(s); err != nil {
		return fmt.Errorf("%w: OpenGL 3.3 is missing (%w); install a graphics driver, such as Mesa's libgl1-mesa-dri",
			ErrUnavailable, err)
	}
	w.glfw.MakeContextCurrent()
	if s.vsync && !s.hidden {
		glfw.SwapInterval(1)
	} else {
		glfw.SwapInterval(0)
	}
	if err = w.startPainter(s.samples); err != nil {
		return err
	}
	w.listen()
	if err = w.matchStage(); err == nil && !s.hidden {
		w.glfw.Show()
	}
	return err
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

func createWindow(s settings) (created *glfw.Window, err error) {
	err = guarded(func() error {
		made, fault := glfw.CreateWindow(s.width, s.height, s.title, nil, nil)
		if fault == nil {
			made.ShouldClose() // As with Init, some failures show only in the next call.
			created = made
		}
		return fault
	})
	return created, err
}

// measure reads the window's scale, and returns its size in pixels: none while it is minimised.
func (w *window) measure() (pixels image.Point) {
	pixels.X, pixels.Y = w.glfw.GetFramebufferSize()
	width, _ := w.glfw.GetSize()
	scale, _ := w.glfw.GetContentScale()
	w.ratio, w.density = cmp.Or(w.fixedRatio, float64(scale), 1), cmp.Or(w.density, 1)
	if width > 0 && pixels.X > 0 {
		w.density = float64(pixels.X) / float64(width)
	}
	return pixels
}

func scaled(size image.Point, by float64) image.Point {
	return image.Pt(max(int(math.Round(float64(size.X)*by)), 1), max(int(math.Round(float64(size.Y)*by)), 1))
}

func (w *window) matchStage() error {
	w.measure()
	pixels := scaled(image.Pt(w.stage.Size()), w.ratio)
	if limit := w.device.Limits().TargetSide; max(pixels.X, pixels.Y) > limit {
		return fmt.Errorf("g3n: %d by %d pixels is more than this driver's %d each way; use a smaller size",
			pixels.X, pixels.Y, limit)
	}
	size := scaled(pixels, 1/w.density)
	w.glfw.SetSize(size.X, size.Y)
	w.pixels, w.resized = pixels, true // The next poll learns what was granted.
	return nil
}

func (w *window) pump() error {
	w.polled = w.polled[:0]
	glfw.PollEvents()
	w.polled, w.events = w.events, w.polled
	if !w.resized {
		return nil
	}
	w.resized = false
	pixels := w.measure()
	if pixels.X == 0 || pixels.Y == 0 {
		return nil
	}
	w.pixels = pixels
	if pixels == scaled(image.Pt(w.stage.Size()), w.ratio) {
		return nil
	}
	points := scaled(pixels, 1/w.ratio)
	return w.stage.Resize(points.X, points.Y)
}

func (w *window) paint() error {
	if glfw.GetCurrentContext() != w.glfw {
		w.glfw.MakeContextCurrent()
	}
	return w.painter.Paint(w.picture, w.pixels)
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
	if onThread(w.pollJob) != nil {
		return buf // Poll has no error to return; a broken window shows in Draw.
	}
	return append(buf, w.polled...)
}

func (w *window) draw() error { return onThread(w.drawJob) }

func (w *window) fit() error { return onThread(w.matchStage) }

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
