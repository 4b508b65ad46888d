package ui

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer/measure"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/ui/internal/probe"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// The names of the systems, which both go on in a pause. InputSystem emits the topics, with priority -1000,
// so before a game's systems. PainterSystem lays out and draws the widgets, in OnRender with priority 1000.
const (
	InputSystem   = "ui.Input"
	PainterSystem = "ui.Painter"
)

// Plugin returns the plugin "ui", which lays out, draws and works this package's components, and
// registers them as "ui.Panel" and so on. It requires [render.Plugin].
func Plugin() world.Plugin {
	return world.Plugin{Name: "ui", Requires: []world.Plugin{render.Plugin()}, Mount: mount}
}

func mount(w *world.World) error {
	drawn, err := world.Service[*transform.Interpolator](w)
	if err != nil {
		return err
	}
	poses := pose.NewCache(w.Store(), func(m *mgl64.Mat4, e entity.Entity) {
		t := drawn.Local(e)
		affine.Set(m, &t.Position, &t.Rotation, &t.Scale)
	})
	widgets := w.Track(entity.Query{AnyOf: widgetTypes})
	shown := &tree{
		world: w, widgets: widgets, themes: w.Track(entity.Query{Required: entity.Types(Theme{})}),
		ruler: &ruler{Ruler: measure.NewRuler(w.Renderer())}, faults: &faults{}, ranks: map[entity.ID]int{},
		place: func(e entity.Entity) mgl64.Vec3 {
			poses.Begin()
			return poses.Position(e)
		},
	}
	in := &input{tree: shown, sizes: newSizes(w)}
	s := w.Store()
	return errors.Join(
		register[Panel](s, "Panel"), register[Size](s, "Size"), register[Theme](s, "Theme"), register[Focused](s, "Focused"),
		register[Label](s, "Label"), register[Image](s, "Image"), register[Bar](s, "Bar"),
		register[Button](s, "Button"), register[Toggle](s, "Toggle"), register[Slider](s, "Slider"), register[TextField](s, "TextField"),
		save.Keep(w, "ui.Input", &in.state, save.NotCompared()),
		world.Provide(w, in), world.Provide[probe.Reach](w, in.reach),
		w.AddSystem(in, world.Named(InputSystem), world.Priority(-1000), world.Unpausable()),
		w.AddSystem(&painter{input: in}, world.Named(PainterSystem), world.Priority(1000), world.After(render.CameraSystem), world.Unpausable()),
	)
}

func register[T any](s *entity.Store, name string) error {
	var zero T
	return entity.Register(s, "ui."+name, zero, entity.Alias(name))
}
