package quicksave

import (
	"math"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

const (
	messageSeconds = 2.5
	// messageLayer is above the menus.
	messageLayer = math.MaxInt32
)

// message is a line at the top of the screen. It goes straight to the renderer: as
// an entity, it would end up in the next save, and change the IDs of what is spawned.
type message struct {
	screen renderer.Overlay
	handle renderer.TextHandle
	spec   renderer.TextSpec
	life   world.Timer
}

func (m *message) show(text string, color renderer.Color) (err error) {
	m.hide()
	m.life = world.Timer{Duration: messageSeconds}
	m.spec = renderer.TextSpec{
		Text: text, Size: 22, Color: color, Font: renderer.FontBold, Shadow: true,
		Anchor: renderer.AtScreen(renderer.Top, 0, 14), Layer: messageLayer,
	}
	m.handle, err = m.screen.CreateText(m.spec)
	return err
}

func (m *message) fade(dt float64) error {
	if m.handle == 0 {
		return nil
	}
	if m.life.Tick(dt) > 0 {
		m.hide()
		return nil
	}
	m.spec.Transparency = math.Pow(m.life.Progress(), 6)
	return m.screen.SetText(m.handle, m.spec)
}

func (m *message) hide() {
	m.screen.DisposeText(m.handle)
	m.handle = 0
}
