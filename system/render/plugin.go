package render

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// The names of the plugin's systems, in running order, for [world.After] and
// [world.Before]. Their priority is 1000, so what a game's systems change in
// OnRender shows in the same frame.
const (
	CameraSystem      = "render.Camera"
	ClearColorSystem  = "render.ClearColor"
	EnvironmentSystem = "render.Environment"
	EffectSystem      = "render.Effects"
	MeshSystem        = "render.Meshes"
	ModelSystem       = "render.Models"
	LightSystem       = "render.Lights"
	RectSystem        = "render.Rects"
	TextSystem        = "render.Texts"
)

// AnimationSystem names the system that advances the Time of each [Model] that has no
// [Animator], in OnUpdate with priority 1000. A pause stops only it and [AnimatorSystem].
const AnimationSystem = "render.Animations"

// Plugin returns the plugin "render", which adds the systems that draw this
// package's components, and registers those under their type names, with the
// shorthands of docs/stock-components.md. It requires [transform.Plugin].
func Plugin() world.Plugin {
	return world.Plugin{Name: "render", Requires: []world.Plugin{transform.Plugin()}, Mount: mount}
}

func mount(w *world.World) error {
	if err := register(w.Store()); err != nil {
		return err
	}
	drawn, err := world.Service[*transform.Interpolator](w)
	if err != nil {
		return err
	}
	r := w.Renderer()
	at := pose.NewCache(w.Store(), func(m *mgl64.Mat4, e entity.Entity) {
		t := drawn.Local(e)
		affine.Set(m, &t.Position, &t.Rotation, &t.Scale)
	})
	scenery, _ := renderer.As[renderer.Scenery](r)
	watched := &finishes{world: w, scenery: scenery, faults: fault.NewLog(w)}
	around := &environments{scenery: scenery, ages: newAges(w), faults: fault.NewLog(w)}
	passes := &effects{scenery: scenery, finishes: watched, ages: newAges(w), faults: fault.NewLog(w)}
	still := &standstill{world: w}
	shown := &models{
		poses: at, finishes: watched, environments: around, still: still,
		shown: entity.NewPrivate[*shownModel](w.Store()).Transient(), faults: fault.NewLog(w),
	}
	cameraAges, colorAges, lightAges, rectAges, textAges := newAges(w), newAges(w), newAges(w), newAges(w), newAges(w)
	seen, solid := &cameras{poses: at, ages: cameraAges, models: shown, still: still}, newMeshes(w, at, drawn, watched)
	for _, stock := range []struct {
		name   string
		system world.System
	}{
		{CameraSystem, seen},
		{ClearColorSystem, &clearColors{ages: colorAges}},
		{EnvironmentSystem, around},
		{EffectSystem, passes},
		{MeshSystem, solid},
		{ModelSystem, shown},
		{LightSystem, newLights(r, at, lightAges)},
		{RectSystem, newRects(r, at, rectAges)},
		{TextSystem, newTexts(r, at, textAges)},
	} {
		if err := w.AddSystem(stock.system, world.Named(stock.name), world.Priority(1000), world.Unpausable()); err != nil {
			return err
		}
	}
	followRestores(w, solid, shown, seen)
	return errors.Join(
		mountAnimation(w, shown), still.followLeaps(),
		around.ages.keepAs(EnvironmentSystem), passes.ages.keepAs(EffectSystem),
		cameraAges.keepAs(CameraSystem), colorAges.keepAs(ClearColorSystem),
		lightAges.keepAs(LightSystem), rectAges.keepAs(RectSystem), textAges.keepAs(TextSystem),
	)
}
