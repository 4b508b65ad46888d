package main

import (
	"errors"
	"image"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

const (
	side    = 400
	skyName = "sky.hdr"
)

// shot is all that the two pictures of a pair share.
type shot struct {
	Side      int
	Camera    renderer.Camera
	Sun       renderer.LightSpec
	Animation int // its number, or -1
	Time      float64
}

// studio is a sky with a warm lamp, a cool strip of light, and a chequered floor.
func studio(way mgl64.Vec3) mgl64.Vec3 {
	switch {
	case way.Dot(mgl64.Vec3{-0.6, 0.64, 0.48}) > 0.97:
		return mgl64.Vec3{9, 7.5, 5.5}
	case way.Z() < -0.5 && math.Abs(way.Y()-0.3) < 0.06:
		return mgl64.Vec3{2, 3, 4.5}
	case way.Y() > 0:
		return mgl64.Vec3{0.5, 0.52, 0.56}.Sub(mgl64.Vec3{0.3, 0.22, 0.06}.Mul(way.Y()))
	case math.Sin(2*way.X()/way.Y())*math.Sin(2*way.Z()/way.Y()) > 0:
		return mgl64.Vec3{0.24, 0.2, 0.15}
	default:
		return mgl64.Vec3{0.1, 0.09, 0.08}
	}
}

func openOrrery(dir string) (*g3n.Renderer, error) {
	r, err := g3n.Open(g3n.WithHidden(), g3n.WithSize(side, side), g3n.WithPixelRatio(1), g3n.WithFS(os.DirFS(dir)))
	if err != nil {
		return nil, err
	}
	r.SetClearColor(renderer.Black)
	// three.js has +X in the middle of a panorama.
	sky := renderer.Sky{Panorama: skyName, Turn: -math.Pi / 2, Hidden: true}
	if err := r.SetEnvironment(&renderer.Environment{Sky: sky, NoSunShadows: true}); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// drawOrrery frames a model, and also returns how. A flat one is always seen from its front.
func drawOrrery(r *g3n.Renderer, m *model.Model, behind bool) (_ image.Image, s shot, err error) {
	s = shot{Side: side, Animation: -1, Sun: renderer.LightSpec{Direction: mgl64.Vec3{-1, -1.5, -0.6}, Intensity: 0.7}}
	state, from := model.State{PBR: true}, mgl64.Vec3{0.6, 0.4, 1}
	if all := m.Animations(); behind && len(all) > 0 {
		s.Animation = len(all) - 1
		s.Time = 0.4 * all[s.Animation].Duration
		state.Animation, state.Time = all[s.Animation].Name, s.Time
	}
	shown, err := m.Show(r, state)
	if err != nil {
		return nil, s, err
	}
	defer shown.Dispose()
	low, high := shown.Bounds()
	if behind {
		if from = (mgl64.Vec3{-1, 0.25, -0.7}); low.Z() == high.Z() {
			from[2] = -from[2]
		}
	}
	middle, size := low.Add(high).Mul(0.5), high.Sub(low).Len()
	s.Camera = renderer.Camera{Position: middle.Add(from.Normalize().Mul(1.2 * size)), Target: middle, FieldOfView: math.Pi / 4, Near: size / 10, Far: 10 * size}
	sun, err := r.CreateLight(s.Sun)
	defer r.DisposeLight(sun)
	if err = errors.Join(err, r.SetCamera(s.Camera), r.Draw()); err != nil {
		return nil, s, err
	}
	img, err := r.Screenshot()
	return img, s, err
}
