package model_test

import (
	"errors"
	"math"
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

func TestKeysAreSampledByStepLineAndSpline(t *testing.T) {
	m, times := modelmaker.Slider(), []float32{1, 3}
	m.Animate("linear", 0, gltf.TRSTranslation, times, [][3]float32{{2}, {6}})
	m.Animate("step", 0, gltf.TRSTranslation, times, [][3]float32{{2}, {6}}).Interpolation = gltf.InterpolationStep
	// x = t³, whose slopes are 3 and 27.
	m.Animate("cubic", 0, gltf.TRSTranslation, times, [][3]float32{{99}, {1}, {3}, {27}, {27}, {99}}).Interpolation = gltf.InterpolationCubicSpline
	in, r := show(t, m)
	for name, want := range map[string][4]float64{"linear": {2, 3, 6, 6}, "step": {2, 2, 6, 6}, "cubic": {1, 3.375, 27, 27}} {
		for i, time := range []float64{0, 1.5, 3, 9} {
			require.NoError(t, in.Set(model.State{Animation: name, Time: time}))
			assert.InDelta(t, want[i], r.Meshes()[0].Position().X(), 1e-6, "%s at %v", name, time)
		}
	}
}

func TestRotationsTakeTheShortWayAndKeepTheNodesPlace(t *testing.T) {
	m := modelmaker.Slider()
	m.Nodes[0].Matrix = mgl64.Translate3D(0, 5, 0).Mul4(mgl64.Scale3D(2, 2, 2))
	m.Animate("turn", 0, gltf.TRSRotation, []float32{0, 1}, [][4]float32{{0, 0, 0, 1}, {0, 0, -math.Sqrt2 / 2, -math.Sqrt2 / 2}})
	in, r := show(t, m)
	require.NoError(t, in.Set(model.State{Animation: "turn", Time: 1.0 / 3}))
	near(t, mgl64.Vec3{math.Sqrt(3), 6, 0}, mgl64.TransformCoordinate(mgl64.Vec3{1}, r.Meshes()[0].Transform))
}

func TestASkinFollowsItsJointsByWeightAndNotItsNode(t *testing.T) {
	m := modelmaker.Banner()
	m.Nodes[0].Translation = [3]float64{50, 0, 0}
	attributes := m.Meshes[0].Primitives[0].Attributes
	attributes["JOINTS_1"] = m.Accessor([][4]uint16{{1}, {}, {}, {}})
	attributes["WEIGHTS_1"] = m.Accessor([][4]float32{{3}, {}, {}, {}})
	in, r := show(t, m)
	require.NoError(t, in.Set(model.State{Animation: "raise", Time: 0.5}))

	assert.Equal(t, [][3]float32{{-1, -0.25, 0}, {1, -1, 0}, {1, 2, 0}, {-1, 2, 0}}, r.Meshes()[0].Spec.Geometry.Positions)
	assert.Equal(t, mgl64.Ident4(), r.Meshes()[0].Transform)
	require.NoError(t, in.Set(model.State{}))
	assert.Equal(t, modelmaker.Square().Positions, r.Meshes()[0].Spec.Geometry.Positions)
}

func TestEveryAnimationHasItsOwnName(t *testing.T) {
	m := modelmaker.Slider()
	unnamed := *m.Animations[0]
	unnamed.Name = ""
	m.Animations = append(m.Animations, &unnamed, m.Animations[0])
	in, _ := show(t, m)
	assert.Equal(t, []model.Animation{{Name: "slide", Duration: 1}, {Name: "1", Duration: 1}, {Name: "slide.2", Duration: 1}}, in.Model().Animations())
	assert.ErrorContains(t, in.Set(model.State{Animation: "run"}), `no animation "run"; the model has "slide", "1", "slide.2"`)
}

func TestAdvanceLoopsOrEndsOnce(t *testing.T) {
	for _, c := range []struct {
		time, step, want float64
		loop, ended      bool
	}{
		{1, 0.5, 1.5, false, false}, {1, 5, 2, false, true}, {2, 5, 2, false, false}, {1, -5, 0, false, true},
		{0, -1, 0, false, false}, {9, -0.5, 1.5, false, false}, {1, 5.5, 0.5, true, false}, {0, -0.5, 1.5, true, false},
		{9, 0.5, 2, false, true}, {-9, -0.5, 0, false, true}, {9, 0, 2, false, false},
	} {
		next, ended := model.Animation{Duration: 2}.Advance(c.time, c.step, c.loop)
		assert.Equal(t, c.want, next, c)
		assert.Equal(t, c.ended, ended, c)
	}
}

func TestInstancesShareAllButABentSkin(t *testing.T) {
	for animation, m := range map[string]modelmaker.Maker{"slide": modelmaker.Slider(), "raise": modelmaker.Banner()} {
		in, r := show(t, m)
		other, err := in.Model().Show(r, model.State{})
		require.NoError(t, err)
		shared := func() bool { return r.Meshes()[0].Spec == r.Meshes()[1].Spec }
		assert.True(t, shared())
		require.NoError(t, other.Set(model.State{Animation: animation, Time: 1}))
		assert.Equal(t, animation == "slide", shared())
		_, high := in.Bounds()
		near(t, mgl64.Vec3{1, 1, 0}, high)
	}
}

func TestAnimatingAllocatesNothing(t *testing.T) {
	for animation, m := range map[string]modelmaker.Maker{"slide": modelmaker.Slider(), "raise": modelmaker.Banner()} {
		in, _ := show(t, m)
		state := model.State{Animation: animation}
		var err error
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			state.Time += 0.01
			err = errors.Join(err, in.Set(state))
		}))
		assert.NoError(t, err)
	}
}

func TestFailuresLeaveNothingBehindAndAreTriedAgain(t *testing.T) {
	m := modelmaker.Slider()
	m.Node(modelmaker.Root, gltf.Node{Mesh: new(0)})
	in, r := show(t, m)
	full := errors.New("full")
	r.FailNext("CreateMesh", full)
	_, err := in.Model().Show(r, model.State{})
	require.ErrorIs(t, err, full)
	assert.Len(t, r.LiveHandles(), 2)

	r.FailNext("SetMesh", full)
	require.ErrorIs(t, in.Set(model.State{Hidden: true}), full)
	require.NoError(t, in.Set(model.State{Hidden: true}))
	assert.True(t, r.Meshes()[0].Spec.Hidden)
	require.ErrorIs(t, in.Set(model.State{Transform: mgl64.Translate3D(math.NaN(), 0, 0)}), renderer.ErrInvalidSpec)

	in.Dispose()
	in.Dispose()
	require.NoError(t, in.Set(model.State{}))
	assert.Empty(t, r.LiveHandles())
}

func BenchmarkSkin(b *testing.B) {
	const vertices = 3000
	m := modelmaker.Banner()
	m.Meshes[0].Primitives[0] = &gltf.Primitive{Attributes: gltf.PrimitiveAttributes{
		gltf.POSITION:  m.Accessor(slices.Repeat([][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, vertices/3)),
		gltf.JOINTS_0:  m.Accessor(slices.Repeat([][4]uint8{{0, 1, 0, 1}}, vertices)),
		gltf.WEIGHTS_0: m.Accessor(slices.Repeat([][4]float32{{1, 1, 1, 1}}, vertices)),
	}}
	in, _ := show(b, m)
	for frame := 0; b.Loop(); frame++ {
		require.NoError(b, in.Set(model.State{Animation: "raise", Time: float64(frame%60) / 60}))
	}
}
