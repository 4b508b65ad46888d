package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

// Whole frames on the mock. The meshes that they are compared with move in a straight line, and are not interpolated.
func tweenCases() []Case {
	plain := Contender{"as many moving entities with meshes", movingMeshes}
	return []Case{
		{Name: "A frame of 10,000 tweened meshes", Size: 10_000, Contenders: []Contender{{"Orrery", tweenedMeshes}, plain}},
		{Name: "A frame of 10,000 animated sprites", Size: 10_000, Contenders: []Contender{{"Orrery", animatedSprites}, plain}},
	}
}

func tweenedMeshes(n int) Trial {
	screen := mock.New()
	w := world.New(world.WithRenderer(screen))
	must(w.Use(render.Plugin(), tween.Plugin()))
	w.SpawnMany(n, entity.NewPrefab(transform.Transform{}, render.Mesh{}, tween.MoveBy(mgl64.Vec3{1, 2, 3}, 2, tween.InOutSine).AndBack().Looped()), nil)
	return Trial{Run: func() { must(w.Update(frameTime)) }, Result: func() float64 { return float64(len(screen.Meshes()) / 1000) }}
}

func animatedSprites(n int) Trial {
	screen := mock.New()
	w := world.New(world.WithRenderer(screen))
	must(w.Use(particles.Plugin()))
	w.SpawnMany(n, entity.NewPrefab(transform.Transform{}, particles.Sprite{Columns: 4, Flipbook: particles.Flipbook{Last: 3, Rate: 10, Loop: true}}), nil)
	return Trial{Run: func() { must(w.Update(frameTime)) }, Result: func() float64 { return float64(len(screen.Quads()) / 1000) }}
}
