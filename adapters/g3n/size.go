//go:build cgo

package g3n

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// measure reads the window's scale, and returns its size in pixels: none while it is minimised.
func (w *window) measure() (pixels image.Point) {
	pixels.X, pixels.Y = w.glfw.GetFramebufferSize()
	width, _ := w.glfw.GetSize()
	scale, _ := w.glfw.GetContentScale()
	if !isRatio(float64(scale)) { // X11 takes it from a settings file, unchecked.
		scale = 1
	}
	w.ratio, w.density = cmp.Or(w.fixedRatio, float64(scale)), cmp.Or(w.density, 1)
	if width > 0 && pixels.X > 0 {
		w.density = float64(pixels.X) / float64(width)
	}
	return pixels
}

func scaled(size image.Point, by float64) image.Point {
	return image.Pt(max(int(math.Round(float64(size.X)*by)), 1), max(int(math.Round(float64(size.Y)*by)), 1))
}

// matchStage sizes the picture to the stage, and asks the same for the window.
func (w *window) matchStage() error {
	before := w.measure()
	pixels := scaled(image.Pt(w.stage.Size()), w.ratio)
	if limit := w.device.Limits().TargetSide; max(pixels.X, pixels.Y) > limit {
		return fmt.Errorf("g3n: %d by %d pixels is more than this driver's %d each way; use a smaller size",
			pixels.X, pixels.Y, limit)
	}
	size := scaled(pixels, 1/w.density)
	w.SetSize(size)
	w.requests.add(before, pixels, time.Now())
	w.pixels, w.resized = pixels, true // Later polls learn what was granted.
	return nil
}

// matchWindow sizes the picture and the stage to the window, once that has answered matchStage.
func (w *window) matchWindow() error {
	pixels := w.measure()
	if pixels.X == 0 || pixels.Y == 0 {
		w.resized = false
		return nil
	}
	if w.resized = w.requests.outdate(pixels, time.Now()); w.resized {
		return nil
	}
	w.pixels = pixels
	if pixels == scaled(image.Pt(w.stage.Size()), w.ratio) {
		return nil
	}
	points := scaled(pixels, 1/w.ratio)
	return w.stage.Resize(points.X, points.Y)
}

// show puts the window on the screen, shrunk and moved so that it lies in the work area.
func (w *window) show() error {
	w.measure()
	room := w.room()
	if !room.Empty() {
		points := shrunk(image.Pt(w.stage.Size()), room.Size(), w.ratio/w.density)
		if err := w.stage.Resize(points.X, points.Y); err != nil {
			return err
		}
	}
	if err := w.matchStage(); err != nil {
		return err
	}
	if !room.Empty() && !onX11 { // There the window manager finds a place.
		at, last := image.Pt(w.glfw.GetPos()), room.Max.Sub(image.Pt(w.glfw.GetSize()))
		w.glfw.SetPos(max(min(at.X, last.X), room.Min.X), max(min(at.Y, last.Y), room.Min.Y))
	}
	w.glfw.Show()
	w.requests.renew(time.Now()) // Showing may have used up the time for an answer.
	return nil
}

// room returns where the window's content can lie, in screen coordinates. It is empty if
// that is unknown, and on a bare X server, where screenshots count and nobody looks.
func (w *window) room() image.Rectangle {
	left, top, right, bottom := w.glfw.GetFrameSize()
	framed, magnified := left+top+right+bottom > 0, w.fixedRatio == 0 && w.ratio > 1
	if !framed && !magnified {
		return image.Rectangle{}
	}
	area := w.workArea()
	return image.Rectangle{Min: area.Min.Add(image.Pt(left, top)), Max: area.Max.Sub(image.Pt(right, bottom))}
}

// workArea returns that of the window's monitor, or else of the primary one, which GLFW
// lists first. On X11 a window has no place until it is shown.
func (w *window) workArea() (area image.Rectangle) {
	at := image.Pt(w.glfw.GetPos())
	for i, monitor := range glfw.GetMonitors() {
		x, y, width, height := monitor.GetWorkarea()
		if own := image.Rect(x, y, x+width, y+height); i == 0 || !onX11 && at.In(own) {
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
