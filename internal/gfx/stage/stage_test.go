package stage

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/renderer"
)

// program makes random changes to a stage, and keeps where each mesh should be.
type program struct {
	*Stage
	handles []renderer.MeshHandle // stale ones too
	places  map[renderer.MeshHandle]float64
	own     *renderer.Geometry
}

func (p *program) step(t *rapid.T) {
	h := rapid.SampledFrom(p.handles).Draw(t, "mesh")
	n := rapid.IntRange(0, 11).Draw(t, "variant")
	spec := renderer.MeshSpec{Shape: renderer.Shape(n % 2), Material: renderer.Material{Transparency: float64(n%3) / 4}}
	if n > 8 {
		spec.Geometry, spec.Material.Texture = p.own, "a.png"
	}
	switch rapid.IntRange(0, 5).Draw(t, "action") {
	case 0:
		made, err := p.CreateMesh(spec)
		require.NoError(t, err)
		p.handles, p.places[made] = append(p.handles, made), 0
	case 1:
		require.NoError(t, p.SetMesh(h, spec))
	case 2:
		p.SetMeshTransform(h, mgl64.Translate3D(float64(n), 0, 0).Mul4(mgl64.Scale3D(float64(n-5), 1, 1)))
		if _, live := p.places[h]; live {
			p.places[h] = float64(n)
		}
	case 3:
		p.SetMeshVisible(h, n > 5)
	case 4:
		p.DisposeMesh(h)
		delete(p.places, h)
	default:
		require.NoError(t, p.Draw())
	}
}

func (p *program) verify(t *rapid.T) {
	found := map[renderer.MeshHandle]float64{}
	for _, b := range p.Batches() {
		require.False(t, b.Released || b.Geometry.Released || b.Texture != nil && b.Texture.Released)
		for i, h := range b.meshes {
			spec, transform, _ := p.Mesh(h)
			require.Equal(t, spec.Hidden, b.Hidden)
			require.Equal(t, transform.Det() < 0, b.Mirrored)
			require.Equal(t, lookOf(&spec.Material, b.Geometry), b.Looks[i])
			require.NotContains(t, found, h)
			found[h] = float64(b.Poses[i][0][3])
		}
	}
	require.Equal(t, p.places, found)
	require.ElementsMatch(t, slices.Collect(maps.Keys(p.places)), slices.Collect(p.MeshHandles()))
}

func TestBatchesHoldExactlyTheLiveMeshes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := program{
			Stage: New(), handles: []renderer.MeshHandle{0}, places: map[renderer.MeshHandle]float64{},
			own: &renderer.Geometry{Positions: make([][3]float32, 3)},
		}
		for range 60 {
			p.step(t)
			p.verify(t)
		}
		for _, h := range p.handles {
			p.DisposeMesh(h)
		}
		require.NoError(t, p.Draw())
		a := &p.assets
		require.Zero(t, len(a.batches)+len(a.batchOf)+len(a.geometries)+len(a.textures))
	})
}

func TestATextureIsReadOnceWhileFramesUseIt(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 1, 1))))
	files := fstest.MapFS{"a.png": {Data: file.Bytes()}}
	s := Reading(files)
	var last renderer.MeshHandle
	for range 3 {
		s.DisposeMesh(last)
		var err error
		last, err = s.CreateMesh(renderer.MeshSpec{Material: renderer.Material{Texture: "a.png"}})
		require.NoError(t, err)
		require.NoError(t, s.Draw())
		clear(files) // a second reading would fail
	}
}

func BenchmarkCreateAndDispose(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			s, meshes := New(), make([]renderer.MeshHandle, n)
			for b.Loop() {
				for i := range meshes {
					meshes[i], _ = s.CreateMesh(renderer.MeshSpec{})
				}
				for _, h := range meshes {
					s.DisposeMesh(h)
				}
			}
		})
	}
}

func BenchmarkPickAmong100000(b *testing.B) {
	s := New()
	for i := range 100_000 {
		h, _ := s.CreateMesh(renderer.MeshSpec{})
		s.SetMeshPosition(h, mgl64.Vec3{float64(i%300 - 150), 0, float64(i/300 - 150)})
	}
	for b.Loop() {
		s.Pick(mgl64.Vec2{DefaultWidth / 2, DefaultHeight / 2})
	}
}

func TestAnAlphaCutoffIsAShare(t *testing.T) {
	for _, cutoff := range []float64{-0.1, 128, math.NaN()} {
		_, err := New().CreateMesh(renderer.MeshSpec{Material: renderer.Material{AlphaCutoff: cutoff}})
		assert.ErrorContains(t, err, "Material.AlphaCutoff is")
		assert.ErrorContains(t, err, "from 0 to 1")
	}
}
