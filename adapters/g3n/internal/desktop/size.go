//go:build cgo

package desktop

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// Sizer keeps a window, its stage and the picture of that the same size. It belongs to GLFW's thread.
type Sizer struct {
	Window     *glfw.Window
	Stage      *stage.Stage
	SetSize    func(image.Point) // asks for a window of this size, in screen coordinates
	Limit      int               // the most pixels that the driver draws each way
	FixedRatio float64           // pixels to a point, or 0 to follow the display

	Pixels image.Point // the size of the picture
	Stale  bool        // the window may have changed, so MatchWindow is due

	ratio    float64 // pixels to a point
	density  float64 // pixels to one of GLFW's screen coordinates
	requests requests

	announced image.Point // the last size that GLFW told of, in pixels
}

// Points converts a length in GLFW's screen coordinates to points.
func (s *Sizer) Points(length float64) float64 { return length * s.density / s.ratio }

// Watch marks the sizer stale when the window changes, until stop is called. The callbacks
// that the window has go on being called.
func (s *Sizer) Watch() (stop func()) {
	var sized glfw.FramebufferSizeCallback
	sized = s.Window.SetFramebufferSizeCallback(func(from *glfw.Window, width, height int) {
		if s.Stale, s.announced = true, image.Pt(width, height); sized != nil {
			sized(from, width, height)
		}
	})
	var rescaled glfw.ContentScaleCallback
	rescaled = s.Window.SetContentScaleCallback(func(from *glfw.Window, x, y float32) {
		if s.Stale = true; rescaled != nil {
			rescaled(from, x, y)
		}
	})
	return func() {
		s.Window.SetFramebufferSizeCallback(sized)
		s.Window.SetContentScaleCallback(rescaled)
	}
}

// measure reads the window's scale, and returns its size in pixels: none while it is minimised.
func (s *Sizer) measure() (pixels image.Point) {
	pixels.X, pixels.Y = s.Window.GetFramebufferSize()
	width, _ := s.Window.GetSize()
	scale, _ := s.Window.GetContentScale()
	if !IsRatio(float64(scale)) { // X11 takes it from a settings file, unchecked.
		scale = 1
	}
	s.ratio, s.density = cmp.Or(s.FixedRatio, float64(scale)), cmp.Or(s.density, 1)
	if width > 0 && pixels.X > 0 {
		s.density = float64(pixels.X) / float64(width)
	}
	return pixels
}

func scaled(size image.Point, by float64) image.Point {
	return image.Pt(max(int(math.Round(float64(size.X)*by)), 1), max(int(math.Round(float64(size.Y)*by)), 1))
}

// MatchStage sizes the picture to the stage, and asks the same for the window.
func (s *Sizer) MatchStage() error {
	before := s.measure()
	pixels := scaled(image.Pt(s.Stage.Size()), s.ratio)
	if max(pixels.X, pixels.Y) > s.Limit {
		return fmt.Errorf("g3n: %d by %d pixels is more than this driver's %d each way; use a smaller size",
			pixels.X, pixels.Y, s.Limit)
	}
	size := scaled(pixels, 1/s.density)
	s.SetSize(size)
	s.requests.add(before, pixels, time.Now())
	s.Pixels, s.Stale = pixels, true // Later polls learn what was granted.
	return nil
}

// MatchWindow sizes the picture and the stage to the window, once that has answered MatchStage.
func (s *Sizer) MatchWindow() error {
	pixels := s.measure()
	if pixels.X == 0 || pixels.Y == 0 {
		s.Stale = false
		return nil
	}
	if s.Stale = s.requests.outdate(pixels, time.Now()); s.Stale {
		return nil
	}
	// An X11 window manager may announce a size before it sets it, and GLFW tells only once.
	s.Pixels, s.Stale = pixels, s.announced != image.Point{} && s.announced != pixels
	if pixels == scaled(image.Pt(s.Stage.Size()), s.ratio) {
		return nil
	}
	points := scaled(pixels, 1/s.ratio)
	return s.Stage.Resize(points.X, points.Y)
}

// Show puts the window on the screen, shrunk and moved so that it lies in the work area.
func (s *Sizer) Show() error {
	s.measure()
	room := s.room()
	if !room.Empty() {
		points := shrunk(image.Pt(s.Stage.Size()), room.Size(), s.ratio/s.density)
		if err := s.Stage.Resize(points.X, points.Y); err != nil {
			return err
		}
	}
	if err := s.MatchStage(); err != nil {
		return err
	}
	if !room.Empty() && !OnX11 { // There the window manager finds a place.
		at, last := image.Pt(s.Window.GetPos()), room.Max.Sub(image.Pt(s.Window.GetSize()))
		s.Window.SetPos(max(min(at.X, last.X), room.Min.X), max(min(at.Y, last.Y), room.Min.Y))
	}
	s.Window.Show()
	s.requests.renew(time.Now()) // Showing may have used up the time for an answer.
	return nil
}

// room returns where the window's content can lie, in screen coordinates. It is empty if
// that is unknown, and on a bare X server, where screenshots count and nobody looks.
func (s *Sizer) room() image.Rectangle {
	left, top, right, bottom := s.Window.GetFrameSize()
	framed, magnified := left+top+right+bottom > 0, s.FixedRatio == 0 && s.ratio > 1
	if !framed && !magnified {
		return image.Rectangle{}
	}
	area := s.workArea()
	return image.Rectangle{Min: area.Min.Add(image.Pt(left, top)), Max: area.Max.Sub(image.Pt(right, bottom))}
}

// workArea returns that of the window's monitor, or else of the primary one, which GLFW
// lists first. On X11 a window has no place until it is shown.
func (s *Sizer) workArea() (area image.Rectangle) {
	at := image.Pt(s.Window.GetPos())
	for i, monitor := range glfw.GetMonitors() {
		x, y, width, height := monitor.GetWorkarea()
		if own := image.Rect(x, y, x+width, y+height); i == 0 || !OnX11 && at.In(own) {
			area = own
		}
	}
	return area
}

// shrunk returns the largest size up to points, and of its shape, that fits in room at this scale.
func shrunk(points, room image.Point, scale float64) image.Point {
	most := image.Pt(max(int(float64(room.X)/scale), 1), max(int(float64(room.Y)/scale), 1))
	return scaled(points, min(1, float64(most.X)/float64(points.X), float64(most.Y)/float64(points.Y)))
}
