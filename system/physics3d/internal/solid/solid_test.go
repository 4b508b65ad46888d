package solid_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
)

var inf = math.Inf(1)

func count(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

// A point of the solid at a distance shows that the gap is no wider, and a plane that it is no narrower.
func TestAGapProvesItself(t *testing.T) {
	seeds(t, 20000, func(d dice, near func(float64, float64, ...any)) {
		m, p := d.model(t), d.pill()
		gap, _ := m.Gap(p, inf)
		parted := func(n vec) float64 { return min(p.A.Dot(n), p.B.Dot(n)) - p.Radius - m.reach(n) }
		near(1, gap.Normal.Len(), m.name, "normal")
		near(parted(gap.Normal), gap.Distance, m.name, "plane")
		near(0, m.beyond(gap.Point), m.name, "point")
		if _, round := m.Pill(); gap.Distance > 1e-6-p.Radius {
			near(least(func(t float64) float64 { return between(p.A, p.B, t).Sub(gap.Point).Len() })-p.Radius, gap.Distance, m.name, "distance")
		} else if round || m.name == "box" || m.name == "triangle" {
			for range 50 {
				near(0, max(parted(d.direction())-gap.Distance, 0), m.name, "a shorter way out")
			}
		}
	})
}

func TestARayStopsAtTheFirstPointOfASolid(t *testing.T) {
	seeds(t, 5000, func(d dice, near func(float64, float64, ...any)) {
		m, from, to := d.model(t), d.point(4), d.point(2)
		hit, ok := m.Ray(from, to.Sub(from), 1)
		deepest := func(end vec) float64 {
			return least(func(t float64) float64 { return m.beyond(between(from, end, t)) })
		}
		switch start := m.beyond(from); {
		case start < -1e-6:
			near(0, count(ok), m.name, "from inside")
		case start < 1e-6:
		case ok:
			near(0, hit.Point.Sub(between(from, to, hit.Fraction)).Len(), m.name, "fraction")
			near(0, m.beyond(hit.Point), m.name, "point")
			near(0, deepest(hit.Point), m.name, "first")
			near(m.reach(hit.Normal), hit.Point.Dot(hit.Normal), m.name, "normal")
			near(0, max(hit.Normal.Dot(to.Sub(from)), 0), m.name, "side")
		case m.name != "triangle":
			near(0, min(deepest(to), 0), m.name, "missed")
		case !d.round:
			near(0, count(deepest(to) < 1e-9), m.name, "missed")
		}
	})
}

func TestACastStopsAtTheFirstTouch(t *testing.T) {
	seeds(t, 3000, func(d dice, near func(float64, float64, ...any)) {
		m, p := d.model(t), d.pill()
		move := d.point(2).Sub(p.A)
		gapAt := func(t float64) float64 {
			gap, _ := m.Gap(p.Moved(move.Mul(t)), inf)
			return gap.Distance
		}
		hit, ok := m.Cast(p, move, 1)
		switch start := gapAt(0); {
		case start < 1e-6-p.Radius:
		case start < 1e-6:
			if slope := gapAt(1e-6) - start; math.Abs(slope) > 1e-8 {
				near(count(slope < 0), count(ok), m.name, "from a touch")
			}
		case ok:
			near(0, gapAt(hit.Fraction), m.name, "touch")
			near(0, least(func(t float64) float64 { return gapAt(t * hit.Fraction) }), m.name, "first")
			near(0, m.beyond(hit.Point), m.name, "point")
			near(m.reach(hit.Normal), hit.Point.Dot(hit.Normal), m.name, "normal")
		default:
			near(0, min(least(gapAt), 0), m.name, "missed")
		}
	})
}

func TestSolidsOverlapIfTheyShareAPointAndNotIfAPlanePartsThem(t *testing.T) {
	var shared, parted int
	seeds(t, 1500, func(d dice, near func(float64, float64, ...any)) {
		a, b := d.model(t), d.model(t)
		got := count(solid.Overlap(&a.Solid, &b.Solid, 0))
		near(got, count(solid.Overlap(&b.Solid, &a.Solid, 0)), a.name, b.name, "either way")
		for range 300 {
			p, n := d.point(2), d.direction()
			if a.name == "triangle" {
				p[2] = 0
			}
			if a.outside(p) <= 0 && b.beyond(mgl64.TransformCoordinate(p, a.m)) < 0 {
				near(1, got, a.name, b.name)
				shared++
				break
			}
			if apart := -a.reach(n) - b.reach(n.Mul(-1)); apart > 1e-6 {
				near(0, count(solid.Overlap(&a.Solid, &b.Solid, apart*0.99)), a.name, b.name)
				parted++
				break
			}
		}
	})
	assert.Greater(t, min(shared, parted), 100)
}

func TestBoundsAreTheLeast(t *testing.T) {
	seeds(t, 300, func(d dice, near func(float64, float64, ...any)) {
		m := d.model(t)
		for i, n := range []vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			near(m.reach(n), m.Bounds().Max[i], m.name)
			near(-m.reach(n.Mul(-1)), m.Bounds().Min[i], m.name)
		}
	})
	a := solid.Bounds{Max: vec{1, 1, 1}}
	both := a.Union(solid.Bounds{Min: vec{-2, 0, 0}, Max: vec{-1, 1, 1}})
	assert.Equal(t, a.Swept(vec{-2, 0, 0}), both)
	assert.True(t, both.Holds(a))
	assert.False(t, a.Holds(both))
}

