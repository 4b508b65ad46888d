package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTheCubeTurnsOneRadianASecond(t *testing.T) {
	w := worldtest.New(t)
	require.NoError(t, setUp(w.World))

	w.Step(60)

	require.Len(t, w.Mock.Meshes(), 2)
	want, got := mgl64.HomogRotate3DY(1).Mul4(mgl64.Scale3D(2, 2, 2)), w.Mock.Meshes()[0].Transform
	assert.InDeltaSlice(t, want[:], got[:], 1e-9)
	assert.NotNil(t, w.Mock.Environment())
}

func TestItHasNoHiddenState(t *testing.T) {
	w := worldtest.New(t)
	require.NoError(t, setUp(w.World))
	worldtest.CheckRewind(t, w.World)

	w.Step(30)
	w.Press(renderer.MouseLeft)
	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: 40}, renderer.Event{Kind: renderer.WheelTurned, Y: 1})
	w.Step(30)
}
