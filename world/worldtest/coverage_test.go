package worldtest_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// checked runs play on an empty world with the check on.
func checked(play func(scene)) *subject {
	return run(func(t testing.TB) {
		s := scene{World: worldtest.New(t)}
		worldtest.CheckRewind(t, s.World.World)
		play(s)
	})
}

// postedTo plays frames that each deliver a post from another goroutine.
func (s scene) postedTo(frames int) {
	for range frames {
		var posted sync.WaitGroup
		posted.Go(func() { struck.Post(s.Events(), 1) })
		posted.Wait()
		s.Step(1)
	}
}

func TestACheckOfFewFramesFailsTheTest(t *testing.T) {
	for name, c := range map[string]struct {
		play func(scene)
		want string
	}{
		"nothing is played":   {func(scene) {}, "checked no frame"},
		"all is simulated":    {func(s scene) { _ = s.Simulate(0.1) }, "checked no frame"},
		"most deliver a post": {func(s scene) { s.postedTo(3); s.Step(2) }, "checked only 2 of 5 frames"},
		"all report an error": {func(s scene) {
			s.on("Nag", world.Update, func(float64) { s.Report(world.LevelError, "game.nag", "again") })
			_ = s.CatchErrors(func() { s.Step(1) })
		}, "checked only 0 of 1 frames"},
	} {
		t.Run(name, func(t *testing.T) {
			failures := checked(c.play).failures

			require.Len(t, failures, 1)
			assert.Contains(t, failures[0], c.want)
		})
	}
}

func TestAPassSaysHowManyFramesWereChecked(t *testing.T) {
	test := checked(func(s scene) { s.postedTo(2); s.Step(2) })

	assert.Empty(t, test.failures)
	assert.Equal(t, []string{"worldtest: CheckRewind checked 2 of 4 frames"}, test.logs)
}

func TestATestThatFailedEarlyHearsNothingOfTheCheck(t *testing.T) {
	test := run(func(t testing.TB) {
		worldtest.CheckRewind(t, worldtest.New(t).World)
		t.Fatalf("no level")
	})

	assert.Equal(t, []string{"no level"}, test.failures)
}

func TestTheCheckEndsWithItsTest(t *testing.T) {
	s, plays := scene{World: worldtest.New(t)}, 0
	s.on("Count", world.Update, func(float64) { plays++ })
	t.Run("checked", func(t *testing.T) {
		worldtest.CheckRewind(t, s.World.World)
		s.Step(1)
	})

	s.Step(1)

	assert.Equal(t, 2+1, plays)
}

func TestALongRollbackFindsWhatBothPlaysOfAFrameSetAlike(t *testing.T) {
	s, damage := scene{World: worldtest.New(t)}, 1
	s.hero = s.Spawn(Health{})
	s.inFrame3("Upgrade", func() { damage = 2 })
	s.on("Fight", world.Update, func(float64) { s.health().Points -= damage })
	history, err := rewind.NewHistory(s.World.World, 1<<24)
	require.NoError(t, err)
	s.Step(5)
	before, err := rewind.Take(s.World.World, nil)
	require.NoError(t, err)

	require.NoError(t, history.Rollback(1, nil))

	after, err := rewind.Take(s.World.World, nil)
	require.NoError(t, err)
	diffs := rewind.Diff(before, after)
	require.Len(t, diffs, 1)
	assert.Contains(t, diffs[0].String(), "Health.Points: -8 != -10")
}