func TestAMeshAnswersAsAllItsTrianglesDo(t *testing.T) {
	seeds(t, 40, func(d dice, near func(float64, float64, ...any)) {
		m := d.matrix()
		var corners [][3]float32
		var each []solid.Solid
		for len(each) < 100 {
			a := d.point(4)
			b, c := a.Add(d.point(1)), a.Add(d.point(1))
			if b.Sub(a).Cross(c.Sub(a)).Len() == 0 {
				continue
			}
			for _, p := range []vec{a, b, c} {
				corners = append(corners, [3]float32{float32(p[0]), float32(p[1]), float32(p[2])})
			}
			each = append(each, triangles(t, &m, corners[len(corners)-3:]))
		}
		whole := triangles(t, &m, corners)
		for range 20 {
			p, move, other := d.pill(), d.point(6), d.model(t)
			ask := func(s *solid.Solid) (answers [4]float64) {
				answers = [4]float64{9, 9, 9, count(!solid.Overlap(s, &other.Solid, 0.1))}
				if hit, ok := s.Cast(solid.Pill{A: p.A, B: p.A}, move, 1); ok {
					answers[0] = hit.Fraction
				}
				if hit, ok := s.Cast(p, move, 1); ok {
					answers[1] = hit.Fraction
				}
				if gap, ok := s.Gap(p, 1); ok {
					answers[2] = gap.Distance
				}
				return answers
			}
			want, pieces := [4]float64{9, 9, 9, 1}, whole.AppendPieces(nil, p.Bounds())
			for i := range each {
				for k, answer := range ask(&each[i]) {
					want[k] = min(want[k], answer)
				}
				if _, touches := each[i].Gap(p, 0); touches {
					near(1, count(slices.Contains(pieces, each[i].AppendPieces(nil, whole.Bounds())[0])), "pieces")
				}
			}
			for k, got := range ask(&whole) {
				near(want[k], got, "answer", k)
			}
			for i := range pieces {
				near(1, count(pieces[i].Bounds().Meets(p.Bounds())), "a far piece")
			}
		}
	})
}

func TestNoRaySlipsThroughASeam(t *testing.T) {
	seeds(t, 500, func(d dice, near func(float64, float64, ...any)) {
		m := d.matrix()
		quad := triangles(t, &m, [][3]float32{{}, {1, 0, 0}, {1, 0, 1}, {}, {1, 0, 1}, {0, 0, 1}})
		along := d.Float64()
		seam, from := mgl64.TransformCoordinate(vec{along, 0, along}, m), mgl64.TransformCoordinate(d.point(1).Add(vec{0, 2, 0}), m)
		hit, _ := quad.Ray(from, seam.Sub(from), 2)
		near(1, hit.Fraction)
	})
}

func TestBadShapesAreRefusedWithTheCause(t *testing.T) {
	plain, flat, lost := mgl64.Ident4(), mgl64.Scale3D(1, 0, 1), mgl64.Translate3D(math.NaN(), 0, 0)
	corners := [][3]float32{{}, {1, 0, 0}, {0, 1e9, 0}, {float32(inf), 0, 0}}
	mesh, err := solid.NewMesh(corners, []uint32{0, 1, 2, 0, 1, 1})
	require.NoError(t, err)
	assert.Equal(t, 1, mesh.Len())
	assert.Equal(t, [3]vec{{}, {1, 0, 0}, {0, 1e9, 0}}, mesh.Triangle(0))

	cause := func(_ solid.Solid, err error) error { return err }
	huge := mgl64.Scale3D(1e6, 1e6, 1e6)
	assert.ErrorContains(t, cause(solid.Box(&plain, 1, 0, 1)), "flattens")
	assert.ErrorContains(t, cause(solid.Triangles(&flat, mesh)), "flattens")
	assert.ErrorContains(t, cause(solid.Sphere(&lost, 1)), "not a number")
	assert.ErrorContains(t, cause(solid.Capsule(&plain, 1, math.NaN())), "not a number")
	assert.ErrorContains(t, cause(solid.Triangles(&huge, mesh)), "beyond")
	for want, indices := range map[string][]uint32{
		"whole triangles": {0, 1}, "index 4 is beyond": {0, 1, 4}, "position 3 is": {0, 1, 3}, "no triangle": {0, 1, 1},
	} {
		_, err := solid.NewMesh(corners, indices)
		assert.ErrorContains(t, err, want)
	}
}
