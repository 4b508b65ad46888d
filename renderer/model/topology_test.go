package model_test

import (
	"slices"
	"testing"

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

// homemade is a game's own adapter, which has all abilities by promotion.
type homemade struct{ *mock.Renderer }

// aerial is a slider with a line up to Y = 5.
func aerial() modelmaker.Maker {
	m := modelmaker.Slider()
	m.Node(0, gltf.Node{Mesh: m.Mesh(&renderer.Geometry{Positions: [][3]float32{{}, {0, 5, 0}}}, nil)})
	m.Meshes[1].Primitives[0].Mode = gltf.PrimitiveLines
	return m
}

func TestAGamesOwnAdapterGetsLinesBesideTrianglesOnlyWithPBR(t *testing.T) {
	loaded, err := read(aerial().GLB())
	require.NoError(t, err)
	r := homemade{mock.New()}
	in, err := loaded.Show(r, model.State{})
	require.NoError(t, err)
	for range 2 {
		near(t, mgl64.Vec3{1, 1, 0}, corner(t, in, model.State{}))
		require.Len(t, r.Meshes(), 1)
		assert.Equal(t, renderer.Triangles, r.Meshes()[0].Spec.Geometry.Topology)
		assert.Equal(t, []string{"points and lines are not drawn"}, in.Warnings())

		near(t, mgl64.Vec3{1, 5, 0}, corner(t, in, model.State{PBR: true}))
		assert.Len(t, r.Meshes(), 2)
		assert.Empty(t, in.Warnings())
	}
}

func TestAGamesOwnAdapterGetsAModelOfLinesAlone(t *testing.T) {
	m := aerial()
	m.Nodes[0].Mesh = nil
	loaded, err := read(m.GLB())
	require.NoError(t, err)
	r := homemade{mock.New()}
	_, err = loaded.Show(r, model.State{})
	require.NoError(t, err)
	assert.Len(t, r.Meshes(), 1)
}

func TestTheStockAdaptersGetLinesInEitherLook(t *testing.T) {
	loaded, err := read(aerial().GLB())
	require.NoError(t, err)
	for _, r := range []renderer.Meshes{mock.New(), stage.New()} {
		in, err := loaded.Show(r, model.State{})
		require.NoError(t, err)
		assert.Len(t, slices.Collect(in.Meshes()), 2)
		assert.Empty(t, in.Warnings())
	}
}
