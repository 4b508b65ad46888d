package rewind_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func TestAKillCamReturnsToWhereItBegan(t *testing.T) {
	straight, _ := newGame(t)
	eachFrame(t, straight, func(*world.World) {}, world.Unpausable())
	straight.Press(renderer.KeyD)
	straight.Step(12)

	w, g := newGame(t)
	h := historyOf(t, w, plenty)
	var shown []float64
	eachFrame(t, w, func(w *world.World) {
		switch _, death := h.Frames(); {
		case !h.Paused() && w.Frame() == 10:
			h.Pause()
			assert.NoError(t, h.Seek(7))
		case h.Paused() && w.Frame() < death:
			shown = append(shown, g.place().X)
			assert.NoError(t, h.Seek(w.Frame()+1))
		default:
			h.Resume()
		}
	}, world.Unpausable())
	w.Press(renderer.KeyD)
	w.Step(16)

	assert.Equal(t, []float64{7, 8, 9}, shown)
	assert.Empty(t, rewind.Diff(take(t, straight), take(t, w)))
}

func TestAnEditAtAPastFrameOutlastsTheResumeAndARollback(t *testing.T) {
	w, g := newGame(t)
	h := historyOf(t, w, plenty)
	w.Step(8)
	h.Pause()
	require.NoError(t, h.Seek(4))
	w.Step(1)
	g.place().Y = 3
	w.Step(1)
	h.Resume()
	w.Step(3)
	require.Equal(t, [2]uint64{0, 7}, span(h))

	require.NoError(t, h.Rollback(6, nil))
	assert.InDelta(t, 3, g.place().Y, 0)
	require.NoError(t, h.Seek(4))
	assert.Zero(t, g.place().Y, "the frame that was edited is kept as it was played")
}

func TestAPlannerActsOnTheBestOfSeveralMoves(t *testing.T) {
	w, g := newGame(t)
	var best renderer.Key
	plan := func() error {
		farthest := -1.0
		for _, key := range []renderer.Key{renderer.KeyA, renderer.KeyD, renderer.KeyW} {
			if err := rewind.Ahead(w.World, func() error {
				err := w.Simulate(dt, down(key))
				if x := g.place().X; x > farthest {
					best, farthest = key, x
				}
				return err
			}); err != nil {
				return err
			}
		}
		g.place().Y++
		return nil
	}
	eachFrame(t, w, func(w *world.World) { assert.NoError(t, rewind.Between(w, plan)) })

	w.Step(2)

	assert.Equal(t, renderer.KeyD, best)
	assert.Equal(t, Position{Y: 2}, *g.place())
	assert.Equal(t, 2, g.state.Steps)
}

func TestASnapshotOfOneWorldIsUsedAgainForAnother(t *testing.T) {
	first, _ := newGame(t)
	first.Step(9)
	w, _ := newGame(t)
	w.Spawn(Bag{Items: []string{"key"}})
	s, err := rewind.Take(w.World, take(t, first))
	require.NoError(t, err)
	want := sum(t, w)
	w.Step(3)

	restore(t, w, s)

	assert.Equal(t, want, sum(t, w))
	assert.ErrorIs(t, rewind.Restore(first.World, s), rewind.ErrIncompatible)
}
