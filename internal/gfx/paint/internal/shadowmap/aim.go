package shadowmap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

var cubeFaces = [...]mgl64.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

// facing returns a turn of the world that makes a direction -Z.
func facing(way mgl64.Vec3) mgl64.Mat4 {
	// With an up that no sun is likely to pass, its map never spins as it moves.
	up := mgl64.Vec3{0.96, 0, 0.28}
	if math.Abs(way.Dot(up)) > 0.99 || slices.Contains(cubeFaces[:], way) {
		up = mgl64.Vec3{way[1], way[2], way[0]}
	}
	return mgl64.LookAtV(mgl64.Vec3{}, way, up)
}

// widened returns half of what the map sees, given half of what it must see within its margin.
func (m *Map) widened(half float64) float64 {
	side := float64(m.Tile.Dx())
	m.Pixel = 2 * half / (side - 2*margin)
	return m.Pixel * side / 2
}

func (m *Map) aimLamp(lamp *stage.Source, face int) {
	way, half := cubeFaces[face], 1.0
	if narrowSpot(lamp) {
		way, half = affine.Widen(lamp.Direction), math.Tan(max(lamp.Angle, 1e-3)/2)
	}
	far := float64(lamp.Range)
	near := min(far/200, max(0.1, far/2000))
	half = m.widened(half) * near
	m.WorldToClip = mgl64.Frustum(-half, half, -half, half, near, far).Mul4(facing(way)).Mul4(mgl64.Translate3D(affine.Widen(lamp.Position).Mul(-1).Elem()))
}

// aimCascade covers a ball, whose size does not change as the camera turns, and moves by
// whole pixels. So what stands still keeps the same pixels, and its shadow does not shimmer.
func (m *Map) aimCascade(lamp *stage.Source, cascade int, scene *stage.Stage) {
	view := scene.View()
	depth, radius := ballOf(view, scene.Camera().Target, lamp.ShadowDistance, cascade)
	m.Middle, m.Radius = view.Eye.Add(view.Forward.Mul(depth)), radius/Core

	half, turn := m.widened(m.Radius), facing(affine.Widen(lamp.Direction))
	at := turn.Mul4x1(m.Middle.Vec4(1))
	for i := range 3 {
		at[i] = math.Round(at[i]/m.Pixel) * m.Pixel
	}
	// Every cascade reaches as far towards the sun, so that a mountain shades them all.
	reach := max(10*lamp.ShadowDistance, 2*half)
	m.WorldToClip = mgl64.Ortho(at[0]-half, at[0]+half, at[1]-half, at[1]+half, -at[2]-reach, -at[2]+half).Mul4(turn)
}

// ballOf returns how deep in the view the middle of a cascade is, and its radius.
func ballOf(view *stage.View, target mgl64.Vec3, distance float64, cascade int) (depth, radius float64) {
	const growth = 3
	corner := view.Half().Len()
	if view.Orthographic { // Its distance means nothing, so the balls are around what it looks at.
		widest := max(distance, 2*corner)
		return focus(view, target), corner * math.Pow(widest/corner, float64(cascade)/(cascades-1))
	}
	_, far := view.Depths()
	end := min(distance, far) / math.Pow(growth, float64(cascades-1-cascade))
	depth = min(end*(1+corner*corner)/2, end)
	return depth, max(math.Hypot(end-depth, end*corner), depth)
}

// focus returns the depth that a camera looks at. A target within a unit of it tells only
// the way, so then it is that of the ground at Y = 0, or if that is not ahead, of the origin.
func focus(view *stage.View, target mgl64.Vec3) float64 {
	switch depth := target.Sub(view.Eye).Dot(view.Forward); {
	case depth > 1.001:
		return depth
	case view.Forward.Y() < -0.1:
		return -view.Eye.Y() / view.Forward.Y()
	default:
		return -view.Eye.Dot(view.Forward)
	}
}
