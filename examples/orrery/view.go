package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Billboard keeps an entity's +Z toward the camera.
type Billboard struct{}

// Billboards turns each Billboard, once the camera is in place for the frame.
type Billboards struct{ system.Base }

func (*Billboards) Query() entity.Query { return with(Billboard{}, transform.Transform{}) }

func (*Billboards) Options() []world.SystemOption {
	return []world.SystemOption{world.After(render.CameraSystem), world.Before(render.MeshSystem)}
}

func (s *Billboards) OnRender(float64) {
	eye := eye(s.Renderer())
	for e, t := range entity.Each[transform.Transform](s.Entities()) {
		t.Face(mgl64.TransformCoordinate(eye, transform.WorldMatrix(e.Parent()).Inv()).Mul(-1))
	}
}

func eye(view renderer.View) mgl64.Vec3 { return view.ScreenRay(mgl64.Vec2{}).Origin }

// Trails draws each body's orbit, brightest just behind the body.
type Trails struct{ system.Base }

func (*Trails) Query() entity.Query { return with(Body{}, Circling{}) }

func (s *Trails) OnRender(float64) {
	const pieces = 128
	for e, c := range entity.Each[Circling](s.Entities()) {
		body, space := entity.Get[Body](e), transform.WorldMatrix(e.Parent())
		clearance := 1.1 * body.Radius / c.Radius
		// Lines are opaque, so one that crosses the sun's glow must not be darker.
		dimmest := renderer.Hex(0x1f2640).Lerp(renderer.Hex(0xf0b060), 1.25-transform.WorldPosition(e).Len()/17)
		point := func(piece float64) mgl64.Vec3 {
			behind := clearance + 2*(math.Pi-clearance)*piece/pieces
			return mgl64.TransformCoordinate(c.at(c.Angle-math.Copysign(behind, c.Speed), 0), space)
		}
		for i := range pieces {
			piece := float64(i)
			s.Renderer().DrawLine(point(piece), point(piece+1), dimmest.Lerp(body.Color, 0.1+0.75*math.Exp(-piece/20)))
		}
	}
}

// Labels keeps each body's name just above it. It hides the names of bodies that are
// behind another, and of moons too small to make out.
type Labels struct{ system.Base }

func (*Labels) Query() entity.Query { return with(Body{}, render.Text{}) }

func (*Labels) Options() []world.SystemOption {
	return []world.SystemOption{world.After(render.CameraSystem), world.Before(render.TextSystem)}
}

func (s *Labels) OnRender(float64) {
	_, height := s.Renderer().Size()
	eye := eye(s.Renderer())
	for e, label := range entity.Each[render.Text](s.Entities()) {
		at := transform.WorldPosition(e)
		radius := entity.Get[Body](e).Radius / at.Sub(eye).Len() * float64(height) / 2 / math.Tan(fieldOfView/2)
		label.Anchor = renderer.Anchor{Space: renderer.WorldSpace, Align: renderer.Bottom, Offset: mgl64.Vec2{0, -1.15*radius - 5}}

		isMoon := bodyOf(bodyOf(e.Parent()).Parent()).Alive()
		label.Hidden = isMoon && radius < 7 || s.eclipsed(e, eye)
	}
}

// eclipsed reports whether another body stands between the eye and e's centre.
func (s *Labels) eclipsed(e entity.Entity, eye mgl64.Vec3) bool {
	sight := transform.WorldPosition(e).Sub(eye)
	for other, body := range entity.Each[Body](s.Entities()) {
		to := transform.WorldPosition(other).Sub(eye)
		along := to.Dot(sight) / sight.LenSqr()
		if other != e && along > 0 && along < 1 && to.Sub(sight.Mul(along)).Len() < body.Radius {
			return true
		}
	}
	return false
}

// bodyOf returns e or its nearest ancestor that is a Body, or the zero Entity.
func bodyOf(e entity.Entity) entity.Entity {
	for e.Alive() && !entity.Has[Body](e) {
		e = e.Parent()
	}
	return e
}
