package model_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

func TestPointsAndLinesOfEveryMode(t *testing.T) {
	for mode, want := range map[gltf.PrimitiveMode]renderer.Geometry{
		gltf.PrimitivePoints:    {Topology: renderer.Points, Indices: []uint32{0, 1, 2, 3}},
		gltf.PrimitiveLines:     {Topology: renderer.Lines, Indices: []uint32{0, 1, 2, 3}},
		gltf.PrimitiveLineStrip: {Topology: renderer.Lines, Indices: []uint32{0, 1, 1, 2, 2, 3}},
		gltf.PrimitiveLineLoop:  {Topology: renderer.Lines, Indices: []uint32{0, 1, 1, 2, 2, 3, 3, 0}},
	} {
		want.Positions = modelmaker.Square().Positions
		m, p := single(&renderer.Geometry{Positions: want.Positions}, nil)
		p.Mode = mode
		in, r := show(t, m)
		assert.Equal(t, &want, r.Meshes()[0].Spec.Geometry, mode)
		assert.Empty(t, in.Warnings())

		other := mock.New()
		in, err := in.Model().Show(plain{other}, model.State{})
		require.NoError(t, err)
		low, high := in.Bounds()
		assert.Empty(t, other.Meshes())
		assert.Empty(t, slices.Collect(in.Meshes()))
		assert.Equal(t, low, high)
		assert.Equal(t, []string{"points and lines are not drawn"}, in.Warnings())
	}
}

func TestLinesFollowASkin(t *testing.T) {
	m := modelmaker.Banner()
	p := m.Meshes[0].Primitives[0]
	p.Mode, m.Nodes[1].Scale = gltf.PrimitiveLineStrip, [3]float64{-1, 1, 1}
	delete(p.Attributes, gltf.NORMAL)
	in, _ := show(t, m)
	near(t, mgl64.Vec3{1, 3, 0}, corner(t, in, model.State{Animation: "raise", Time: 1}))
}

func TestCopiesShareGeometryAndFollowTheirNode(t *testing.T) {
	m := modelmaker.Slider()
	m.Copies(0, gltf.PrimitiveAttributes{
		"TRANSLATION": m.Accessor([][3]float32{{0, 0, 0}, {0, 5, 0}}), "SCALE": m.Accessor([][3]float32{{1, 1, 1}, {3, 1, 1}}),
		"ROTATION": m.Accessor([][4]float32{{0, 0, 0, 1}, {0, 0, math.Sqrt2 / 2, math.Sqrt2 / 2}}),
	})
	in, r := show(t, m)
	near(t, mgl64.Vec3{3, 8, 0}, corner(t, in, model.State{Animation: "slide", Time: 1}))
	meshes := r.Meshes()
	require.Len(t, meshes, 2)
	assert.Equal(t, meshes[0].Spec, meshes[1].Spec)
	assert.Empty(t, in.Warnings())
}

func TestAFaultInWhatAModelCanDoWithoutIsAWarning(t *testing.T) {
	type maker = modelmaker.Maker
	first := func(m maker) *gltf.Primitive { return m.Meshes[0].Primitives[0] }
	for cause, spoil := range map[string]func(maker){
		"target 1: POSITION: there is no accessor 99": func(m maker) { first(m).Targets[1][gltf.POSITION] = 99 },
		"has 2 values for 2 times":                    func(m maker) { m.Animations[1].Samplers[0].Output = m.Animations[1].Samplers[0].Input },
		"too far to draw":                             func(m maker) { m.Meshes[0].Weights = []float64{3e38, 0} },
		"lines need a multiple of 2": func(m maker) {
			odd := gltf.Primitive{Attributes: first(m).Attributes, Mode: gltf.PrimitiveLines, Indices: new(m.Accessor([]uint8{0}))}
			m.Meshes[0].Primitives = append(m.Meshes[0].Primitives, &odd)
		},
		"shown as one: node 0: too large": func(m maker) {
			m.Accessors = append(m.Accessors, &gltf.Accessor{Type: gltf.AccessorVec3, Count: 1 << 20})
			m.Copies(0, gltf.PrimitiveAttributes{"SCALE": len(m.Accessors) - 1})
		},
		`unknown type "neon"`: func(m maker) { m.Light(0, gltf.Node{}, modelmaker.Light{Type: "neon"}) },
		"no camera 3":         func(m maker) { m.Nodes[0].Camera = new(3) },
	} {
		m := modelmaker.Slider().Stretchy()
		spoil(m)
		in, r := show(t, m)
		assert.Contains(t, strings.Join(in.Model().Warnings(), "\n"), cause)
		assert.Len(t, r.Meshes(), 1, cause)
		assert.NoError(t, in.Set(model.State{Animation: "grow", Time: 0.5, Lights: true, PBR: true}), cause)
	}
}

