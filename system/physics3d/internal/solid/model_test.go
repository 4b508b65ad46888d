package solid_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
)

type vec = mgl64.Vec3

// model describes a convex solid by its definition, and shares no code with the package.
type model struct {
	solid.Solid
	name string
	m    mgl64.Mat4
	// outside is above 0 for a point of the model's own space that is not in it.
	outside func(vec) float64
	// extent is how far it reaches along a direction of its own space.
	extent func(vec) float64
}

func (m *model) beyond(p vec) float64 { return m.outside(mgl64.TransformCoordinate(p, m.m.Inv())) }

func (m *model) reach(n vec) float64 {
	return m.m.Col(3).Vec3().Dot(n) + m.extent(m.m.Mat3().Transpose().Mul3x1(n))
}

// dice draws from all numbers or, to make things parallel and touching, from a few round ones.
type dice struct {
	*rand.Rand
	round bool
}

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 3)), seed%3 == 0} }

func (d dice) in(low, high float64) float64 {
	x := low + d.Float64()*(high-low)
	if d.round {
		return math.Round(x*2) / 2
	}
	return x
}

func (d dice) point(far float64) vec { return vec{d.in(-far, far), d.in(-far, far), d.in(-far, far)} }

func (d dice) direction() vec {
	return vec{d.NormFloat64(), d.NormFloat64(), d.NormFloat64()}.Normalize()
}

func (d dice) pill() solid.Pill {
	a := d.point(3)
	return solid.Pill{A: a, B: a.Add(d.point(float64(d.IntN(3)))), Radius: d.in(0.3, 0.8)}
}

// matrix is rigid, evenly scaled, or stretched, mirrored and sheared.
func (d dice) matrix() mgl64.Mat4 {
	turn := func() mgl64.Mat4 {
		if d.round {
			return mgl64.Ident4()
		}
		return mgl64.HomogRotate3D(d.in(0, 7), d.direction())
	}
	m := mgl64.Translate3D(d.point(1).Elem()).Mul4(turn())
	switch k := d.in(0.5, 2); d.IntN(3) {
	case 0:
		return m.Mul4(mgl64.Scale3D(k, k, k))
	case 1:
		return m.Mul4(mgl64.Scale3D(-k, d.in(0.5, 2), d.in(0.5, 2))).Mul4(turn())
	}
	return m
}

func (d dice) model(t *testing.T) *model {
	m, size := &model{m: d.matrix()}, vec{d.in(0.5, 3), d.in(0.5, 3), d.in(0.5, 3)}
	var err error
	switch kind := d.IntN(4); kind {
	case 0:
		m.name = "box"
		m.Solid, err = solid.Box(&m.m, size[0], size[1], size[2])
		m.outside = func(p vec) float64 {
			return max(math.Abs(p[0])-size[0]/2, math.Abs(p[1])-size[1]/2, math.Abs(p[2])-size[2]/2)
		}
		m.extent = func(n vec) float64 {
			return (math.Abs(n[0])*size[0] + math.Abs(n[1])*size[1] + math.Abs(n[2])*size[2]) / 2
		}
	case 1, 2:
		half := 0.0
		m.name = "sphere"
		if m.Solid, err = solid.Sphere(&m.m, size[0]); kind == 2 {
			m.name, half = "capsule", size[1]/2
			m.Solid, err = solid.Capsule(&m.m, size[0], size[0]+size[1])
		}
		m.outside = func(p vec) float64 { return vec{p[0], max(math.Abs(p[1])-half, 0), p[2]}.Len() - size[0]/2 }
		m.extent = func(n vec) float64 { return math.Abs(n[1])*half + n.Len()*size[0]/2 }
	default:
		m.name = "triangle"
		m.Solid = triangles(t, &m.m, [][3]float32{{}, {3, 0, 0}, {0, 2, 0}})
		m.Solid = m.AppendPieces(nil, m.Bounds())[0]
		m.outside = func(p vec) float64 { return max(math.Abs(p[2]), -p[0], -p[1], p[0]/3+p[1]/2-1) }
		m.extent = func(n vec) float64 { return max(0, 3*n[0], 2*n[1]) }
	}
	require.NoError(t, err)
	return m
}

func triangles(t *testing.T, m *mgl64.Mat4, corners [][3]float32) solid.Solid {
	mesh, err := solid.NewMesh(corners, nil)
	require.NoError(t, err)
	s, err := solid.Triangles(m, mesh)
	require.NoError(t, err)
	return s
}

// least returns the minimum of a convex function between 0 and 1.
func least(f func(float64) float64) float64 {
	low, high := 0.0, 1.0
	for range 70 {
		if a, b := low+(high-low)/3, high-(high-low)/3; f(a) < f(b) {
			high = b
		} else {
			low = a
		}
	}
	return f(low)
}

func between(a, b vec, t float64) vec { return a.Add(b.Sub(a).Mul(t)) }

func seeds(t *testing.T, count int, check func(d dice, near func(want, got float64, what ...any))) {
	for seed := range count {
		check(newDice(seed), func(want, got float64, what ...any) {
			if !(math.Abs(want-got) <= 1e-5) {
				t.Helper()
				t.Fatalf("seed %d: %v: got %v, want %v", seed, what, got, want)
			}
		})
	}
}
