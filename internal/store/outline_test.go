package store

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnOutlineFollowsChurnWithoutAWalk(t *testing.T) {
	s := newStore(t)
	level := s.Spawn(nil)
	var children []Entity
	for range 5000 {
		children = append(children, s.Spawn([]any{ChildOf(level)}))
	}
	first := s.Outline()
	poll := func() {
		s.DestroyEach(children[100:101], Destroyed)
		children = append(slices.Delete(children, 100, 101), s.Spawn([]any{ChildOf(level)}))
		o := s.Outline()
		if o != first || o.Len(level) != len(children) || o.Len(Entity{}) != 1 {
			t.Fatal("the outline is another, or wrong")
		}
	}
	assert.Less(t, testing.AllocsPerRun(50, poll), 4.0, "a walk grows a list some twenty times")
	assert.Equal(t, children, slices.Collect(s.Outline().From(level, 0)))
}

func TestAnOutlineThatNobodyAsksForEnds(t *testing.T) {
	s := newStore(t)
	level := s.Spawn(nil)
	kept := s.Spawn([]any{ChildOf(level)})
	require.Equal(t, 1, s.Outline().Len(level))
	for range 1000 {
		s.DestroyEach([]Entity{s.Spawn([]any{ChildOf(level)})}, Destroyed)
	}
	assert.Nil(t, s.outline)
	last := s.Spawn([]any{ChildOf(level)})
	assert.Equal(t, []Entity{kept, last}, slices.Collect(s.Outline().From(level, 0)))
}
