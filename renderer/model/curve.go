package model

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

// curve is the keys of one property of a node.
type curve struct {
	times         []float32
	values        table // three rows to a key for a spline: tangent in, value, tangent out
	interpolation gltf.Interpolation
}

// row returns the row of a key's value.
func (c *curve) row(key int) int {
	if c.interpolation == gltf.InterpolationCubicSpline {
		return 3*key + 1
	}
	return key
}

// locate returns the key at or before a time, and the share of the span from it to the
// next that has passed. The span is 0 where the key's value holds.
func (c *curve) locate(time float64) (key int, t, span float64) {
	now := float32(time) // so that 0.1 is not before a key at float32(0.1)
	next := sort.Search(len(c.times), func(i int) bool { return c.times[i] > now })
	if next == 0 || next == len(c.times) || c.interpolation == gltf.InterpolationStep {
		return max(next-1, 0), 0, 0
	}
	start := float64(c.times[next-1])
	span = float64(c.times[next]) - start
	return next - 1, unit((time - start) / span), span
}

// spline returns the factors of a value, the next value, the tangent out of the one and that into the other.
func spline(t, span float64) (a, b, out, in float64) {
	ease := t * t * (3 - 2*t)
	return 1 - ease, ease, span * t * (t - 1) * (t - 1), span * t * t * (t - 1)
}

func (c *curve) sample(time float64) mgl64.Vec4 {
	key, t, span := c.locate(time)
	row := c.row(key)
	a := c.values.vector(row)
	if span == 0 {
		return a
	}
	b := c.values.vector(c.row(key + 1))
	switch {
	case c.interpolation == gltf.InterpolationCubicSpline:
		ofA, ofB, out, in := spline(t, span)
		return a.Mul(ofA).Add(b.Mul(ofB)).Add(c.values.vector(row + 1).Mul(out)).Add(c.values.vector(row + 2).Mul(in))
	case c.values.width == 4:
		if a.Dot(b) < 0 { // the short way round
			b = b.Mul(-1)
		}
		q := mgl64.QuatSlerp(mgl64.Quat{W: a[3], V: a.Vec3()}, mgl64.Quat{W: b[3], V: b.Vec3()}, t)
		return q.V.Vec4(q.W)
	default:
		return a.Mul(1 - t).Add(b.Mul(t))
	}
}

// sampleWeights is sample for a row of any width.
func (c *curve) sampleWeights(weights []float32, time float64) {
	key, t, span := c.locate(time)
	row := c.row(key)
	if copy(weights, c.values.row(row)); span == 0 {
		return
	}
	next := c.values.row(c.row(key + 1))
	for i := range weights {
		a, b := float64(weights[i]), float64(next[i])
		if c.interpolation == gltf.InterpolationCubicSpline {
			ofA, ofB, out, in := spline(t, span)
			weights[i] = float32(a*ofA + b*ofB + float64(c.values.row(row + 1)[i])*out + float64(c.values.row(row + 2)[i])*in)
		} else {
			weights[i] = float32(a*(1-t) + b*t)
		}
	}
}
