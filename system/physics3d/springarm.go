package physics3d

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/internal/sight"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// SpringArm is the component that keeps a render.Orbit or a render.Follow on the same entity out of walls.
// The camera comes closer at once when a collider is in the way, and glides back out. Its own fields stay
// as they are.
//
// Sensors, characters, and the camera's target with its descendants are never in the way.
type SpringArm struct {
	// Radius is how far the camera keeps from walls. Keep it above the camera's Near. Default 0.25.
	Radius float64
	// Mask has a bit for each layer that is in the way. Default all.
	Mask uint32

	// Retracted is the share of its distance that the camera has given up, from 0 to 1. The plugin sets it.
	Retracted float64
	// Shift is how far the point that the camera looks at is moved, to keep that out of walls too. The
	// plugin sets it.
	Shift mgl64.Vec3
}

const (
	defaultArmRadius = 0.25
	// armLag is about how many seconds an arm takes to glide back out.
	armLag = 0.2
	// mostRetracted leaves the camera a direction to look in.
	mostRetracted = 1 - 1e-4
)

// arms is the [sight.Guard] of a Space.
type arms struct {
	space  *Space
	faults *fault.Log
	parts  []*part
}

func mountSpringArms(w *world.World, s *Space) error {
	post, err := sight.PostOf(w)
	if err == nil {
		post.Guard = &arms{space: s, faults: fault.NewLog(w)}
	}
	return errors.Join(err, entity.Register(w.Store(), "physics3d.SpringArm", SpringArm{}, entity.Alias("SpringArm")))
}

func (a *arms) Watch(camera, target entity.Entity, view renderer.Camera, dt float64) {
	arm := entity.Get[SpringArm](camera)
	if arm == nil {
		return
	}
	defer a.faults.Report("physics3d.springArm", "spring arm")
	if !a.faults.Note(camera, within("Radius", arm.Radius, 0)) || !inRange(&view.Position) || !inRange(&view.Target) {
		arm.Retracted, arm.Shift = 0, mgl64.Vec3{}
		return
	}
	a.space.sync()
	radius, filter := cmp.Or(arm.Radius, defaultArmRadius), Filter{Mask: arm.Mask, Except: target}
	arm.Shift = mgl64.Vec3{}
	if from := transform.WorldPosition(target); target.Alive() && inRange(&from) {
		// The ball is larger than the next, which so starts clear of what this one meets.
		way := view.Target.Sub(from)
		arm.Shift = way.Mul(a.clear(from, way, radius*1.01, filter) - 1)
	}
	needed := min(1-a.clear(view.Target.Add(arm.Shift), view.Position.Sub(view.Target), radius, filter), mostRetracted)
	if spare := min(arm.Retracted, 1) - needed; spare > 1e-6 {
		needed += spare * math.Exp(-dt/armLag)
	}
	arm.Retracted = needed
}

// clear returns the share of a move that a ball can go.
func (a *arms) clear(from, move mgl64.Vec3, radius float64, filter Filter) float64 {
	from[1] += tiny // What lies on a floor is above it.
	ball := solid.Pill{A: from, B: from, Radius: radius}
	a.parts = a.space.candidates(a.parts[:0], ball.Bounds().Swept(move), filter)
	share := 1.0
	for _, p := range a.parts {
		if !entity.Has[Character](p.entity) {
			share = min(share, roll(ball, move, &p.shape))
		}
	}
	return share
}

// roll is clear for one shape. A ball that starts partly in that is smaller, until there is room for all of it.
func roll(ball solid.Pill, move mgl64.Vec3, shape *solid.Solid) float64 {
	share := 1.0
	for _, start := range [...]float64{0, 0.125, 0.25, 0.5} {
		if start >= share {
			break
		}
		fitted := ball.Moved(move.Mul(start))
		gap, tight := shape.Gap(fitted, 0)
		if tight {
			fitted.Radius = max(ball.Radius+gap.Distance, 0) * 0.9
		}
		if hit, ok := shape.Cast(fitted, move, share-start); ok {
			share = start + hit.Fraction
		}
		if !tight {
			break
		}
	}
	return share
}

func (*arms) Amend(camera entity.Entity, view renderer.Camera) renderer.Camera {
	if arm := entity.Get[SpringArm](camera); arm != nil {
		view.Position = view.Position.Add(view.Target.Sub(view.Position).Mul(arm.Retracted)).Add(arm.Shift)
		view.Target = view.Target.Add(arm.Shift)
	}
	return view
}
