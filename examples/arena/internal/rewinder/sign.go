package rewinder

import (
	"fmt"

	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
)

// signLayer is above the menus.
const signLayer = 20

var (
	hintSpec = renderer.TextSpec{
		Text: "Hold Z to rewind", Size: 15, Color: game.Ice, Font: renderer.FontBold, Shadow: true,
		Anchor: renderer.AtScreen(renderer.Bottom, 0, -14), Layer: signLayer,
	}
	veilSpec = renderer.RectSpec{
		Width: 16384, Height: 16384, Color: game.Violet, Transparency: 0.82,
		Anchor: renderer.AtScreen(renderer.Center, 0, 0), Layer: signLayer,
	}
)

// sign names the key, or tints the screen and says how far time has gone back. It goes
// straight to the renderer, since an entity would be rewound with the rest.
type sign struct {
	screen renderer.Overlay
	text   renderer.TextHandle
	veil   renderer.RectHandle
}

func (s *sign) hint() error {
	if s.text != 0 && s.veil == 0 {
		return nil
	}
	s.hide()
	return s.write(hintSpec)
}

func (s *sign) show(seconds float64, atLimit bool) (err error) {
	if s.veil == 0 {
		if s.veil, err = s.screen.CreateRect(veilSpec); err != nil {
			return err
		}
	}
	spec := hintSpec
	spec.Text, spec.Size = fmt.Sprintf("«« REWIND %.1f s", seconds), 40
	if atLimit {
		spec.Text, spec.Color = spec.Text+", and no further", game.Yellow
	}
	return s.write(spec)
}

func (s *sign) write(spec renderer.TextSpec) (err error) {
	if s.text != 0 {
		return s.screen.SetText(s.text, spec)
	}
	s.text, err = s.screen.CreateText(spec)
	return err
}

func (s *sign) hide() {
	s.screen.DisposeText(s.text)
	s.screen.DisposeRect(s.veil)
	s.text, s.veil = 0, 0
}
