package stage

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/octree"
	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
	"github.com/orrery-ecs/orrery/renderer"
)

// level is a stage under random edits. Its meshes stand on a coarse grid, so many coincide.
type level struct {
	*Stage
	t       *testing.T
	random  *rand.Rand
	handles []renderer.MeshHandle
	owns    [6]renderer.Geometry
}

func newLevel(t *testing.T, seed uint64) *level {
	l := &level{Stage: New(), t: t, random: rand.New(rand.NewPCG(seed, 1))}
	for i := range l.owns {
		l.reshape(&l.owns[i])
	}
	for range []int{20, 200, 600}[seed%3] {
		l.create()
	}
	return l
}

func (l *level) spot(reach int) (p mgl64.Vec3) {
	for i := range p {
		p[i] = float64(l.random.IntN(2*reach+1) - reach)
	}
	return p
}

func (l *level) reshape(g *renderer.Geometry) {
	size, shift := []float64{0.1, 0.11, 1}[l.random.IntN(3)], l.spot(2)
	g.Positions = g.Positions[:0]
	for range []int{2, 2 * manyTriangles}[l.random.IntN(2)] {
		corner := l.spot(4).Add(shift)
		for range 3 {
			g.Positions = append(g.Positions, affine.Narrow(corner.Add(l.spot(1)).Mul(size)))
		}
	}
	require.NoError(l.t, l.UpdateGeometry(g))
}

func (l *level) spec() (spec renderer.MeshSpec) {
	switch n := l.random.IntN(24); {
	case n < len(l.owns):
		spec.Geometry = &l.owns[n]
	case n < 10:
		spec.Shape, spec.Segments = renderer.Sphere, 3+l.random.IntN(4)
	case n == 10:
		spec.Unpickable = true
	case n == 11:
		spec.Material.Transparency = float64(1+l.random.IntN(2)) / 2
	case n == 12:
		spec.Material.DoubleSided = true
	}
	return spec
}

func (l *level) create() {
	h, err := l.CreateMesh(l.spec())
	require.NoError(l.t, err)
	l.SetMeshPosition(h, l.spot(5))
	l.handles = append(l.handles, h)
}

func (l *level) edit() {
	h := l.handles[l.random.IntN(len(l.handles))]
	switch l.random.IntN(12) {
	case 0:
		l.create()
	case 1:
		l.DisposeMesh(h)
	case 2:
		require.NoError(l.t, l.SetMesh(h, l.spec()))
	case 3:
		l.SetMeshVisible(h, l.random.IntN(2) == 0)
	case 4:
		l.reshape(&l.owns[l.random.IntN(len(l.owns))])
	case 5:
		l.SetMeshPosition(h, mgl64.Vec3{[]float64{math.NaN(), math.Inf(1), 1e300, -1e30, 1e12}[l.random.IntN(5)]})
	case 6, 7:
		turn := mgl64.HomogRotate3D(l.random.Float64(), mgl64.Vec3{0.6, 0.8, 0})
		l.SetMeshTransform(h, mgl64.Translate3D(l.spot(5).Elem()).Mul4(turn).Mul4(mgl64.Scale3D(l.spot(3).Elem())))
	case 8:
		for _, h := range l.handles[:l.random.IntN(len(l.handles))] {
			l.SetMeshPosition(h, l.spot(5))
		}
	case 9:
		require.NoError(l.t, l.Draw())
	default:
		l.SetMeshPosition(h, l.spot(5))
	}
}

// play calls check again and again, with edits and another camera in between.
func play(t *testing.T, check func(*level)) {
	for seed := range uint64(6) {
		l := newLevel(t, seed)
		for range 40 {
			for range l.random.IntN(8) {
				l.edit()
			}
			require.NoError(t, l.SetCamera(renderer.Camera{
				Projection: renderer.Projection(l.random.IntN(2)), Position: l.spot(12), Target: l.spot(3), Height: 4,
				Far: []float64{10, 100}[l.random.IntN(2)],
			}))
			check(l)
		}
	}
}

