package pilot_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/inspect/internal/pilot"
	"github.com/orrery-ecs/orrery/world"
)

func TestADutyEndsWhenNobodyKeepsIt(t *testing.T) {
	w := world.New()
	p := pilot.New(w)
	var log []string
	note := func(what string) func() { return func() { log = append(log, what) } }
	d := &pilot.Duty{Span: time.Hour, Start: note("start"), Stop: note("stop"), Begins: note("begins"), Played: note("played")}
	p.Keep(d)
	require.NoError(t, w.Update(0))

	d.Span = time.Millisecond
	p.Keep(d)
	time.Sleep(20 * time.Millisecond)
	require.NoError(t, w.Update(0))

	assert.Equal(t, []string{"start", "begins", "played", "stop"}, log)
}

func TestAStopInADebuggerEndsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := world.New()
		p, stopped := pilot.New(w), false
		p.Keep(&pilot.Duty{Stop: func() { stopped = true }})
		p.Pause("")

		time.Sleep(time.Hour)
		require.NoError(t, w.Update(0))
		assert.False(t, stopped)
		assert.Zero(t, w.Frame())

		for range pilot.Lease / time.Second {
			time.Sleep(time.Second)
			require.NoError(t, w.Update(0))
		}
		assert.True(t, stopped)
		assert.EqualValues(t, 1, w.Frame())
	})
}
