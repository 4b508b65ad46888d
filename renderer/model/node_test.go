package model_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

func TestEveryNodeHasItsOwnNameAndTheFilesNamesComeFirst(t *testing.T) {
	m := modelmaker.Slider()
	for i, name := range []string{"", "plate", "", "plate", "3", "plate.4"} {
		m.Node(modelmaker.Root, gltf.Node{Name: name, Translation: [3]float64{float64(i + 1)}})
	}
	in, _ := show(t, m)

	require.Equal(t, []string{"plate", "1", "plate.2", "3.3", "plate.4.4", "3", "plate.4"}, in.Model().Nodes())
	for i, name := range in.Model().Nodes() {
		at, ok := in.Node(name)
		assert.True(t, ok)
		near(t, mgl64.Vec3{float64(i)}, at.Col(3).Vec3())
	}
	_, ok := in.Node("")
	assert.False(t, ok)
}

// seenFrom returns the Z of the sides from which a place in the XY plane can be picked.
func seenFrom(t *testing.T, r *mock.Renderer, x, y float64) (sides []float64) {
	t.Helper()
	for _, z := range []float64{-1, 1} {
		require.NoError(t, r.SetCamera(renderer.Camera{Position: mgl64.Vec3{x, y, 5 * z}, Target: mgl64.Vec3{x, y}}))
		if _, ok := r.Pick(mgl64.Vec2{640, 360}); ok {
			sides = append(sides, z)
		}
	}
	return sides
}

func TestAMirroredNodeOrSkinIsSeenFromItsFront(t *testing.T) {
	unindexed := func() modelmaker.Maker {
		m := modelmaker.Banner()
		delete(m.Meshes[0].Primitives[0].Attributes, gltf.NORMAL)
		return m
	}
	for name, c := range map[string]struct {
		maker func() modelmaker.Maker
		root  int
	}{"rigid": {modelmaker.Slider, 0}, "skin": {modelmaker.Banner, 1}, "skin without normals": {unindexed, 1}} {
		for _, scale := range [][3]float64{{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}, {1, 1, -1}, {-1, -1, -1}} {
			m := c.maker()
			m.Nodes[c.root].Scale = scale
			m.Animate("flip", c.root, gltf.TRSScale, []float32{0, 1}, [][3]float32{{1, 1, 1}, {-1, 1, 1}})
			in, r := show(t, m)
			atRest := []float64{scale[2]}
			assert.Equal(t, atRest, seenFrom(t, r, 0, 0), "%s at %v", name, scale)

			for _, time := range []float64{0, 0.49, 0.51, 1, 0.25} {
				require.NoError(t, in.Set(model.State{Animation: "flip", Time: time}))
				assert.Equal(t, []float64{1}, seenFrom(t, r, 0, 0), "%s at %v s", name, time)
			}
			require.NoError(t, in.Set(model.State{Transform: mgl64.Scale3D(-1, 1, 1)}))
			assert.Equal(t, atRest, seenFrom(t, r, 0, 0), "%s at %v, in a mirror", name, scale)
		}
	}
}

func TestOneLimbOfASkinMayBeMirroredAlone(t *testing.T) {
	m := modelmaker.Banner()
	m.Meshes[0].Primitives[0] = &gltf.Primitive{Attributes: gltf.PrimitiveAttributes{
		gltf.POSITION:  m.Accessor([][3]float32{{1, -1}, {3, -1}, {2, 1}, {1, -1}, {3, -1}, {2, 1}}),
		gltf.JOINTS_0:  m.Accessor([][4]uint8{{0}, {0}, {0}, {1}, {1}, {1}}),
		gltf.WEIGHTS_0: m.Accessor([][4]float32{{1}, {1}, {1}, {1}, {1}, {1}}),
	}}
	m.Nodes[2].Scale = [3]float64{-1, 1, 1}
	in, r := show(t, m)

	assert.Equal(t, []float64{1}, seenFrom(t, r, 2, 0))
	assert.Equal(t, []float64{1}, seenFrom(t, r, -2, 0))
	state := model.State{Animation: "raise"}
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		state.Time += 0.01
		require.NoError(t, in.Set(state))
	}))
}
