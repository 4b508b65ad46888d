package ui_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// game is a world with the plugin, which notes the widgets' events and the keys that its systems get.
type game struct {
	*worldtest.World
	t     *testing.T
	heard []string
	got   []renderer.Key
}

func newGame(t *testing.T, opts ...mock.Option) *game {
	t.Helper()
	return configured(t, worldtest.Config{Mock: opts})
}

func configured(t *testing.T, config worldtest.Config) *game {
	t.Helper()
	config.Plugins = append(config.Plugins, ui.Plugin())
	g := &game{World: config.New(t), t: t}
	for verb, topic := range map[string]eventbus.Topic[entity.ID]{"clicked ": ui.Clicked, "changed ": ui.Changed, "submitted ": ui.Submitted} {
		topic.On(g.Events(), func(id entity.ID) {
			if !g.Repeating() {
				g.heard = append(g.heard, verb+labelOf(g.Entity(id)))
			}
		})
	}
	require.NoError(t, g.AddSystem(system.Func("game", func(s *system.Setup) error {
		s.On(world.FixedUpdate, func(float64) {
			for key := range renderer.Key(255) {
				if s.Input().JustPressed(key) && !g.Repeating() {
					g.got = append(g.got, key)
				}
			}
		})
		return nil
	})))
	return g
}

func labelOf(e entity.Entity) string {
	switch {
	case entity.Has[ui.Button](e):
		return entity.Get[ui.Button](e).Label
	case entity.Has[ui.Toggle](e):
		return entity.Get[ui.Toggle](e).Label
	case entity.Has[ui.Slider](e):
		return entity.Get[ui.Slider](e).Label
	}
	return entity.Get[ui.TextField](e).Label
}

// show spawns widgets and plays a frame.
func (g *game) show(components ...any) entity.Entity {
	e := g.Spawn(components...)
	g.Step(1)
	return e
}

// events returns those since it was last called.
func (g *game) events() (heard []string) {
	heard, g.heard = g.heard, nil
	return heard
}

func (g *game) find(which string) entity.Entity {
	g.t.Helper()
	e := ui.Find(g.World.World, which)
	require.True(g.t, e.Alive(), "no %q", which)
	return e
}

func get[T any](g *game, which string) *T { return entity.Get[T](g.find(which)) }

func (g *game) boxOf(e entity.Entity) image.Rectangle {
	g.t.Helper()
	box, ok := ui.Bounds(g.World.World, e)
	require.True(g.t, ok)
	return box
}

func (g *game) box(which string) image.Rectangle { return g.boxOf(g.find(which)) }

func (g *game) middle(which string) image.Point {
	box := g.box(which)
	return box.Min.Add(box.Max).Div(2)
}

func (g *game) focused(which string) bool { return entity.Has[ui.Focused](g.find(which)) }

// keys presses and releases each in turn, all in one frame.
func (g *game) keys(keys ...renderer.Key) {
	for _, key := range keys {
		g.Press(key)
		g.Release(key)
	}
	g.Step(1)
}

// with is keys while a modifier is down.
func (g *game) with(modifier renderer.Key, keys ...renderer.Key) {
	g.Press(modifier)
	g.keys(keys...)
	g.Release(modifier)
}

func (g *game) write(text string) {
	g.Mock.Type(text)
	g.Step(1)
}

func (g *game) send(kind renderer.EventKind, at image.Point) {
	g.Mock.Send(renderer.Event{Kind: kind, X: float64(at.X), Y: float64(at.Y)})
}

func (g *game) click(at image.Point) {
	g.send(renderer.CursorMoved, at)
	g.keys(renderer.MouseLeft)
}

// swipe sends what a browser does for a finger that touches alone, a frame for each place.
func (g *game) swipe(places ...image.Point) {
	g.send(renderer.TouchBegan, places[0])
	g.send(renderer.CursorMoved, places[0])
	g.Press(renderer.MouseLeft)
	for _, at := range places[1:] {
		g.Step(1)
		g.send(renderer.TouchMoved, at)
		g.send(renderer.CursorMoved, at)
	}
	g.send(renderer.TouchEnded, places[len(places)-1])
	g.Release(renderer.MouseLeft)
	g.Step(1)
}

func (g *game) texts() (texts []string) {
	for _, text := range g.Mock.Texts() {
		texts = append(texts, text.Spec.Text)
	}
	return texts
}

// face returns the first rectangle that has a widget's place and size.
func (g *game) face(which string) renderer.RectSpec {
	g.t.Helper()
	box := g.box(which)
	for _, rect := range g.Mock.Rects() {
		if s := rect.Spec; image.Pt(int(s.Anchor.Offset[0]), int(s.Anchor.Offset[1])) == box.Min && int(s.Width) == box.Dx() && int(s.Height) == box.Dy() {
			return s
		}
	}
	require.Fail(g.t, "not drawn", which)
	return renderer.RectSpec{}
}

func buttons(labels ...string) (widgets []any) {
	for _, label := range labels {
		widgets = append(widgets, ui.Button{Label: label})
	}
	return widgets
}

var alphabet = buttons("A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N")

func sized(widget any, size ui.Size) *entity.Prefab { return entity.NewPrefab(widget, size) }

// everything has each kind of widget.
func everything() *entity.Prefab {
	return ui.Menu(
		ui.Heading("All"), ui.TextField{Label: "Name", Placeholder: "yours"}, ui.Slider{Label: "Volume", Value: 0.5},
		ui.Toggle{Label: "Shadows"}, ui.Bar{Value: 0.5},
		ui.Panel{Row: true, Gap: new(4.0), Justify: ui.End}.With(ui.Button{Label: "Yes"}, ui.Size{Grow: 1}, ui.Button{Label: "No", Keys: back}),
	)
}
