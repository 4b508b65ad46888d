package robot

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer/model"
)

func TestTheRobotLoadsWholeWithBothAnimations(t *testing.T) {
	m, err := model.Load(fstest.MapFS{"robot.glb": {Data: GLB()}}, "robot.glb")

	require.NoError(t, err)
	assert.Empty(t, m.Warnings())
	assert.Equal(t, []model.Animation{{Name: "wave", Duration: 2}, {Name: "walk", Duration: 2}}, m.Animations())
}
