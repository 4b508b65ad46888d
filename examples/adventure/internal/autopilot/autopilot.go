// Package autopilot wins the adventure with the keys and the mouse. It remembers nothing, so it can go
// on from any load or rewind.
package autopilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/game"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// The ways to go, in X and Z, and the ferry's X at its two stops.
var (
	toKey    = []mgl64.Vec2{{6, 31}, {4.5, 26}, {5, 19}, {4, 12}, {3, 6}, {-3, 2}, {-12, 2}, {-31.8, 2}}
	toBeacon = []mgl64.Vec2{{-32, 2}, {-3, 2}, {9, 0}, {14, -5}, {14, -32}}
)

const atPier, atShrine = -15.7, -25.0

// New returns the pilot of a world.
func New(w *world.World) runner.Pilot {
	guards := w.Track(entity.Query{Required: entity.Types(game.Guard{})})
	return func() []renderer.Event {
		switch {
		case w.Scene() == game.Title && w.Frame()%4 == 3:
			return runner.Hold(w.Input(), renderer.KeyEnter)
		case w.Scene() != game.Play:
			return runner.Hold(w.Input())
		}
		way, jump := plan(w, guards)
		return drive(w, way, jump)
	}
}

func spot(e entity.Entity) mgl64.Vec2 {
	at := transform.WorldPosition(e)
	return mgl64.Vec2{at.X(), at.Z()}
}

// plan returns the way to go, or zero to wait.
func plan(w *world.World, guards *entity.Set) (way mgl64.Vec2, jump bool) {
	hero, ferry := w.Find("Hero"), w.Find("Ferry")
	here, route, boardAt, leaveAt := spot(hero), toKey, atPier, atShrine
	if entity.Get[game.Hero](hero).HasKey {
		route, boardAt, leaveAt = toBeacon, atShrine, atPier
	}
	way = follow(route, here)
	toFerry, onward := spot(ferry).Sub(here), math.Copysign(1, leaveAt-boardAt)
	docked := func(x float64) bool { return math.Abs(spot(ferry).X()-x) < 0.01 }

	switch body := entity.Get[physics3d.Character](hero); {
	case body.Ground == ferry.ID() && docked(leaveAt):
		return way, toFerry.X()*onward < -1.1
	case body.Ground == ferry.ID(), !body.Grounded && docked(boardAt) && toFerry.Len() < 1:
		if toFerry.Len() < 0.7 {
			return mgl64.Vec2{}, false
		}
		return toFerry, false
	case body.Grounded && math.Abs(here.Y()-2) < 2 && math.Abs((boardAt-here.X())*onward-2.9) < 0.7:
		if !docked(boardAt) {
			return mgl64.Vec2{}, false
		}
		return way, toFerry.Len() < 3.2
	}
	for guard := range guards.All() {
		if away := here.Sub(spot(guard)); away.Len() < 4 && away.Dot(way) < 0 {
			aside := mgl64.Vec2{-way.Y(), way.X()}
			way = way.Add(aside.Mul(math.Copysign(1.2, aside.Dot(away)))).Normalize()
		}
	}
	return way, false
}

// follow returns the direction of a point a little further along the nearest leg of a route.
func follow(route []mgl64.Vec2, here mgl64.Vec2) (way mgl64.Vec2) {
	nearest := math.Inf(1)
	for i, to := range route[1:] {
		leg := to.Sub(route[i])
		along := mgl64.Clamp(here.Sub(route[i]).Dot(leg.Normalize()), 0, leg.Len())
		if off := route[i].Add(leg.Normalize().Mul(along)).Sub(here).Len(); off <= nearest+1e-6 {
			nearest, way = off, route[i].Add(leg.Normalize().Mul(along+2.5)).Sub(here).Normalize()
		}
	}
	return way
}

// drive holds the keys that lead that way on the screen, and swings the camera after them.
func drive(w *world.World, way mgl64.Vec2, jump bool) []renderer.Event {
	if way == (mgl64.Vec2{}) {
		return runner.Hold(w.Input())
	}
	dir := mgl64.Vec3{way.X(), 0, way.Y()}.Normalize()
	right, ahead := dir.Dot(render.CameraRelative(w, mgl64.Vec3{1, 0, 0})), dir.Dot(render.CameraRelative(w, mgl64.Vec3{0, 0, -1}))
	keys := []renderer.Key{renderer.KeyLeftShift}
	for key, down := range map[renderer.Key]bool{
		renderer.KeyW: ahead > 0.38, renderer.KeyS: ahead < -0.38, renderer.KeyD: right > 0.38, renderer.KeyA: right < -0.38,
		renderer.KeySpace: jump,
	} {
		if down {
			keys = append(keys, key)
		}
	}
	events := runner.Hold(w.Input(), keys...)
	if !w.Input().CursorCaptured() {
		events = append(events, renderer.Event{Kind: renderer.CaptureBegan})
	}
	return append(events, renderer.Event{Kind: renderer.CursorShifted, X: 25 * math.Atan2(right, ahead)})
}
