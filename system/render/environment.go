package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/fault"
)

// Environment is the component that turns on metal-roughness shading, a sky that lights
// the scene, the sun's shadows and tone mapping. The zero Environment is a clear day.
//
//	w.Spawn(render.Environment{})
//
// Its fields are those of [renderer.Environment]. When the last one goes, the scene is
// drawn plainly again. An adapter that is no [renderer.Scenery] ignores it.
type Environment struct {
	Sky          renderer.Sky
	Fog          renderer.Fog
	Exposure     float64
	ToneMapping  renderer.ToneMapping
	Bloom        float64
	NoSunShadows bool
	// Priority chooses among several: the highest counts, and of equals the oldest.
	Priority int
}

func (e *Environment) spec() renderer.Environment {
	return renderer.Environment{
		Sky: e.Sky, Fog: e.Fog, Exposure: e.Exposure, ToneMapping: e.ToneMapping, Bloom: e.Bloom, NoSunShadows: e.NoSunShadows,
	}
}

// environments sends the Environment that counts.
type environments struct {
	system.Base
	scenery renderer.Scenery // nil if the adapter is none
	ages    *ages
	faults  *fault.Log

	tried shadow.Of[renderer.Environment]
	owner entity.Entity // of that
	shown bool
}

// present reports whether the scene has an Environment, and so asks for metal-roughness shading.
func (s *environments) present() bool { return s.scenery != nil && s.Entities().Len() > 0 }

func (*environments) Query() entity.Query { return entity.Query{Required: entity.Types(Environment{})} }

func (s *environments) OnEntityAdded(e entity.Entity) { s.ages.join(e) }

func (s *environments) OnEntityRemoved(e entity.Entity) {
	s.ages.leave(e)
	s.faults.Forget(e)
}

// OnRender, and not a hook, lets go, so that a panorama outlasts a change of scene or a load.
func (s *environments) OnRender(float64) {
	if s.World().Simulating() {
		return
	}
	owner, best := chosen(s.Entities(), s.ages, func(e *Environment) int { return e.Priority })
	switch {
	case s.scenery == nil:
	case best != nil:
		spec := best.spec()
		if shadow.Update(&s.tried, &spec) || owner != s.owner {
			s.shown = s.faults.Note(owner, s.scenery.SetEnvironment(s.tried.Value())) || s.shown
		}
	default:
		s.letGo()
	}
	s.owner = owner
	s.faults.Report("render.environment", "environment")
}

func (s *environments) OnShutdown() { s.letGo() }

func (s *environments) letGo() {
	if s.shown {
		s.shown = false
		_ = s.scenery.SetEnvironment(nil) // Only a closed adapter refuses that.
	}
}
