package g3n

import (
	"errors"
	"fmt"
	"image"
	"io/fs"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// ErrUnavailable is wrapped by the error of [Open] when this machine or build
// cannot show a window: it has no display, no OpenGL 3.3 or no cgo, or is a browser
// without WebGL 2.
var ErrUnavailable = desktop.ErrUnavailable

// Renderer is a [renderer.RendererAdapter] with a window.
type Renderer struct {
	stage  *stage.Stage
	window backend
	files  fs.FS
}

var _ renderer.RendererAdapter = (*Renderer)(nil)

// backend is the part that needs cgo or a browser. It shows a stage that is not closed.
type backend interface {
	poll(buf []renderer.Event) []renderer.Event
	draw() error
	fit() error // sizes the window to the stage
	screenshot() (*image.RGBA, error)
	close() error
}

// Open opens a window with an empty scene. Several may be open at once, and one
// may be opened after another has closed.
func Open(opts ...Option) (*Renderer, error) {
	s := settings{title: defaultTitle, width: stage.DefaultWidth, height: stage.DefaultHeight, samples: 4, vsync: true}
	for _, option := range opts {
		option(&s)
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	scene := stage.Reading(s.files)
	if err := scene.Resize(s.width, s.height); err != nil {
		return nil, fmt.Errorf("g3n: WithSize: %w", err)
	}
	window, err := openWindow(scene, s)
	if err != nil {
		return nil, err
	}
	return &Renderer{stage: scene, window: window, files: s.files}, nil
}

// Files implements [renderer.FileSource]: it returns what [WithFS] gave.
func (r *Renderer) Files() fs.FS { return r.files }

// Poll appends the input since the last call to buf. It is also when Size
// catches up with a window that the user has resized.
func (r *Renderer) Poll(buf []renderer.Event) []renderer.Event {
	if r.stage.Closed() {
		return buf
	}
	return r.window.poll(buf)
}

// Draw shows the scene. Once the scene has stopped growing, it allocates nothing.
func (r *Renderer) Draw() error {
	if err := r.stage.Draw(); err != nil {
		return err
	}
	return r.window.draw()
}

// Resize implements [renderer.Display]. Size has the new size at once. If the
// desktop alters it, a later Poll follows; a refusal takes half a second to show.
func (r *Renderer) Resize(width, height int) error {
	oldWidth, oldHeight := r.stage.Size()
	if err := r.stage.Resize(width, height); err != nil {
		return err
	}
	if err := r.window.fit(); err != nil {
		return errors.Join(err, r.stage.Resize(oldWidth, oldHeight))
	}
	return nil
}

// Screenshot draws the scene off the screen, so it also works while the window
// is hidden or covered.
func (r *Renderer) Screenshot() (*image.RGBA, error) {
	if r.stage.Closed() {
		return nil, renderer.ErrClosed
	}
	return r.window.screenshot()
}

// Close closes the window and frees all that it holds. Closing again returns nil.
func (r *Renderer) Close() error {
	if r.stage.Closed() {
		return nil
	}
	if err := r.window.close(); err != nil {
		return err
	}
	r.window = nil
	return r.stage.Close()
}
