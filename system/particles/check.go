package particles

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

const (
	// largest keeps products of a few numbers within a float32.
	largest       = 1e9
	mostParticles = 1_000_000
	mostKeys      = 32
	shortestEvery = 0.001
)

// checker keeps the first fault. Its messages leave the value out, so that one which goes on
// changing is still one fault.
type checker struct{ err error }

func (c *checker) between(field string, v, low, high float64) {
	if ok := v >= low && v <= high; !ok && c.err == nil {
		c.err = fmt.Errorf("%s must be a number from %g to %g", field, low, high)
	}
}

func (c *checker) size(field string, v float64)   { c.between(field, v, 0, largest) }
func (c *checker) number(field string, v float64) { c.between(field, v, -largest, largest) }

func (c *checker) vector(field string, v mgl64.Vec3) {
	for _, part := range v {
		c.number(field, part)
	}
}

func (c *checker) color(field string, v renderer.Color) {
	for _, part := range [...]float32{v.R, v.G, v.B} {
		c.between(field, float64(part), -16, 16)
	}
}

func (c *checker) that(ok bool, otherwise string) {
	if !ok && c.err == nil {
		c.err = errors.New(otherwise)
	}
}

func (m *Emitter) check() error {
	var c checker
	c.that(m.Life != 0, "its Life is 0; give the seconds that a particle lasts")
	c.size("Life", m.Life)
	c.size("Rate", m.Rate)
	c.that(m.Shape <= Ring, "its Shape must be Sphere, Box, Disc or Ring")
	c.size("Diameter", m.Diameter)
	c.size("Width", m.Width)
	c.size("Height", m.Height)
	c.size("Depth", m.Depth)
	c.vector("each part of Direction", m.Direction)
	c.size("Spread", m.Spread)
	c.number("Speed", m.Speed)
	c.vector("each part of Gravity", m.Gravity)
	c.size("Drag", m.Drag)
	c.between("LifeJitter", m.LifeJitter, 0, 1)
	c.between("SpeedJitter", m.SpeedJitter, 0, 1)
	c.between("SizeJitter", m.SizeJitter, 0, 1)
	c.number("Spin", m.Spin)
	c.size("Stretch", m.Stretch)
	c.that(m.Limit >= 0, "its Limit is negative")
	c.between("the length of Size, Color and Transparency", float64(max(len(m.Size), len(m.Color), len(m.Transparency))), 0, mostKeys)
	for _, size := range m.Size {
		c.size("each Size", size)
	}
	c.that(len(m.Size) == 0 || slices.Max(m.Size) > 0, "each Size is 0, so nothing would show")
	for _, color := range m.Color {
		c.color("each part of a Color", color)
	}
	for _, transparency := range m.Transparency {
		c.number("each Transparency", transparency)
	}
	c.between("Flow.Due", m.Flow.Due, -1e-6, 1)
	return c.err
}

func (b *Burst) check() error {
	var c checker
	c.that(b.Count >= 0, "its Count is negative")
	c.number("Delay", b.Delay)
	if b.Every != 0 {
		c.between("Every, unless it is 0,", b.Every, shortestEvery, largest)
	}
	c.vector("each part of Position", b.Position)
	c.vector("each part of Direction", b.Direction)
	c.number("Speed", b.Speed)
	c.color("each part of Tint", b.Tint)
	return c.err
}

var errPlace = errors.New("its transform, or an ancestor's, is not finite or is beyond 1e15")

func checkPlace(m *mgl64.Mat4) error {
	for _, v := range m {
		if fits := math.Abs(v) <= 1e15; !fits { // times a speed, within a float32
			return errPlace
		}
	}
	return nil
}
