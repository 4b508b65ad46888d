//go:build cgo

package controls

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/renderer"
)

// SetFullscreen implements [renderer.Window]. It fills the monitor that shows most of the
// window, in the video mode that this has.
func (w *Window) SetFullscreen(on bool) {
	w.do(func() {
		switch {
		case w.config.Hidden || on == w.fullscreen():
		case on:
			w.fillScreen()
		default:
			w.leaveScreen()
		}
		w.tellFullscreen()
	})
}

// tellFullscreen asks the window, since its owner may fill the screen too.
func (w *Window) tellFullscreen() {
	full := w.fullscreen()
	switch {
	case full && !w.toldFull:
		w.queue(renderer.Event{Kind: renderer.FullscreenBegan})
	case !full && w.toldFull:
		w.queue(renderer.Event{Kind: renderer.FullscreenEnded})
	}
	w.toldFull = full
}

func (w *Window) leaveScreen() {
	to := w.windowed
	if to.Empty() { // The owner filled the screen, so take the middle of that.
		size := image.Pt(w.glfw.GetSize())
		to = image.Rectangle{Max: size.Div(2)}.Add(size.Div(4)).Add(image.Pt(w.glfw.GetPos()))
	}
	w.glfw.SetMonitor(nil, to.Min.X, to.Min.Y, to.Dx(), to.Dy(), glfw.DontCare)
}

// SetSize sizes the window, in screen coordinates. On the full screen, where GLFW would
// change the video mode, it sets the size to return to.
func (w *Window) SetSize(size image.Point) {
	if w.fullscreen() {
		w.windowed.Max = w.windowed.Min.Add(size)
		return
	}
	w.glfw.SetSize(size.X, size.Y)
}

func (w *Window) fullscreen() bool { return w.glfw.GetMonitor() != nil }

func (w *Window) fillScreen() {
	content := image.Rectangle{Max: image.Pt(w.glfw.GetSize())}.Add(image.Pt(w.glfw.GetPos()))
	monitor, mode := monitorUnder(content)
	if monitor == nil {
		return
	}
	// A window manager may not yet have answered the last return from the full screen.
	if stillFull := content.Size() == image.Pt(mode.Width, mode.Height); !stillFull || w.windowed.Empty() {
		w.windowed = content
	}
	w.glfw.SetAttrib(glfw.AutoIconify, glfw.False) // There is no video mode to give back with the focus.
	w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
}

// monitorUnder returns the monitor that shows most of content, or else the primary one, or nil.
func monitorUnder(content image.Rectangle) (best *glfw.Monitor, bestMode *glfw.VidMode) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		shown := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())).Intersect(content)
		if area := shown.Dx() * shown.Dy(); area > most {
			best, bestMode, most = monitor, mode, area
		}
	}
	return best, bestMode
}
