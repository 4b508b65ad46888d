package worldtest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var recorded = worldtest.Config{Recording: "../replay/testdata/v1.replay"}

func TestStepPlaysARecordingFrameByFrameAndThenGoesOn(t *testing.T) {
	w := recorded.New(t)

	w.Step(1)
	assert.True(t, w.Input().Held(renderer.KeyW))
	assert.Equal(t, 1.0/60, w.Elapsed())

	w.Replay()
	assert.EqualValues(t, 4, w.Frame())

	end := w.Elapsed()
	w.Step(1)
	assert.Equal(t, end+0.02, w.Elapsed())
}

func TestTheScreenIsAsRecordedEvenIfTheGameAskedForAnotherSize(t *testing.T) {
	w := recorded.New(t)
	require.NoError(t, w.Renderer().Resize(10, 10)) // which the window manager refused

	w.Step(1)

	width, _ := w.Mock.Size()
	assert.Equal(t, 1280, width)
}

func TestAReplayStopsAtTheFrameThatFails(t *testing.T) {
	var frame uint64
	test := run(func(t testing.TB) {
		w := recorded.New(t, onUpdate(func(s *system.Setup) {
			if s.Input().JustPressed(renderer.MouseLeft) {
				panic("the bug")
			}
		}))
		w.Replay()
		frame = w.Frame()
	})

	assert.EqualValues(t, 3, frame)
	require.Len(t, test.failures, 1)
	assert.Contains(t, test.failures[0], "the bug")
}

func TestAFileThatIsNoRecordingEndsTheTest(t *testing.T) {
	test := run(func(t testing.TB) { worldtest.Config{Recording: "doc.go"}.New(t) })

	assert.False(t, test.finished)
	require.Len(t, test.failures, 1)
	assert.Contains(t, test.failures[0], "doc.go:1: this is not a recording")
}

func TestReplayWithoutARecordingPanicsWithTheFix(t *testing.T) {
	assert.PanicsWithValue(t, "worldtest: Replay has nothing to play; make the world with Config{Recording: path}.New", worldtest.New(t).Replay)
}
