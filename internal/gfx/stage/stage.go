package stage

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"

	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
	"github.com/orrery-ecs/orrery/renderer"
)

// The size of a screen, in points, that nobody has sized, and the most it may be.
const (
	DefaultWidth  = 1280
	DefaultHeight = 720
	maxScreen     = 16384
)

// Stage is a whole renderer.RendererAdapter that has no input and shows nothing.
// After Close it ignores changes, and can still be read.
type Stage struct {
	// Painted is what a painter took for its last frame.
	Painted renderer.DrawStats

	width, height int
	closed        bool
	clearColor    renderer.Color
	camera        renderer.Camera
	view          View
	scenery       scenery

	meshes  slotmap.Map[renderer.MeshHandle, mesh]
	specs   []renderer.MeshSpec // by mesh slot; apart, so that moving a mesh touches less memory
	figures map[renderer.MeshHandle]*Figure
	assets  assets
	index   index
	births  uint32 // the number of meshes ever made
	sweeps  uint64

	lights slotmap.Map[renderer.LightHandle, light]
	texts  slotmap.Map[renderer.TextHandle, text]
	rects  slotmap.Map[renderer.RectHandle, rect]

	lit      []*light // oldest first, unless litStale
	litStale bool

	fonts        typeface.Library
	overlay      []Item // in drawing order, unless overlayStale
	overlayStale bool
	made         uint64 // the number of lights, texts and rectangles ever made

	lines      []Line
	linesShown bool // lines belong to a frame that has been drawn

	quads quads
}

var _ renderer.RendererAdapter = (*Stage)(nil)

// New returns an empty stage of DefaultWidth by DefaultHeight. It accepts
// textures unread.
func New() *Stage {
	s := &Stage{width: DefaultWidth, height: DefaultHeight}
	s.view = newView(s.camera, s.width, s.height)
	return s
}

// Poll returns buf: a stage has no input.
func (s *Stage) Poll(buf []renderer.Event) []renderer.Event { return buf }

// Draw ends a frame. It retires the lines and quads of the frame before, and releases the
// batches, geometry and textures that no mesh uses any more.
func (s *Stage) Draw() error {
	if s.closed {
		return renderer.ErrClosed
	}
	s.retireLines()
	s.linesShown = true
	s.quads.endFrame(&s.assets)
	garbage := s.assets.garbage
	if s.assets.sweep(); garbage {
		s.sweeps++
		s.index.sweep()
	}
	return nil
}

// Sweeps counts the calls of Draw that may have released something.
func (s *Stage) Sweeps() uint64 { return s.sweeps }

// Size returns the size of the screen in points.
func (s *Stage) Size() (width, height int) { return s.width, s.height }

// Resize sets the size of the screen in points.
func (s *Stage) Resize(width, height int) error {
	c := s.check("the screen's ")
	c.between("width", float64(width), 1, maxScreen)
	c.between("height", float64(height), 1, maxScreen)
	if c.err == nil {
		s.width, s.height = width, height
		s.view = newView(s.camera, width, height)
	}
	return c.err
}

// Screenshot returns a picture of the clear colour alone.
func (s *Stage) Screenshot() (*image.RGBA, error) {
	if s.closed {
		return nil, renderer.ErrClosed
	}
	c := s.Background()
	fill := color.RGBA{uint8(c.R*255 + 0.5), uint8(c.G*255 + 0.5), uint8(c.B*255 + 0.5), 255}
	img := image.NewRGBA(image.Rect(0, 0, s.width, s.height))
	draw.Draw(img, img.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
	return img, nil
}

// Close freezes the stage.
func (s *Stage) Close() error {
	s.closed = true
	return nil
}

// Closed reports whether Close has been called.
func (s *Stage) Closed() bool { return s.closed }

// SetClearColor sets the background.
func (s *Stage) SetClearColor(c renderer.Color) {
	if !s.closed {
		s.clearColor = c
	}
}

// ClearColor returns the colour as it was set.
func (s *Stage) ClearColor() renderer.Color { return s.clearColor }

// Background returns the colour to clear to, with each part from 0 to 1.
func (s *Stage) Background() renderer.Color {
	c := cmp.Or(s.clearColor, renderer.Color{R: 0.09, G: 0.10, B: 0.14})
	return renderer.Color{R: unit(c.R), G: unit(c.G), B: unit(c.B)}
}
