package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	walkSpeed, runSpeed, jumpSpeed = 2.8, 6.0, 7.0
	// drownDepth is the height of the feet at which the lake wins.
	drownDepth = -0.9
)

// moveHero walks, runs and jumps by the controls, relative to the camera.
func moveHero(s *system.Setup) error {
	w := s.World()
	actions, err := world.Service[*input.Actions](w)
	s.On(world.FixedUpdate, func(dt float64) {
		hero := w.Find("Hero")
		body, speed := entity.Get[physics3d.Character](hero), walkSpeed
		if actions.Held("run") {
			speed = runSpeed
		}
		steer(hero, render.CameraRelative(w, actions.AnalogMove()).Mul(speed), dt)
		if body.Grounded && actions.JustPressed("jump") {
			body.Velocity[1] = jumpSpeed
			audio.Play(w, audio.Sound("jump.wav"))
		}
		switch animator := entity.Get[render.Animator](hero); {
		case body.Grounded:
			stride(hero)
		case body.Velocity[1] > 0:
			animator.Play("jump", 0.1)
		default:
			animator.Play("fall", 0.3)
		}
		if transform.WorldPosition(hero).Y() < drownDepth {
			sendHome(w, "Foxes do not swim.")
		}
	})
	render.AnimationCued.On(s.Events(), func(render.CueEvent) {
		audio.Play(w, audio.Sound("step.wav").Pitched(0.8+0.4*w.Rand().Float64()))
	})
	return err
}

// steer eases a character toward a velocity along the ground, and turns it that way.
func steer(e entity.Entity, velocity mgl64.Vec3, dt float64) {
	body := entity.Get[physics3d.Character](e)
	body.Velocity = body.Velocity.Add(level(velocity.Sub(body.Velocity)).Mul(min(14*dt, 1)))
	entity.Get[transform.Transform](e).TurnTowards(velocity, 11*dt)
}

// stride plays what suits the speed that a character really has.
func stride(e entity.Entity) {
	animator, speed := entity.Get[render.Animator](e), level(entity.Get[physics3d.Character](e).Moved).Len()
	if speed < 0.3 {
		animator.Play("idle", 0.2)
		return
	}
	pace := mgl64.Clamp((speed-walkSpeed)/2, 0, 1)
	animator.Blend(0.15, render.Clip{Name: "walk", Weight: 1 - pace}, render.Clip{Name: "run", Weight: pace})
}

// sendHome is the price of a mistake, unless the player rewinds it.
func sendHome(w *world.World, why string) {
	e := w.Find("Hero")
	hero := entity.Get[Hero](e)
	hero.Falls++
	transform.Teleport(e, hero.Home)
	entity.Get[physics3d.Character](e).Velocity = mgl64.Vec3{}
	audio.Play(w, audio.Sound("lost.wav"))
	say(w, why+" Hold R to take it back.")
}

func level(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0], 0, v[2]} }
