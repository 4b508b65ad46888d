package stats

import (
	"errors"
	"math"
	"strings"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// Overlay is the service that shows and hides the overlay from code, as a menu might.
type Overlay struct{ display *display }

// Visible reports whether the overlay is shown.
func (o *Overlay) Visible() bool { return o.display.shown }

// SetVisible shows or hides the overlay.
func (o *Overlay) SetVisible(visible bool) { o.display.show(visible) }

const (
	refreshEvery = 0.25 // seconds
	// The first whole frame is timed one after the switch, and read one after that.
	warmUpFrames = 3

	fontSize   = 13.0
	charWidth  = 0.62 // of the font size, with room for rounding to pixels
	lineHeight = 1.24
	margin     = 8.0 // from the screen's edge to the panel, and from there to the text
)

type display struct {
	system.Base
	settings

	meter   renderer.Meter // nil if the adapter is none
	unwatch func()
	warmUp  int
	age     float64 // of the figures on screen, in unscaled seconds
	period  float64 // of a frame, when last read
	failing bool
	panel   renderer.RectHandle
	text    renderer.TextHandle
}

func (s *display) OnInitialize() error {
	if err := world.Provide(s.World(), &Overlay{s}); err != nil {
		return err
	}
	s.meter, _ = renderer.As[renderer.Meter](s.Renderer())
	atFirst := s.shown
	s.shown = false
	s.show(atFirst)
	return nil
}

func (s *display) OnShutdown() { s.show(false) }

func (s *display) show(shown bool) {
	if shown == s.shown {
		return
	}
	s.shown, s.warmUp = shown, warmUpFrames
	if shown {
		s.unwatch = s.World().WatchStats()
		return
	}
	s.unwatch()
	s.Renderer().DisposeRect(s.panel)
	s.Renderer().DisposeText(s.text)
	s.panel, s.text = 0, 0
}

// OnUpdate ignores simulated frames, or each rollback over a press of the key would switch the overlay.
func (s *display) OnUpdate(dt float64) {
	if s.World().Simulating() {
		return
	}
	if s.Input().JustPressed(s.key) {
		s.show(!s.shown)
	}
	if scale := s.World().TimeScale(); scale > 0 {
		s.age += dt / scale
	} else {
		s.age += s.period
	}
}

func (s *display) OnRender(float64) {
	if !s.shown || s.World().Simulating() || s.warmUp == 0 && s.age < refreshEvery {
		return
	}
	reading := s.World().Stats()
	s.warmUp, s.age, s.period = max(s.warmUp-1, 0), 0, 1/max(reading.FPS, 1)
	err := s.draw(reading)
	if err != nil && !s.failing {
		s.Report(world.LevelError, "stats.overlay", "drawing the statistics: %w", err)
	}
	s.failing = err != nil
}

func (s *display) draw(reading world.Stats) error {
	r := s.Renderer()
	width, height := r.Size()
	size := max(min(fontSize, math.Floor((float64(width)-4*margin)/(columns*charWidth))), 6)
	lines := table(reading, s.meter, int((float64(height)-4*margin)/(size*lineHeight)))

	panel := renderer.RectSpec{
		Width: columns*charWidth*size + 2*margin, Height: float64(len(lines))*lineHeight*size + 2*margin,
		Color: renderer.Hex(0x080a10), Transparency: 0.1, CornerRadius: 6,
		Anchor: renderer.AtScreen(renderer.TopLeft, margin, margin), Layer: math.MaxInt32,
	}
	text := renderer.TextSpec{
		Text: strings.Join(lines, "\n"), Font: renderer.FontMono, Size: size,
		Anchor: renderer.AtScreen(renderer.TopLeft, 2*margin, 2*margin), Layer: math.MaxInt32,
	}
	return errors.Join(put(&s.panel, panel, r.CreateRect, r.SetRect), put(&s.text, text, r.CreateText, r.SetText))
}

func put[H ~uint64, S any](handle *H, spec S, create func(S) (H, error), set func(H, S) error) (err error) {
	if *handle != 0 {
		return set(*handle, spec)
	}
	*handle, err = create(spec)
	return err
}
