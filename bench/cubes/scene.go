package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// scene is what every contender shows: unit cubes that bounce about in a room, all
// in view, under one sun.
type scene struct {
	Cubes   int
	Turning bool
	// Static cubes stand still, and are marked so.
	Static bool
	// Field, if it has a Side, is shown in place of the cubes.
	Field field
	// Pack or Spray, if it has a Count, is too.
	Pack                   pack
	Spray                  spray
	Width, Height, Samples int
}

// spray is particles, which are blended far to near unless they are Additive.
type spray struct {
	Count    int
	Additive bool
}

// standard has few pixels, so that its time goes to the number of meshes.
var standard = scene{Cubes: 10_000, Width: 480, Height: 360}

// inDefaultWindow returns s with the adapter's default size and anti-aliasing. In
// software, most of the time then goes to the pixels.
func (s scene) inDefaultWindow() scene {
	s.Width, s.Height, s.Samples = 1280, 720, 4
	return s
}

func (s scene) window() string { return fmt.Sprintf("%dx%d, MSAA %d", s.Width, s.Height, s.Samples) }

const (
	frameSeconds = 1.0 / 60
	wall         = 40 // from the middle of the room
)

var (
	view      = renderer.Camera{Position: mgl64.Vec3{70, 60, 150}, FieldOfView: math.Pi / 4, Near: 1, Far: 500}
	toSun     = mgl64.Vec3{1, 3, 2}
	cubeColor = renderer.Hex(0xff8800)
)

// motion is the state of a cube. All contenders move theirs by the same code.
type motion struct{ velocity mgl64.Vec3 }

// start returns the same places and motions every time.
func (s scene) start() ([]mgl64.Vec3, []motion) {
	random := rand.New(rand.NewPCG(1, 2))
	within := func(limit float64) (v mgl64.Vec3) {
		for i := range v {
			v[i] = (2*random.Float64() - 1) * limit
		}
		return v
	}
	positions, motions := make([]mgl64.Vec3, s.Cubes), make([]motion, s.Cubes)
	for i := range positions {
		positions[i], motions[i].velocity = within(wall), within(10)
	}
	return positions, motions
}

func (m *motion) advance(position *mgl64.Vec3) {
	for i := range position {
		if position[i] += m.velocity[i] * frameSeconds; math.Abs(position[i]) > wall {
			m.velocity[i] = -m.velocity[i]
		}
	}
}

// turnAt returns the rotation of turning cubes in a frame.
func turnAt(frame uint64) mgl64.Quat {
	return mgl64.QuatRotate(float64(frame)*frameSeconds, mgl64.Vec3{0.6, 0.8, 0})
}
