package model_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

func weights(name string, weight float64) *model.Morphs {
	return &model.Morphs{Weights: map[string]float64{name: weight}}
}

// corner returns the top right of an instance in a state.
func corner(t *testing.T, in *model.Instance, state model.State) mgl64.Vec3 {
	t.Helper()
	require.NoError(t, in.Set(state))
	_, high := in.Bounds()
	return high
}

func TestAGamesWeightOverrulesTheAnimationWhichOverrulesTheDefaults(t *testing.T) {
	m := modelmaker.Slider().Stretchy()
	m.Meshes[0].Weights = []float64{0.5, 0}
	in, _ := show(t, m)
	near(t, mgl64.Vec3{2, 1, 0}, corner(t, in, model.State{}))
	assert.Equal(t, []string{"wide", "tall"}, in.Model().MorphTargets())
	assert.Empty(t, in.Warnings())

	m.Nodes[0].Weights = []float64{0, 1}
	in, _ = show(t, m)
	near(t, mgl64.Vec3{1, 3, 0}, corner(t, in, model.State{}))
	near(t, mgl64.Vec3{2, 1.5, 0}, corner(t, in, model.State{Animation: "grow", Time: 0.5}))
	near(t, mgl64.Vec3{1, 1.5, 0}, corner(t, in, model.State{Animation: "grow", Time: 0.5, Morphs: weights("wide", 0)}))
	near(t, mgl64.Vec3{5, 3, 0}, corner(t, in, model.State{Morphs: weights("wide", 2)}))
	near(t, mgl64.Vec3{1, 3, 0}, corner(t, in, model.State{}))
}

func TestWeightsStepAndFollowSplines(t *testing.T) {
	m := modelmaker.Slider().Stretchy()
	m.Animate("step", 0, gltf.TRSWeights, []float32{0, 2}, []float32{0.5, 0, 1, 1}).Interpolation = gltf.InterpolationStep
	m.Animate("spline", 0, gltf.TRSWeights, []float32{0, 2}, []float32{9, 9, 0, 0, 1, 0, 0, -2, 1, 0, 9, 9}).Interpolation = gltf.InterpolationCubicSpline
	in, _ := show(t, m)
	near(t, mgl64.Vec3{2, 1, 0}, corner(t, in, model.State{Animation: "step", Time: 1.9}))
	near(t, mgl64.Vec3{2.5, 2, 0}, corner(t, in, model.State{Animation: "spline", Time: 1}))
	assert.Contains(t, in.Model().Animations(), model.Animation{Name: "step", Duration: 2})
}

func TestAMorphComesBeforeTheSkinAndIsPicked(t *testing.T) {
	m := modelmaker.Banner().Stretchy()
	m.Nodes[1].Scale = [3]float64{2, 1, 1}
	in, r := show(t, m)
	require.NoError(t, r.SetCamera(renderer.Camera{Position: mgl64.Vec3{5, 0, 10}, Target: mgl64.Vec3{5, 0, 0}}))
	picked := func() bool { _, hit := r.Pick(mgl64.Vec2{640, 360}); return hit }
	near(t, mgl64.Vec3{2, 3, 0}, corner(t, in, model.State{Animation: "raise", Time: 1, Morphs: weights("wide", 0)}))
	assert.False(t, picked())
	near(t, mgl64.Vec3{6, 3, 0}, corner(t, in, model.State{Animation: "raise", Time: 1, Morphs: weights("wide", 1)}))
	assert.True(t, picked())
	near(t, mgl64.Vec3{6, 1, 0}, corner(t, in, model.State{Morphs: weights("wide", 1)}))
	near(t, mgl64.Vec3{2, 3, 0}, corner(t, in, model.State{Animation: "raise", Time: 1}))
}

