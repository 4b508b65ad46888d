package rewinder

import (
	"fmt"

	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
)

// signLayer is above the menus.
const signLayer = 20

// sign names the key, or tints the screen and says how far time has gone back. It goes
// straight to the renderer, since an entity would be rewound with the rest.
type sign struct {
	screen   renderer.Overlay
	text     renderer.TextHandle
	backdrop renderer.RectHandle
	shown    renderer.TextSpec
}

func (s *sign) hint() error {
	at := renderer.AtScreen(renderer.Bottom, 0, -4)
	return s.put(
		renderer.TextSpec{Text: "Hold Z to rewind", Size: 15, Color: game.Ice, Anchor: renderer.AtScreen(renderer.Bottom, 0, -6)},
		renderer.RectSpec{Width: 146, Height: 23, CornerRadius: 8, Color: game.Night, Transparency: 0.15, Anchor: at},
	)
}

func (s *sign) show(seconds float64, atLimit bool) error {
	text := renderer.TextSpec{
		Text: fmt.Sprintf("«« REWIND %.1f s", seconds), Size: 40, Color: game.Ice, Shadow: true,
		Anchor: renderer.AtScreen(renderer.Bottom, 0, -14),
	}
	if atLimit {
		text.Text, text.Color = text.Text+", and no further", game.Yellow
	}
	veil := renderer.RectSpec{Width: 16384, Height: 16384, Color: game.Violet, Transparency: 0.82, Anchor: renderer.AtScreen(renderer.Center, 0, 0)}
	return s.put(text, veil)
}

func (s *sign) put(text renderer.TextSpec, backdrop renderer.RectSpec) (err error) {
	text.Font, text.Layer, backdrop.Layer = renderer.FontBold, signLayer, signLayer
	if text == s.shown {
		return nil
	}
	s.hide()
	s.shown = text
	if s.backdrop, err = s.screen.CreateRect(backdrop); err != nil {
		return err
	}
	s.text, err = s.screen.CreateText(text)
	return err
}

func (s *sign) hide() {
	s.screen.DisposeText(s.text)
	s.screen.DisposeRect(s.backdrop)
	*s = sign{screen: s.screen}
}
