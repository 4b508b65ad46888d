package model

import (
	"image"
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
	wires, glossy := modelmaker.Banner().Stretchy(), modelmaker.Plaque().Stretchy()
	wires.Meshes[0].Primitives[0].Mode, wires.Meshes[0].Weights = gltf.PrimitiveLineLoop, []float64{1, 0.5}
	glossy.Copies(0, gltf.PrimitiveAttributes{"TRANSLATION": 0, "SCALE": 1})
	glossy.Meshes[0].Primitives[0].Attributes[gltf.TANGENT] = glossy.Accessor(make([][4]float32, 4))
	glossy.Materials[0].Extensions = gltf.Extensions{
		glossExtension: map[string]*gltf.TextureInfo{
			"diffuseTexture": glossy.WebP([]byte(modelmaker.LossyClearWebP)), "specularGlossinessTexture": glossy.WebP([]byte(modelmaker.LosslessWebP)),
		},
		transmissionExtension: map[string]float64{"transmissionFactor": 0.5},
	}
	for _, m := range []modelmaker.Maker{modelmaker.Slider(), modelmaker.Banner(), modelmaker.Plaque(), modelmaker.Studio(), fancy, wires, glossy} {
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
		require.NoError(t, in.Set(State{PBR: true, Lights: true}))
		for _, name := range m.MorphTargets() {
			_ = in.Set(State{PBR: true, Morphs: &Morphs{map[string]float64{name: 1}}})
		}
		for _, name := range m.Cameras() {
			_, err := in.Camera(name)
			require.NoError(t, err)
		}
		for i, a := range m.Animations() {
			_ = in.Set(State{Animation: a.Name, Time: a.Duration / 3, PBR: i%2 == 1}) // A pose may be too large to draw.
			in.Bounds()
			r.Pick(mgl64.Vec2{640, 360})
		}
		in.Dispose()
		require.Empty(t, r.LiveHandles())
	})
}

func TestATextureBeyondTheLimitOnMemoryIsAWarning(t *testing.T) {
	plaque := modelmaker.Plaque()
	plaque.Materials[0].NormalTexture.Index = &plaque.Texture(image.NewGray(image.Rect(0, 0, 1024, 1024))).Index
	m, err := load(fstest.MapFS{"m": {Data: plaque.GLB()}}, "m", 2<<20, nil)
	require.NoError(t, err)
	in, err := m.Show(mock.New(), State{PBR: true})
	require.NoError(t, err)
	require.Len(t, in.Warnings(), 1)
	require.Contains(t, in.Warnings()[0], "the normal texture of material 0 is not used: image 5: too large")
}
