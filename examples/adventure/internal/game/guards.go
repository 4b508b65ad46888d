package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	patrolSpeed, chaseSpeed = 1.5, 4.4
	// A guard sees so far, and so many radians to either side.
	sightRange, sightAngle = 13.0, 1.0
	// The seconds that it takes to be sure of a hero in sight, and to forget one out of sight.
	noticeTime, forgetTime = 0.9, 3.0
	catchRange             = 1.1
)

// guards watch, patrol and chase.
type guards struct {
	system.Base
	space *physics3d.Space
}

func (s *guards) Query() entity.Query { return entity.Query{Required: entity.Types(Guard{})} }

func (s *guards) OnInitialize() (err error) {
	s.space, err = world.Service[*physics3d.Space](s.World())
	return err
}

func (s *guards) OnFixedUpdate(dt float64) {
	w := s.World()
	hero := w.Find("Hero")
	for e, g := range entity.Each[Guard](s.Entities()) {
		here, there := transform.WorldPosition(e), transform.WorldPosition(hero)
		if s.sees(e, hero) {
			g.Alert, g.LastSeen = min(g.Alert+dt/noticeTime, 1), there
		} else {
			g.Alert = max(g.Alert-dt/forgetTime, 0)
		}
		if g.Alert == 1 && !g.Chasing {
			audio.PlayAt(w, audio.Sound("alarm.wav"), here)
		}
		g.Chasing = g.Alert == 1 || g.Chasing && g.Alert > 0
		if g.Chasing && there.Sub(here).Len() < catchRange {
			g.Alert, g.Chasing = 0, false
			sendHome(w, "Caught!")
		}

		steer(e, g.velocity(here), dt)
		if g.Alert > 0 {
			entity.Get[transform.Transform](e).TurnTowards(level(g.LastSeen.Sub(here)), 4*dt)
		}
		stride(e)
		showMood(e, g, w.Entity(g.Eyes))
	}
}

func (s *guards) sees(guard, hero entity.Entity) bool {
	eyes, chest := transform.WorldPosition(guard).Add(up.Mul(1.7)), transform.WorldPosition(hero).Add(up)
	toward, ahead := level(chest.Sub(eyes)), entity.Get[transform.Transform](guard).Forward()
	if toward.Len() > sightRange || toward.Dot(ahead) < toward.Len()*math.Cos(sightAngle) {
		return false
	}
	hit, _ := s.space.Raycast(eyes, chest, physics3d.Filter{Except: guard})
	return hit.Entity == hero
}

// velocity is how a guard wants to move. One that is not yet sure stands and stares.
func (g *Guard) velocity(here mgl64.Vec3) mgl64.Vec3 {
	if g.Chasing {
		goal := level(g.LastSeen.Sub(g.Post))
		if goal.Len() > g.Reach {
			goal = goal.Normalize().Mul(g.Reach)
		}
		if way := level(g.Post.Add(goal).Sub(here)); way.Len() > 0.5 {
			return way.Normalize().Mul(chaseSpeed)
		}
	} else if g.Alert == 0 && len(g.Route) > 0 {
		if way := level(g.Route[g.Next%len(g.Route)].Sub(here)); way.Len() > 0.5 {
			return way.Normalize().Mul(patrolSpeed)
		}
		g.Next = (g.Next + 1) % len(g.Route)
	}
	return mgl64.Vec3{}
}

// showMood colours a guard's eyes, and puts a mark over its head that grows with its alarm.
func showMood(e entity.Entity, g *Guard, eyes entity.Entity) {
	mark, color := "", renderer.Hex(0x70e0ff)
	switch {
	case g.Chasing:
		mark, color = "!", renderer.Hex(0xff3820)
	case g.Alert > 0:
		mark, color = "?", renderer.Hex(0xffd030)
	}
	size, overhead := 28+2*math.Round(8*g.Alert), renderer.AtWorld(up.Mul(3))
	entity.Add(e, render.Text{Text: mark, Size: 0.8 * size, Color: theme.Panel, Font: renderer.FontBold, Anchor: overhead})
	entity.Add(e, render.Rect{Width: size, Height: size, CornerRadius: size / 2, Color: color, Hidden: mark == "", Anchor: overhead})
	if mesh := entity.Get[render.Mesh](eyes); mesh != nil {
		mesh.Material.Color = color.Times(4)
	}
}
