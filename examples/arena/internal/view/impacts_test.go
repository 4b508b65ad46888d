package view_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestADamagedHullFlashesAndRecovers(t *testing.T) {
	w := arenatest.New(t, &view.Impacts{})
	dart := game.SpawnEnemy(w.World, game.Dart, mgl64.Vec3{})
	w.Step(1)
	before := w.Mock.Meshes()

	game.Damaged.Emit(w.Events(), game.Blow{Target: dart.ID()})
	w.Step(3)
	require.Len(t, w.Mock.Meshes(), len(before)+2, "the body and the wings, but not the glow")
	skin := w.Mock.Meshes()[len(before)].Spec.Material
	assert.Equal(t, renderer.White, skin.Color)
	assert.InDelta(t, 0.3, skin.Transparency, 0.15)

	w.Step(30)
	assert.Equal(t, before, w.Mock.Meshes())
}

func TestADeathSendsOutARingOfItsColour(t *testing.T) {
	w := arenatest.New(t, &view.Impacts{})
	victim := w.Spawn(game.Tint{Color: game.Pink}, game.Body{Radius: 1})

	game.Died.Emit(w.Events(), game.Death{Victim: victim.ID(), At: mgl64.Vec3{3, 0, 4}})
	w.Step(10)

	require.Len(t, w.Mock.Meshes(), 1)
	ring := w.Mock.Meshes()[0]
	assert.Equal(t, mgl64.Vec3{3, 0, 4}, ring.Position())
	assert.Equal(t, game.Pink.Times(3), ring.Spec.Material.Color)
	assert.Greater(t, ring.Transform.At(0, 0), 2.0)

	w.Step(30)
	assert.Empty(t, w.Mock.Meshes())
}
