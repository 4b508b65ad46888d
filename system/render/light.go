package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Light is the component that lights the scene. It has the fields of
// [renderer.LightSpec], and the zero Light is a white sun.
//
// Position and Direction are in the entity's own space, so they move and turn with
// it. Without a Direction, a directional or spot light shines along the entity's
// forward if its Transform has a Rotation, and otherwise the default way.
type Light renderer.LightSpec

// shiningAtOnce is how many lights the stock adapter draws before it has to choose.
const shiningAtOnce = 32

func newLights(r renderer.Lights, at *pose.Cache, ages *ages) world.System {
	return &mirror[Light, renderer.LightSpec, renderer.LightHandle]{
		kind: "light", poses: at, ages: ages, create: r.CreateLight, set: r.SetLight, dispose: r.DisposeLight,
		layer: func(*renderer.LightSpec) int { return 0 }, unordered: shiningAtOnce,
		spec: func(e entity.Entity, light *Light) renderer.LightSpec {
			spec, m := renderer.LightSpec(*light), at.Matrix(e)
			spec.Off = spec.Off || hidden(at, e)
			if spec.Kind == renderer.PointLight || spec.Kind == renderer.SpotLight {
				spec.Position = point(m, spec.Position)
			}
			if spec.Kind == renderer.PointLight {
				return spec
			}
			if spec.Direction == (mgl64.Vec3{}) && spec.Kind != renderer.HemisphericLight && turned(e) {
				spec.Direction = forward
			}
			spec.Direction = direction(m, spec.Direction)
			return spec
		},
	}
}

func turned(e entity.Entity) bool {
	t := entity.Get[transform.Transform](e)
	return t != nil && t.Rotation != mgl64.Quat{}
}
