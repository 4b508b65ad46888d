// Package room describes the scene that every contender in the browser shows: unit
// cubes that bounce about in a room, all in view, under one sun.
package room

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

// Scene goes to each contender as JSON.
type Scene struct {
	Width, Height          int
	Eye, ToSun             mgl64.Vec3
	FieldOfView, Near, Far float64
	Color                  uint32
	// Wall is how far the walls are from the middle, and Step the seconds of a frame.
	Wall, Step float64
	Cubes      []Cube
}

// Cube is where one begins.
type Cube struct{ Position, Velocity mgl64.Vec3 }

// New returns the same scene every time.
func New(cubes int) Scene {
	s := Scene{
		Width: 480, Height: 360,
		Eye: mgl64.Vec3{70, 60, 150}, ToSun: mgl64.Vec3{1, 3, 2},
		FieldOfView: math.Pi / 4, Near: 1, Far: 500,
		Color: 0xff8800, Wall: 40, Step: 1.0 / 60,
	}
	random := rand.New(rand.NewPCG(1, 2))
	within := func(limit float64) (v mgl64.Vec3) {
		for i := range v {
			v[i] = (2*random.Float64() - 1) * limit
		}
		return v
	}
	for range cubes {
		s.Cubes = append(s.Cubes, Cube{within(s.Wall), within(10)})
	}
	return s
}
