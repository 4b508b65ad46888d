package paint_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer/model"
)

func TestSkinsShareADrawSendOnlyTheirJointsAndAreFreed(t *testing.T) {
	const count, jointsSize = 50, 24 * 48
	e := newEasel(t)
	e.frame()
	before := e.device.Live()
	serpent := must(model.Load(fstest.MapFS{"m": {Data: modelmaker.Serpent(nil).GLB()}}, "m"))
	var all []*model.Instance
	for range count {
		all = append(all, must(serpent.Show(e.Stage, model.State{Animation: "Run"})))
		assert.Equal(t, []int{len(all)}, instances(e.frame()))
	}
	assert.Zero(t, e.frame().Uploaded)
	for _, one := range all {
		require.NoError(t, one.Set(model.State{Animation: "Run", Time: 0.3}))
	}
	assert.InEpsilon(t, count*jointsSize, e.frame().Uploaded, 0.05)

	for _, one := range all {
		one.Dispose()
	}
	e.frame()
	assert.Equal(t, before, e.device.Live())
}