// pickEach tests every triangle of every mesh. Of two that are as near, the first wins.
func (s *Stage) pickEach(point mgl64.Vec2) (hit renderer.Hit) {
	ray := s.ScreenRay(point)
	slant := ray.Direction.Dot(s.view.Forward)
	near, far := (s.view.near-s.view.back())/slant, (s.view.far-s.view.back())/slant
	for _, b := range s.Batches() {
		triangles := b.Geometry.Triangles()
		for i, h := range b.meshes {
			inverse, local := s.meshes.Get(h).toLocal(ray)
			if b.Hidden || b.Looks[i].Opacity == 0 || s.specs[slotmap.Index(h)].Unpickable || !crossesBounds(local, triangles, near, far) {
				continue
			}
			part := octree.Ray{Origin: local.Origin, Direction: local.Direction, Near: near}
			for k := range uint32(len(triangles.Indices) / 3) {
				if d, normal, ok := meet(&part, triangles, k, b.DoubleSided); ok && d < far {
					far, hit = d, renderer.Hit{Mesh: h, Point: ray.At(d), Normal: inverse.Transpose().Mul3x1(normal).Normalize(), Distance: d}
				}
			}
		}
	}
	return hit
}

func TestPickFindsWhatTestingEveryTriangleDoes(t *testing.T) {
	hits, trees := 0, 0
	play(t, func(l *level) {
		volume := VolumeOf(l.view.Matrix(), false)
		l.BatchesIn(&volume)
		for range 8 {
			point := mgl64.Vec2{l.random.Float64() * DefaultWidth, l.random.Float64() * DefaultHeight}
			hit, ok := l.Pick(point)
			require.Equal(t, l.pickEach(point), hit)
			if ok {
				hits++
			}
		}
		for _, o := range l.index.outlines {
			trees += min(int(o.facets.tree), 1)
		}
	})
	assert.Greater(t, hits, 500)
	assert.Greater(t, trees, 50)
}

// showsACorner reports whether a vertex of mesh i is within what the camera sees.
func (s *Stage) showsACorner(b *Batch, i int) bool {
	m := s.meshes.Get(b.meshes[i])
	toClip := s.view.Matrix().Mul4(m.transform()).Mul4(mgl64.Scale3D(affine.Widen(m.size).Elem()))
	vertices := b.Geometry.Triangles().Vertices
	for k := 0; k < len(vertices); k += 1 + len(vertices)/32 {
		p := toClip.Mul4x1(affine.Widen(vertices[k].Position).Vec4(1))
		if max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) < p[3] {
			return true
		}
	}
	return false
}

func TestCullingKeepsAllThatIsSeenAndItsOrder(t *testing.T) {
	culled := 0
	play(t, func(l *level) {
		volume := VolumeOf(l.view.Matrix(), false)
		found := l.BatchesIn(&volume)
		require.True(t, slices.Equal(found, slices.DeleteFunc(slices.Clone(l.Batches()), func(b *Batch) bool { return !slices.Contains(found, b) })))
		for _, b := range l.Batches() {
			if b.Hidden || len(b.meshes) == 0 {
				require.False(t, slices.Contains(found, b))
				continue
			}
			seen, all := l.Seen(b, &volume)
			require.True(t, slices.IsSorted(seen))
			for i := range b.meshes {
				if kept := slices.Contains(found, b) && (all || slices.Contains(seen, int32(i))); !kept {
					require.False(t, l.showsACorner(b, i))
					culled++
				}
			}
		}
	})
	assert.Greater(t, culled, 10_000)
}

func TestOfThousandsOfBatchesOnlyThoseInViewAreLookedAt(t *testing.T) {
	s := New()
	for i := range 2000 {
		h, err := s.CreateMesh(renderer.MeshSpec{Geometry: &renderer.Geometry{Positions: [][3]float32{{}, {1, 0, 0}, {0, 1, 0}}}})
		require.NoError(t, err)
		s.SetMeshPosition(h, mgl64.Vec3{float64(10 * i), 0, 0})
	}
	require.NoError(t, s.SetCamera(renderer.Camera{Projection: renderer.Orthographic, Position: mgl64.Vec3{0, 0, 5}, Height: 20}))
	volume := VolumeOf(s.view.Matrix(), false)

	assert.Equal(t, s.Batches()[:2], s.BatchesIn(&volume))
}

func TestAStageHasNoTreeUntilItIsPicked(t *testing.T) {
	l := newLevel(t, 2)
	for range 100 {
		l.edit()
	}
	for range l.InView() {
	}
	assert.Zero(t, l.index.forest)

	l.Pick(mgl64.Vec2{})
	assert.NotZero(t, l.index.forest)

	for _, h := range l.handles {
		l.DisposeMesh(h)
	}
	require.NoError(t, l.Draw())
	assert.Zero(t, len(l.index.outlines)+len(l.index.apart)+len(l.index.stale))
}
