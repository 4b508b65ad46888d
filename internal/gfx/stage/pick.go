package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
	"github.com/orrery-ecs/orrery/renderer"
)

// Pick returns the nearest mesh that is drawn at a screen point.
func (s *Stage) Pick(point mgl64.Vec2) (hit renderer.Hit, ok bool) {
	if s.closed {
		return hit, false
	}
	ray := s.ScreenRay(point)
	slant := ray.Direction.Dot(s.view.Forward)
	near, far := (s.view.near-s.view.back())/slant, (s.view.far-s.view.back())/slant
	for _, b := range s.assets.batches {
		if b.Hidden || len(b.meshes) == 0 {
			continue
		}
		triangles := b.Geometry.Triangles()
		reach := reachSquared(triangles)
		for i, h := range b.meshes {
			m := s.meshes.Get(h)
			if m.farFrom(&ray, reach) {
				continue
			}
			inverse, local := m.toLocal(ray)
			if !crossesBounds(local, triangles, near, far) || b.Looks[i].Opacity == 0 || s.specs[slotmap.Index(h)].Unpickable {
				continue
			}
			if distance, normal, found := nearestTriangle(local, triangles, b.DoubleSided, near, far); found {
				far = distance
				normal = inverse.Transpose().Mul3x1(normal).Normalize()
				hit = renderer.Hit{Mesh: h, Point: ray.At(distance), Normal: normal, Distance: distance}
			}
		}
	}
	return hit, hit.Mesh != 0
}

// reachSquared bounds the squared distance of every vertex from the origin.
func reachSquared(t *shape.Triangles) (sum float64) {
	for axis := range 3 {
		reach := float64(max(-t.Min[axis], t.Max[axis]))
		sum += reach * reach
	}
	return sum
}

// farFrom reports whether the ray misses a sphere around the mesh. It is written
// out in scalars because it runs for every mesh of every Pick.
func (m *mesh) farFrom(ray *renderer.Ray, reachSquared float64) bool {
	var stretch, squared, along float64
	for i := range 3 {
		a, size, offset := &m.axes[i], float64(m.size[i]), m.position[i]-ray.Origin[i]
		stretch += (a[0]*a[0] + a[1]*a[1] + a[2]*a[2]) * size * size
		squared += offset * offset
		along += offset * ray.Direction[i]
	}
	return squared*(1-1e-12)-along*along > stretch*reachSquared
}

// toLocal takes a ray into the space of the mesh's geometry, and keeps distances
// along it. A mesh scaled to nothing gives a ray of NaNs, which hits nothing.
func (m *mesh) toLocal(ray renderer.Ray) (inverse mgl64.Mat3, local renderer.Ray) {
	var axes [3]mgl64.Vec3
	for i := range axes {
		axes[i] = m.axes[i].Mul(float64(m.size[i]))
	}
	for i := range axes { // A mesh pressed flat is still drawn, so give it a sliver of depth.
		if axes[i] == (mgl64.Vec3{}) {
			axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3]).Mul(1e-6)
		}
	}
	x, y, z := axes[1].Cross(axes[2]), axes[2].Cross(axes[0]), axes[0].Cross(axes[1])
	inverse = mgl64.Mat3FromRows(x, y, z).Mul(1 / axes[0].Dot(x))
	return inverse, renderer.Ray{Origin: inverse.Mul3x1(ray.Origin.Sub(m.position)), Direction: inverse.Mul3x1(ray.Direction)}
}

func crossesBounds(ray renderer.Ray, t *shape.Triangles, near, far float64) bool {
	const margin = 1e-6 // gives flat shapes a volume
	for axis := range 3 {
		a := (float64(t.Min[axis]) - margin - ray.Origin[axis]) / ray.Direction[axis]
		b := (float64(t.Max[axis]) + margin - ray.Origin[axis]) / ray.Direction[axis]
		near, far = max(near, min(a, b)), min(far, max(a, b))
	}
	return near <= far
}

// nearestTriangle is the Möller–Trumbore test. The normal faces the ray and has any length.
func nearestTriangle(ray renderer.Ray, t *shape.Triangles, backs bool, near, far float64) (distance float64, normal mgl64.Vec3, ok bool) {
	const seam = 1e-9 // keeps a ray from slipping between two triangles
	for i := 0; i < len(t.Indices); i += 3 {
		a := widen(t.Vertices[t.Indices[i]].Position)
		ab, ac := widen(t.Vertices[t.Indices[i+1]].Position).Sub(a), widen(t.Vertices[t.Indices[i+2]].Position).Sub(a)
		p := ray.Direction.Cross(ac)
		det := ab.Dot(p)
		if det == 0 || det < 0 && !backs {
			continue
		}
		from := ray.Origin.Sub(a)
		q := from.Cross(ab)
		u, v, d := from.Dot(p)/det, ray.Direction.Dot(q)/det, ac.Dot(q)/det
		if u >= -seam && v >= -seam && u+v <= 1+seam && d >= near && d < far {
			far, normal, ok = d, ab.Cross(ac).Mul(math.Copysign(1, det)), true
		}
	}
	return far, normal, ok
}
