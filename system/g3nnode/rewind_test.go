//go:build cgo

package g3nnode_test

import (
	"testing"

	"github.com/g3n/engine/math32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/g3nnode"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func TestASurvivorKeepsItsNodeThroughARewind(t *testing.T) {
	w, kept, lost, later := newWorld(t), newProbe(), newProbe(), newProbe()
	survivor, revived := w.Spawn(g3nnode.Tie{Node: kept, Owned: true}, transform.At(1, 0, 0)), w.Spawn(g3nnode.Tie{Node: lost, Owned: true})
	w.Step(1)
	past, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	survivor.Add(transform.At(2, 0, 0))
	revived.Destroy()
	w.Spawn(g3nnode.Tie{Node: later, Owned: true})
	require.NoError(t, w.Simulate(0.01))
	assert.Equal(t, math32.Vector3{X: 1}, place(kept), "a simulated frame moves no node")
	w.Step(1)

	require.NoError(t, rewind.Restore(w.World, past))
	w.Step(1)

	assert.Equal(t, math32.Vector3{X: 1}, place(kept))
	assert.Nil(t, entity.Get[g3nnode.Tie](revived).Node)
	assert.Equal(t, []int{0, 1, 1}, []int{kept.disposed, lost.disposed, later.disposed})
}
