package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

const (
	fieldOfView = 0.62
	overview    = 84 // the camera's distance from the sun

	clickSlack = 5  // points that the cursor may move in a click
	clickReach = 24 // points by which a click may miss a body's centre
)

// Focus has the camera follow the body that is clicked, and Esc goes back to the sun.
// Dragging and zooming are the stock behaviour of render.Orbit.
type Focus struct {
	system.Base
	orbit       *render.Orbit
	title, fact *render.Text

	dragged  float64 // points since the button went down
	distance float64 // what the camera is gliding to, or 0
}

func (*Focus) Query() entity.Query { return with(Body{}) }

func (*Focus) Options() []world.SystemOption {
	return []world.SystemOption{world.AfterType[Clockwork]()}
}

func (s *Focus) OnInitialize() error {
	w := s.World()
	camera := w.Spawn(
		render.Camera{FieldOfView: fieldOfView, Near: 0.2, Far: 5000},
		render.Orbit{Distance: overview, Pitch: 0.33, MaxDistance: 300},
	)
	title := w.Spawn(render.Text{Size: 34, Font: renderer.FontBold, Shadow: true, Anchor: renderer.AtScreen(renderer.TopLeft, 28, 20)})
	fact := w.Spawn(render.Text{Size: 16, Transparency: 0.3, Shadow: true, Anchor: renderer.AtScreen(renderer.TopLeft, 29, 64)})
	// A pointer to a component stays good for as long as the component does.
	s.orbit, s.title, s.fact = entity.Get[render.Orbit](camera), entity.Get[render.Text](title), entity.Get[render.Text](fact)
	s.follow(w.Find(sun.name))
	return errors.Join(camera.SetName("Camera"), save.Keep(w, "dragged", &s.dragged), save.Keep(w, "glide", &s.distance))
}

func (s *Focus) OnUpdate(dt float64) {
	in := s.Input()
	switch {
	case in.JustPressed(renderer.MouseLeft):
		s.dragged = 0
	case in.Held(renderer.MouseLeft) || in.JustReleased(renderer.MouseLeft):
		s.dragged += in.CursorDelta().Len()
	}
	if in.JustReleased(renderer.MouseLeft) && s.dragged <= clickSlack {
		s.follow(s.bodyNear(in.Cursor()))
	}
	if in.JustPressed(renderer.KeyEscape) {
		s.follow(s.World().Find(sun.name))
	}
	if in.Wheel().Y() != 0 {
		s.distance = 0
	}

	// Shrinking an offset ends dead on a moving body, which Orbit.Lag would trail.
	left := math.Exp(-4 * dt)
	s.orbit.TargetOffset = s.orbit.TargetOffset.Mul(left)
	if s.distance > 0 {
		s.orbit.Distance = s.distance + (s.orbit.Distance-s.distance)*left
	}
}

// bodyNear forgives a near miss, since a moon may be a few points wide.
func (s *Focus) bodyNear(cursor mgl64.Vec2) entity.Entity {
	nearest, gap := bodyUnder(s.World(), cursor), float64(clickReach)
	if nearest.Alive() {
		return nearest
	}
	for e := range s.Entities().All() {
		if point, ok := s.Renderer().WorldToScreen(transform.WorldPosition(e)); ok && point.Sub(cursor).Len() < gap {
			nearest, gap = e, point.Sub(cursor).Len()
		}
	}
	return nearest
}

func (s *Focus) follow(e entity.Entity) {
	body := entity.Get[Body](e)
	if body == nil {
		return
	}
	s.orbit.Target, s.orbit.TargetOffset = e.ID(), s.orbit.Center.Sub(transform.WorldPosition(e))
	s.orbit.MinDistance, s.distance = 2*body.Radius+0.3, min(max(3.5*body.Reach, 8*body.Radius), overview)
	s.title.Text, s.title.Color, s.fact.Text = e.Name(), body.Color, body.Fact
}

// bodyUnder returns the body whose globe or rings are at a screen point, or the zero Entity.
func bodyUnder(w *world.World, point mgl64.Vec2) entity.Entity {
	hit, _ := render.Pick(w, point)
	return bodyOf(hit.Entity)
}