func TestSparseTargetsTurnNormalsAndTangents(t *testing.T) {
	m := modelmaker.Plaque()
	p := m.Meshes[0].Primitives[0]
	p.Attributes[gltf.TANGENT] = m.Accessor(slices.Repeat([][4]float32{{1, 0, 0, -1}}, 4))
	sparse := *makeSparse(m, 2)
	sparse.BufferView, m.Accessors[0].Sparse = nil, nil
	m.Accessors = append(m.Accessors, &sparse)
	at := len(m.Accessors) - 1
	p.Targets, m.Meshes[0].Weights = []gltf.PrimitiveAttributes{{gltf.POSITION: at, gltf.NORMAL: at, gltf.TANGENT: at}}, []float64{1}

	spec, _ := physical(t, m)
	g, normal, tangent := spec.Geometry, mgl64.Vec3{7, 8, 10}.Normalize(), mgl64.Vec3{8, 8, 9}.Normalize().Vec4(-1)
	assert.Equal(t, [][3]float32{{-1, -1, 0}, {1, -1, 0}, {8, 9, 9}, {-1, 1, 0}}, g.Positions)
	assert.InDeltaSlice(t, normal[:], g.Normals[2][:], 1e-6)
	assert.InDeltaSlice(t, tangent[:], g.Tangents[2][:], 1e-6)
}

func TestFlatFacesStayFlatUnderAMorph(t *testing.T) {
	m, p := single(&renderer.Geometry{Positions: [][3]float32{{}, {1, 0, 0}, {0, 1, 0}}}, nil)
	p.Targets, m.Meshes[0].Weights = []gltf.PrimitiveAttributes{{gltf.POSITION: m.Accessor([][3]float32{{}, {}, {0, -1, -1}})}}, []float64{1}
	assert.Equal(t, [3]float32{0, 1, 0}, only(t, m).Geometry.Normals[0])
}

func TestAMorphIsSentOnlyWhenItsWeightsChangeAndAllocatesNothing(t *testing.T) {
	in, r := show(t, modelmaker.Slider().Stretchy())
	state := model.State{Animation: "slide", Morphs: weights("tall", 1)}
	require.NoError(t, in.Set(state))
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		state.Morphs.Weights["tall"] += 0.1
		_ = in.Set(state)
	}))
	r.Record()
	state.Time = 0.5
	require.NoError(t, in.Set(state))
	assert.Empty(t, r.Calls("UpdateGeometry", "SetMesh"))
	state.Morphs.Weights["tall"] = 0
	require.NoError(t, in.Set(state))
	assert.Len(t, r.Calls("UpdateGeometry", "SetMesh"), 1)
}

func TestABadWeightIsAnErrorThatChangesNothing(t *testing.T) {
	in, r := show(t, modelmaker.Slider().Stretchy())
	r.Record()
	assert.EqualError(t, in.Set(model.State{Morphs: weights("wdie", 1)}), `model: there is no morph target "wdie"; the model has "wide", "tall"`)
	assert.ErrorIs(t, in.Set(model.State{Morphs: weights("wide", math.NaN())}), renderer.ErrInvalidSpec)
	assert.Empty(t, r.Calls())
}

func TestMorphsBeyondTheLimitOnMemoryAreLeftOut(t *testing.T) {
	const nodes, vertices = 1000, 30000
	m := modelmaker.Slider().Stretchy()
	points := slices.Repeat([][3]float32{{}, {1, 0, 0}, {0, 1, 0}}, vertices/3)
	crowd := m.Mesh(&renderer.Geometry{Positions: points}, nil)
	m.Meshes[*crowd].Primitives[0].Targets = []gltf.PrimitiveAttributes{{gltf.POSITION: m.Accessor(points)}}
	for range nodes {
		m.Animate("grow", m.Node(modelmaker.Root, gltf.Node{Mesh: crowd}), gltf.TRSWeights, []float32{0}, []float32{1})
	}
	in, r := show(t, m)
	require.Equal(t, []string{"wide", "tall"}, in.Model().MorphTargets(), "the mesh that fits keeps its own")
	require.Len(t, in.Warnings(), 1)
	assert.Contains(t, in.Warnings()[0], "morph targets are not applied: mesh 1: too large")

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	require.NoError(t, in.Set(model.State{Animation: "grow", Time: 1}))
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))
	assert.Len(t, r.LiveHandles(), 1+nodes)
}

func TestTargetsOfColoursAndUVsAreAWarning(t *testing.T) {
	for _, name := range []string{gltf.COLOR_0, gltf.TEXCOORD_1} {
		m := modelmaker.Slider().Stretchy()
		m.Meshes[0].Primitives[0].Targets[0][name] = 0
		in, _ := show(t, m)
		assert.Equal(t, []string{"morph targets do not change colours or UVs"}, in.Warnings())
		near(t, mgl64.Vec3{3, 1, 0}, corner(t, in, model.State{Morphs: weights("wide", 1)}))
	}
}
