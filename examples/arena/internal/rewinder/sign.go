package rewinder

import (
	"fmt"
	"math"

	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
)

// signLayer is above the menus.
const signLayer = math.MaxInt32

// sign tints the screen, and says how far time has gone back. It goes straight to the
// renderer, since an entity would be rewound with the rest.
type sign struct {
	screen renderer.Overlay
	text   renderer.TextHandle
	veil   renderer.RectHandle
}

func (s *sign) show(seconds float64, atLimit bool) (err error) {
	text := renderer.TextSpec{
		Text: fmt.Sprintf("«« REWIND %.1f s", seconds), Size: 40, Color: game.Ice, Font: renderer.FontBold, Shadow: true,
		Anchor: renderer.AtScreen(renderer.Bottom, 0, -40), Layer: signLayer,
	}
	if atLimit {
		text.Text, text.Color = text.Text+", and no further", game.Yellow
	}
	if s.text != 0 {
		return s.screen.SetText(s.text, text)
	}
	veil := renderer.RectSpec{Width: 16384, Height: 16384, Color: game.Violet, Transparency: 0.82, Anchor: renderer.AtScreen(renderer.Center, 0, 0), Layer: signLayer}
	if s.veil, err = s.screen.CreateRect(veil); err == nil {
		s.text, err = s.screen.CreateText(text)
	}
	return err
}

func (s *sign) hide() {
	s.screen.DisposeText(s.text)
	s.screen.DisposeRect(s.veil)
	s.text, s.veil = 0, 0
}
