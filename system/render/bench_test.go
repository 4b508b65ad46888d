package render_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// crowd is a way for many meshes to change in every frame.
type crowd struct {
	name   string
	extra  func(i int, e, previous entity.Entity)
	change func(*transform.Transform)
}

func slide(t *transform.Transform) { t.Position[0] += 0.01 }

var crowds = []crowd{
	{name: "still"},
	{name: "moving", change: slide},
	{name: "turning", change: func(t *transform.Transform) { t.Rotation.W, t.Rotation.V[1] = 1, t.Rotation.V[1]+0.01 }},
	{name: "unlike", change: slide, extra: func(i int, e, _ entity.Entity) {
		entity.Get[render.Mesh](e).Material.Color = renderer.Hex(uint32(i))
	}},
	{name: "interpolated", change: slide, extra: func(_ int, e, _ entity.Entity) { e.Add(transform.Interpolated{}) }},
	{name: "chain", change: slide, extra: func(_ int, e, previous entity.Entity) { e.Add(entity.ChildOf(previous)) }},
	{name: "siblings", extra: sibling},
	{name: "static", extra: func(i int, e, previous entity.Entity) {
		if sibling(i, e, previous); i == 0 {
			e.Add(transform.Static{})
		}
	}},
	{name: "static under a mover", change: slide, extra: func(i int, e, previous entity.Entity) {
		if sibling(i, e, previous); i > 0 {
			e.Add(transform.Static{})
		}
	}},
}

// sibling makes the first entity the parent of all others.
func sibling(_ int, e, previous entity.Entity) {
	e.Add(entity.ChildOf(cmp.Or(previous.Parent(), previous)))
}

var cube = entity.NewPrefab(transform.Transform{}, render.Mesh{})

func (c crowd) world(tb testing.TB, n int) *world.World {
	tb.Helper()
	w := world.New(world.WithRenderer(mock.New()))
	tb.Cleanup(func() { assert.NoError(tb, w.Close()) })
	require.NoError(tb, w.Use(render.Plugin()))
	var previous entity.Entity
	w.SpawnMany(n, cube, func(i int, e entity.Entity) {
		if c.extra != nil {
			c.extra(i, e, previous)
		}
		previous = e
	})
	if c.change != nil {
		require.NoError(tb, w.AddSystem(system.Func("change", func(s *system.Setup) error {
			set := s.Track(entity.Query{Required: entity.Types(transform.Transform{})})
			s.On(world.FixedUpdate, func(float64) {
				for _, t := range entity.Each[transform.Transform](set) {
					c.change(t)
				}
			})
			return nil
		})))
	}
	require.NoError(tb, w.Update(tick))
	return w
}

func TestAFrameAllocatesNothing(t *testing.T) {
	for _, c := range crowds {
		t.Run(c.name, func(t *testing.T) {
			w := c.world(t, 2000)
			ship := w.Spawn(transform.Transform{}, render.Light{Kind: renderer.PointLight}, render.ClearColor{},
				render.Text{Text: "ship", Anchor: renderer.Anchor{Space: renderer.WorldSpace}}, render.Rect{}, render.Mesh{})
			w.Spawn(render.Orbit{Target: ship.ID(), AutoRotate: 1})
			mesh := entity.Get[render.Mesh](ship)

			assert.Zero(t, testing.AllocsPerRun(20, func() {
				mesh.Material.Shininess++
				if err := w.Update(tick); err != nil {
					t.Error(err)
				}
			}))
		})
	}
}

// BenchmarkFrame times whole frames on the mock, with the system that moves the meshes.
func BenchmarkFrame(b *testing.B) {
	for _, c := range crowds {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				w := c.world(b, n)
				for b.Loop() {
					require.NoError(b, w.Update(tick))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/entity")
			})
		}
	}
}

func BenchmarkDestroy(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w := crowd{}.world(b, 0)
			all := w.Track(entity.Query{})
			for b.Loop() {
				b.StopTimer()
				w.SpawnMany(n, cube, nil)
				require.NoError(b, w.Update(tick))
				b.StartTimer()
				all.DestroyAll()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/entity")
		})
	}
}

// BenchmarkRendererAlone is the part of BenchmarkFrame that the mock takes.
func BenchmarkRendererAlone(b *testing.B) {
	const n = 100_000
	var r renderer.RendererAdapter = mock.New()
	handles := make([]renderer.MeshHandle, n)
	for i := range handles {
		var err error
		handles[i], err = r.CreateMesh(renderer.MeshSpec{})
		require.NoError(b, err)
	}
	position, matrix := mgl64.Vec3{1, 2, 3}, mgl64.HomogRotate3DY(1)
	for _, turning := range []bool{false, true} {
		b.Run(fmt.Sprint("turning=", turning), func(b *testing.B) {
			for b.Loop() {
				for _, h := range handles {
					if turning {
						r.SetMeshTransform(h, matrix)
					} else {
						r.SetMeshPosition(h, position)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/entity")
		})
	}
}