func TestLightsComeOnRequestAndFollowTheirNodes(t *testing.T) {
	in, r := show(t, modelmaker.Studio())
	assert.Empty(t, r.Lights())
	assert.Equal(t, []string{"the lights of KHR_lights_punctual are not used"}, in.Warnings())

	require.NoError(t, in.Set(model.State{Lights: true}))
	before := r.Lights()[0].Spec
	assert.Empty(t, in.Warnings())
	require.NoError(t, in.Set(model.State{Lights: true, LightShadows: true, Animation: "slide", Time: 1, Transform: mgl64.Scale3D(3, 3, 3)}))
	after := r.Lights()[0].Spec
	near(t, mgl64.Vec3{6, 0, 6}, after.Position)
	assert.InDelta(t, 3*before.Range, after.Range, 1e-9)
	assert.Equal(t, before.Intensity, after.Intensity)
	assert.True(t, after.Shadows)

	require.NoError(t, in.Set(model.State{Lights: true, Hidden: true}))
	assert.True(t, r.Lights()[0].Spec.Off)
	in.Dispose()
	assert.Empty(t, r.LiveHandles())
}

func TestALightIsAsBrightAsItsLuxAndExposureSay(t *testing.T) {
	sun := func(lux, stops float64) renderer.LightSpec {
		m := modelmaker.Slider()
		m.Light(modelmaker.Root, gltf.Node{}, modelmaker.Light{Type: "directional", Intensity: lux})
		in, r := show(t, m)
		require.NoError(t, in.Set(model.State{Lights: true, LightExposure: stops}))
		return r.Lights()[0].Spec
	}
	for _, lux := range []float64{math.Pi, 49, 51, 401, 100000} {
		assert.InDelta(t, lux/math.Pi, sun(lux, 0).Intensity, 1e-9)
	}
	assert.InDelta(t, 1, sun(683*math.Pi, -9.4).Intensity, 0.02, "the exposure that undoes Blender's lumens")
	assert.InDelta(t, 4, sun(math.Pi, 2).Intensity, 1e-9)
	near(t, mgl64.Vec3{0, 0, -1}, sun(1, 0).Direction)
	assert.True(t, sun(0, 0).Off, "0 is not the default")
}

func TestACameraIsPosedWithItsNode(t *testing.T) {
	in, _ := show(t, modelmaker.Studio())
	require.NoError(t, in.Set(model.State{Animation: "slide", Time: 1}))
	view, err := in.Camera("eye")
	require.NoError(t, err)
	assert.Equal(t, renderer.Camera{
		Position: mgl64.Vec3{2, 0, 5}, Target: mgl64.Vec3{2, 0, 4}, Up: mgl64.Vec3{0, 1, 0}, FieldOfView: 0.5, Near: 0.25, Far: 50,
	}, view)
	_, err = in.Camera("lamp")
	assert.EqualError(t, err, `model: there is no camera "lamp"; the model has "eye"`)
}

func TestALoadInTheBackgroundTellsHowFarItIsAndStops(t *testing.T) {
	files := fstest.MapFS{"m": {Data: modelmaker.Plaque().GLB()}}
	var shares []float64
	_, err := model.LoadContext(t.Context(), files, "m", func(share float64) { shares = append(shares, share) })
	require.NoError(t, err)
	assert.IsIncreasing(t, shares)
	assert.Greater(t, len(shares), 5)
	assert.Equal(t, 1.0, shares[len(shares)-1])

	for _, stop := range shares[:len(shares)-1] {
		ctx, cancel := context.WithCancel(t.Context())
		m, err := model.LoadContext(ctx, files, "m", func(share float64) {
			if assert.LessOrEqual(t, share, stop); share == stop {
				cancel()
			}
		})
		cancel()
		assert.ErrorIs(t, err, context.Canceled)
		assert.Nil(t, m)
	}
}

func TestAFileOfLightsOrCamerasAloneOpens(t *testing.T) {
	m := modelmaker.Studio()
	m.Nodes[0].Mesh, m.Nodes[2].Camera = nil, nil
	in, r := show(t, m)
	require.NoError(t, in.Set(model.State{Lights: true}))
	assert.Len(t, r.Lights(), 1)
	assert.Empty(t, in.Warnings())
	in.Dispose()
	assert.Empty(t, r.LiveHandles())

	m.Nodes[1].Extensions, m.Nodes[2].Camera = nil, new(0)
	in, _ = show(t, m)
	assert.Equal(t, []string{"eye"}, in.Model().Cameras())
}

// The race detector is the other half of this test.
func TestGoroutinesShareAModel(t *testing.T) {
	m := modelmaker.Banner().Stretchy()
	m.Materials[0] = &gltf.Material{NormalTexture: &gltf.NormalTexture{Index: &m.Texture(modelmaker.Dot(204, 128, 230, 255)).Index}}
	loaded, err := read(m.GLB())
	require.NoError(t, err)
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			r := []renderer.Meshes{mock.New(), stage.New()}[i%2]
			in, err := loaded.Show(r, model.State{PBR: i%4 < 2})
			if !assert.NoError(t, err) {
				return
			}
			defer in.Dispose()
			assert.NotEmpty(t, loaded.Warnings())
			assert.Error(t, in.Set(model.State{Morphs: weights("wdie", 1)}))
			assert.NoError(t, in.Set(model.State{PBR: true, Animation: "raise", Time: 1, Morphs: weights("wide", float64(i))}))
			_, high := in.Bounds()
			near(t, mgl64.Vec3{float64(1 + 2*i), 3, 0}, high)
			assert.Empty(t, in.Warnings())
		})
	}
	all.Wait()
}
