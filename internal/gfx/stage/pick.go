package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/octree"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
	"github.com/orrery-ecs/orrery/renderer"
)

// sliver is the depth that a mesh which is pressed flat gets, for each unit of its area.
const sliver = 1e-6

// Pick returns the nearest mesh that is drawn at a screen point.
func (s *Stage) Pick(point mgl64.Vec2) (hit renderer.Hit, ok bool) {
	if s.closed {
		return hit, false
	}
	x, ray := &s.index, s.ScreenRay(point)
	slant := ray.Direction.Dot(s.view.Forward)
	p := pick{ray: octree.Ray{
		Origin: ray.Origin, Direction: ray.Direction,
		Near: (s.view.near - s.view.back()) / slant, Far: (s.view.far - s.view.back()) / slant,
	}}
	try := func(slot uint32) { s.try(&p, x.members[slot]) }
	tryCommon := func(slot uint32) { // What is apart but has not been filed since may linger there.
		if !x.members[slot].batch.apart {
			try(slot)
		}
	}
	x.fileStale(func(*Batch) bool { return false })
	for _, b := range x.apart {
		if b.restless() {
			s.tryEach(&p, b, &ray)
			continue
		}
		x.file(b)
		x.forest.Along(b.tree, &p.ray, try)
	}
	x.forest.Along(x.common, &p.ray, tryCommon)
	return p.hit, p.hit.Mesh != 0
}

// restless counts a pick, and reports whether so much of the batch has changed of late
// that to file it would cost more than to try each mesh.
func (b *Batch) restless() bool {
	if b.Version-b.pickedAt > uint64(len(b.meshes)/8) {
		b.calmPicks = 0
	}
	b.pickedAt, b.calmPicks = b.Version, min(b.calmPicks, scansPerTree)+1
	return b.Skin == nil && b.calmPicks <= scansPerTree && !b.unfiled.Few
}

func (s *Stage) tryEach(p *pick, b *Batch, ray *renderer.Ray) {
	reach := reachSquared(b.Geometry.Triangles())
	for i, h := range b.meshes {
		if !s.meshes.Get(h).farFrom(ray, reach) {
			s.try(p, member{b, i})
		}
	}
}

// pick is a search under way. Its ray ends at the best hit so far.
type pick struct {
	ray  octree.Ray
	hit  renderer.Hit
	best member
}

// winsTies reports whether m comes before the best so far in the order of batches, and within one.
func (p *pick) winsTies(m member) bool {
	return p.best.batch != nil && (m.batch.serial < p.best.batch.serial || m.batch == p.best.batch && m.index < p.best.index)
}

func (s *Stage) try(p *pick, at member) {
	b, h := at.batch, at.batch.meshes[at.index]
	if !b.Pickable() || b.Looks[at.index].Opacity == 0 || s.specs[slotmap.Index(h)].Unpickable {
		return
	}
	m, ray := s.meshes.Get(h), renderer.Ray{Origin: p.ray.Origin, Direction: p.ray.Direction}
	triangles, facets := s.localTriangles(b, at.index)
	if m.farFrom(&ray, reachSquared(triangles)) {
		return
	}
	inverse, local := m.toLocal(ray)
	part := octree.Ray{Origin: local.Origin, Direction: local.Direction, Near: p.ray.Near, Far: p.ray.Far}
	if p.winsTies(at) {
		part.Far = math.Nextafter(part.Far, math.Inf(1))
	}
	if !crossesBounds(local, triangles, part.Near, part.Far) {
		return
	}
	if normal, found := facets.nearest(&part, triangles, b.DoubleSided); found {
		p.ray.Far, p.best = part.Far, at
		p.hit = renderer.Hit{Mesh: h, Point: ray.At(part.Far), Normal: inverse.Transpose().Mul3x1(normal).Normalize(), Distance: part.Far}
	}
}

// reachSquared bounds the squared distance of every vertex from the origin.
func reachSquared(t *shape.Triangles) (sum float64) {
	for axis := range 3 {
		reach := float64(max(-t.Min[axis], t.Max[axis]))
		sum += reach * reach
	}
	return sum
}

// farFrom reports whether the ray misses a sphere around the mesh.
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
			axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3]).Mul(sliver)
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
