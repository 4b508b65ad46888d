package render

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
)

// register gives the components, and the shorthands for them, their names in files.
func register(s *entity.Store) error {
	return errors.Join(
		entity.Register(s, "Mesh", Mesh{}),
		entity.Register(s, "Model", Model{}),
		entity.Register(s, "Light", Light{}),
		entity.Register(s, "ClearColor", ClearColor{}),
		entity.Register(s, "Camera", Camera{}),
		entity.Register(s, "Orbit", Orbit{}),
		entity.Register(s, "Follow", Follow{}),
		entity.Register(s, "Text", Text{}),
		entity.Register(s, "Rect", Rect{}),

		entity.Register(s, "render.Environment", Environment{}, entity.Alias("Environment"), entity.Amend(heedShadowlessSun)),
		entity.Register(s, "render.Effect", Effect{}, entity.Alias("Effect")),
		registerVisibility(s), registerModelParts(s),
		shorthand(s, "MeshPrimitive", meshPrimitive{
			Primitive: "box", Width: 1, Thickness: 0.3, Height: 1, Segments: 32, Tessellation: 24, Visible: true,
		}),
		shorthand(s, "DirectionalLight", directionalLight{Direction: mgl64.Vec3{-1, -3, -1}, Intensity: 0.8}),
		shorthand(s, "HemisphericLight", hemisphericLight{Direction: up, Intensity: 0.3}),
		shorthand(s, "PointLight", pointLight{Intensity: 1, Range: 10}),
		shorthand(s, "render.Shadow", shadowing{}, entity.Alias("Shadow"), entity.Amend(applyShadows)),
		shorthand(s, "ArcCamera", arcCamera{
			Follow: true, Distance: 15, MinDistance: 5, MaxDistance: 50,
			Alpha: math.Pi / 2, Beta: math.Pi / 3, MinBeta: 0.1, MaxBeta: math.Pi/2 - 0.1,
			AutoRotateSpeed: 0.5, ControlsEnabled: true,
		}),
	)
}

func shorthand[T interface{ expand() ([]any, error) }](s *entity.Store, name string, defaults T, opts ...entity.RegisterOption) error {
	return entity.Register(s, name, defaults, append(opts, entity.Shorthand(T.expand))...)
}
