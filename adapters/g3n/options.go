package g3n

import (
	"fmt"
	"io/fs"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
)

// Option configures [Open].
type Option func(*settings)

const defaultTitle = "Orrery"

type settings struct {
	title         string
	width, height int
	scale         float64
	samples       int
	vsync, hidden bool
	files         fs.FS
}

func (s *settings) check() error {
	if s.samples < 0 {
		return fmt.Errorf("g3n: WithMSAA got %d samples; pass 0 to turn it off, or 2, 4 or 8", s.samples)
	}
	if s.scale != 0 && !desktop.IsRatio(s.scale) {
		return fmt.Errorf("g3n: WithPixelRatio got %v; pass 0 to follow the display, or from 0.25 to 8", s.scale)
	}
	return nil
}

// WithTitle sets the title of the window. Default "Orrery"; a web page keeps its own.
func WithTitle(title string) Option { return func(s *settings) { s.title = title } }

// WithSize sets the first size of the window in points. Default 1280 by 720.
// A window that is too large for the desktop opens smaller, in the same shape.
// The user can resize it. In a browser the page decides, unless the window is hidden.
func WithSize(width, height int) Option {
	return func(s *settings) { s.width, s.height = width, height }
}

// WithPixelRatio fixes the number of pixels to a point, for screenshots that are
// the same size on every machine; add [WithHidden], so that no desktop limits
// them. The default, 0, follows the display.
func WithPixelRatio(ratio float64) Option { return func(s *settings) { s.scale = ratio } }

// WithMSAA sets the samples to a pixel for anti-aliasing, lowered to what the
// driver offers. 0 turns it off. Default 4.
func WithMSAA(samples int) Option { return func(s *settings) { s.samples = samples } }

// WithVSync sets whether Draw waits for the display. Default true.
func WithVSync(on bool) Option { return func(s *settings) { s.vsync = on } }

// WithHidden keeps the window off the screen. It gets no input and waits for no
// vsync, but draws and takes screenshots, at the size asked for whatever the
// screen's. It still needs a display.
func WithHidden() Option { return func(s *settings) { s.hidden = true } }

// WithFS sets where textures and models are read from, such as an embed.FS.
// Default: the operating system's files, relative to the working directory.
func WithFS(files fs.FS) Option { return func(s *settings) { s.files = files } }
