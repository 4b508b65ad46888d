package model

import (
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
)

// Whatever the bytes, loading does not panic, and what loads can be shown.
func FuzzLoad(f *testing.F) {
	fancy := modelmaker.Banner()
	fancy.Meshes[0].Primitives[0].Mode = gltf.PrimitiveTriangleStrip
	fancy.Accessors[0].Sparse = &gltf.Sparse{Count: 1, Indices: gltf.SparseIndices{BufferView: 3, ComponentType: gltf.ComponentUbyte}}
	fancy.Animate("turn", 1, gltf.TRSRotation, []float32{0, 1}, make([][4]float32, 6)).Interpolation = gltf.InterpolationCubicSpline
	for _, m := range []modelmaker.Maker{modelmaker.Slider(), modelmaker.Banner(), fancy} {
		f.Add(m.GLB())
		f.Add(m.JSON())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := load(fstest.MapFS{"m": {Data: data}}, "m", 8<<20, nil)
		if err != nil {
			return
		}
		r := mock.New()
		in, err := m.Show(r, State{})
		require.NoError(t, err)
		for _, a := range m.Animations() {
			_ = in.Set(State{Animation: a.Name, Time: a.Duration / 3}) // A pose may be too large to draw.
			in.Bounds()
			r.Pick(mgl64.Vec2{640, 360})
		}
		in.Dispose()
		require.Empty(t, r.LiveHandles())
	})
}
