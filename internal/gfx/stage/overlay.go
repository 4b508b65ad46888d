package stage

import (
	"cmp"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
	"github.com/orrery-ecs/orrery/renderer"
)

type text struct {
	spec  renderer.TextSpec
	born  uint64
	fonts typeface.Chain
}

type rect struct {
	spec  renderer.RectSpec
	born  uint64
	image *Texture
}

// Item is an entry in the HUD's drawing order. One of Text and Rect is set.
type Item struct {
	Text *renderer.TextSpec
	Rect *renderer.RectSpec
	// Fonts is nil for a text in a stock font, and Image for a plain rectangle.
	Fonts typeface.Chain
	Image *Texture

	layer int
	rank  uint64 // within the layer
}

// Line is a debug line.
type Line struct {
	From, To mgl64.Vec3
	Color    renderer.Color
}

func (s *Stage) birth() uint64 {
	s.overlayStale = true
	s.made++
	return s.made
}

// CreateText adds a text.
func (s *Stage) CreateText(spec renderer.TextSpec) (renderer.TextHandle, error) {
	fonts, err := s.fontsOf(&spec)
	if err != nil {
		return 0, err
	}
	return s.texts.Add(text{spec, s.birth(), fonts}), nil
}

// SetText replaces the spec of a text.
func (s *Stage) SetText(h renderer.TextHandle, spec renderer.TextSpec) error {
	t := s.texts.Get(h)
	if t == nil {
		return s.closedError()
	}
	fonts, err := s.fontsOf(&spec)
	if err == nil {
		s.overlayStale = s.overlayStale || spec.Layer != t.spec.Layer || fonts != t.fonts
		t.spec, t.fonts = spec, fonts
	}
	return err
}

// fontsOf checks a text. It returns nil for the stock fonts, and on a stage that reads no files.
func (s *Stage) fontsOf(spec *renderer.TextSpec) (fonts typeface.Chain, err error) {
	if err := s.checkText(spec); err != nil || spec.FontFiles == "" {
		return nil, err
	}
	if s.fonts == nil {
		if s.fonts, err = typeface.NewLibrary(s.assets.files, &s.assets.failures); err != nil {
			return nil, err
		}
	}
	if !s.assets.reads {
		return nil, nil
	}
	return s.fonts.Chain(spec.FontFiles, spec.Font)
}

// DisposeText removes a text.
func (s *Stage) DisposeText(h renderer.TextHandle) {
	if !s.closed && s.texts.Remove(h) {
		s.overlayStale = true
	}
}

// Text returns the spec of a text.
func (s *Stage) Text(h renderer.TextHandle) (spec renderer.TextSpec, ok bool) {
	if t := s.texts.Get(h); t != nil {
		return t.spec, true
	}
	return spec, false
}

// TextHandles visits the live texts.
func (s *Stage) TextHandles() iter.Seq[renderer.TextHandle] { return handles(&s.texts) }

// CreateRect adds a rectangle.
func (s *Stage) CreateRect(spec renderer.RectSpec) (renderer.RectHandle, error) {
	image, err := s.imageOf(&spec)
	if err != nil {
		return 0, err
	}
	s.useImage(image, +1)
	return s.rects.Add(rect{spec, s.birth(), image}), nil
}

// SetRect replaces the spec of a rectangle.
func (s *Stage) SetRect(h renderer.RectHandle, spec renderer.RectSpec) error {
	r := s.rects.Get(h)
	if r == nil {
		return s.closedError()
	}
	image, err := s.imageOf(&spec)
	if err == nil {
		s.overlayStale = s.overlayStale || spec.Layer != r.spec.Layer || image != r.image
		s.useImage(image, +1)
		s.useImage(r.image, -1)
		r.spec, r.image = spec, image
	}
	return err
}

// imageOf checks a rectangle. It returns nil for a plain one.
func (s *Stage) imageOf(spec *renderer.RectSpec) (*Texture, error) {
	if err := s.checkRect(spec); err != nil || spec.Texture == "" && spec.Picture == nil {
		return nil, err
	}
	return s.assets.texture(spec.Texture, spec.Picture)
}

func (s *Stage) useImage(image *Texture, change int) {
	if image != nil {
		image.users += change
		s.assets.garbage = s.assets.garbage || image.users == 0
	}
}

// DisposeRect removes a rectangle.
func (s *Stage) DisposeRect(h renderer.RectHandle) {
	if r := s.rects.Get(h); r != nil && !s.closed {
		s.useImage(r.image, -1)
		s.rects.Remove(h)
		s.overlayStale = true
	}
}

// Rect returns the spec of a rectangle.
func (s *Stage) Rect(h renderer.RectHandle) (spec renderer.RectSpec, ok bool) {
	if r := s.rects.Get(h); r != nil {
		return r.spec, true
	}
	return spec, false
}

// RectHandles visits the live rectangles.
func (s *Stage) RectHandles() iter.Seq[renderer.RectHandle] { return handles(&s.rects) }

// Overlay returns the HUD in drawing order, hidden items too. It is good until the next change.
func (s *Stage) Overlay() []Item {
	if !s.overlayStale {
		return s.overlay
	}
	s.overlay, s.overlayStale = s.overlay[:0], false
	for _, e := range s.rects.All() {
		s.overlay = append(s.overlay, Item{Rect: &e.spec, Image: e.image, layer: e.spec.Layer, rank: e.born})
	}
	for _, e := range s.texts.All() {
		s.overlay = append(s.overlay, Item{Text: &e.spec, Fonts: e.fonts, layer: e.spec.Layer, rank: s.made + e.born})
	}
	slices.SortFunc(s.overlay, func(a, b Item) int {
		return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.rank, b.rank))
	})
	return s.overlay
}

// Pin returns the screen point of an anchor, and the pivot: how far across and
// down the pinned thing that point lies, from 0 to 1. ok is false behind the camera.
func (s *Stage) Pin(a *renderer.Anchor) (point, pivot mgl64.Vec2, ok bool) {
	screen := s.view.screen
	pivot, ok = mgl64.Vec2{float64(a.Align%3) / 2, float64(a.Align/3) / 2}, true
	switch a.Space {
	case renderer.ScreenSpace:
		point = mgl64.Vec2{pivot[0] * screen[0], pivot[1] * screen[1]}
	case renderer.PercentSpace:
		point = mgl64.Vec2{a.Position[0] * screen[0] / 100, a.Position[1] * screen[1] / 100}
	case renderer.WorldSpace:
		point, ok = s.WorldToScreen(a.Position)
	}
	return point.Add(a.Offset), pivot, ok
}

// DrawLine adds a line to the next frame.
func (s *Stage) DrawLine(from, to mgl64.Vec3, color renderer.Color) {
	if !s.closed {
		s.retireLines()
		s.lines = append(s.lines, Line{from, to, color})
	}
}

func (s *Stage) retireLines() {
	if s.linesShown {
		s.lines, s.linesShown = s.lines[:0], false
	}
}

// Lines returns the lines for the next frame, or if it has none yet, those of the last.
func (s *Stage) Lines() []Line { return s.lines }
