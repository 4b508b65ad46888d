package art

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Corona is the glow around a star of radius 1. It faces +Z.
func Corona() *renderer.Geometry {
	return disc(0.9, 7, 28, func(radius, angle float64) (renderer.Color, float64) {
		rays := rough(mgl64.Vec3{math.Cos(angle), math.Sin(angle), 0}, 4)
		height := max(radius-1, 0)
		glow := 0.6*math.Exp(-3.2*height) + (0.2+0.5*rays)*math.Exp(-0.62*height)
		return ramp(height/2.5, 0xffe6a0, 0xffa53c, 0xff7a28, 0xf0602c), min(glow, 1) * smoothstep(7, 3.5, radius)
	})
}

// Halo is the white glow of air around a planet of radius 1. It faces +Z.
func Halo() *renderer.Geometry {
	return disc(0.95, 1.35, 6, func(radius, _ float64) (renderer.Color, float64) {
		air := (1.35 - radius) / 0.4
		return renderer.White, 0.6 * air * air * air
	})
}

// Rings are white rings of uneven density, with one wide gap. They face +Z.
func Rings(inner, outer float64) *renderer.Geometry {
	return disc(inner, outer, 48, func(radius, _ float64) (renderer.Color, float64) {
		t := (radius - inner) / (outer - inner)
		density := rough(mgl64.Vec3{t, 0, 0}, 14)
		gap := smoothstep(0.015, 0.045, math.Abs(t-0.68))
		return ramp(2*density-0.5, 0x9a8f80, 0xffffff), (0.45 + 0.7*density) * gap * smoothstep(-0.05, 0.25, t)
	})
}

// disc returns a disc with a hole, cut into bands that are finer toward the hole.
func disc(inner, outer float64, bands int, paint func(radius, angle float64) (c renderer.Color, opacity float64)) *renderer.Geometry {
	const sides = 96
	g := &renderer.Geometry{}
	for band := range bands + 1 {
		radius := inner * math.Pow(outer/inner, float64(band)/float64(bands))
		for side := range uint32(sides) {
			angle := 2 * math.Pi * float64(side) / sides
			c, opacity := paint(radius, angle)
			addVertex(g, mgl64.Vec3{math.Cos(angle), math.Sin(angle), 0}.Mul(radius), c, opacity)
			if first := uint32(band * sides); band < bands {
				a, b := first+side, first+(side+1)%sides
				g.Indices = append(g.Indices, a, a+sides, b+sides, a, b+sides, b)
			}
		}
	}
	return g
}

// Stars is n soft points of light on the unit sphere, seen from within. They crowd
// along the band of [Nebula].
func Stars(random *rand.Rand, n int) *renderer.Geometry {
	const sides = 5
	g := &renderer.Geometry{}
	for len(g.Positions) < n*(sides+1) {
		p := onSphere(2*math.Pi*random.Float64(), math.Acos(2*random.Float64()-1))
		if random.Float64() > 0.35+galaxy(p) {
			continue
		}
		brightness := math.Pow(random.Float64(), 7)
		c := ramp(random.Float64(), 0x9db8ff, 0xffffff, 0xffd6a8)
		toStar := mgl64.QuatBetweenVectors(mgl64.Vec3{0, 0, -1}, p)
		center := uint32(len(g.Positions))
		addVertex(g, p, c, 0.35+0.65*brightness)
		for side := range uint32(sides) {
			sin, cos := math.Sincos(2 * math.Pi * float64(side) / sides)
			addVertex(g, p.Add(toStar.Rotate(mgl64.Vec3{cos, sin, 0}).Mul(0.001+0.0014*brightness)), c, 0)
			g.Indices = append(g.Indices, center, center+1+side, center+1+(side+1)%sides)
		}
	}
	return g
}

func addVertex(g *renderer.Geometry, p mgl64.Vec3, c renderer.Color, opacity float64) {
	linear := func(part float32) float32 { return float32(math.Pow(float64(part), 2.2)) }
	g.Positions = append(g.Positions, [3]float32{float32(p[0]), float32(p[1]), float32(p[2])})
	g.Colors = append(g.Colors, [4]float32{linear(c.R), linear(c.G), linear(c.B), float32(opacity)})
}
