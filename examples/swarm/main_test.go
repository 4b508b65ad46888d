package main

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/examples/internal/runnertest"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func start(t *testing.T, n int) *worldtest.World {
	w := worldtest.New(t)
	require.NoError(t, setUp(w.World, n))
	w.Step(1)
	return w
}

func run(t *testing.T, args ...string) (code int, output string) {
	var out strings.Builder
	code = runner.Run(t.Context(), swarm(), append([]string{"-renderer", "mock"}, args...), &out, &out)
	return code, out.String()
}

func TestExactlyNMeshesAreShownAndAllMove(t *testing.T) {
	for _, n := range []int{1, 4, 1003} {
		w := start(t, n)
		before := w.Mock.Meshes()

		w.Step(10)

		require.Len(t, before, n)
		for i, mesh := range w.Mock.Meshes() {
			require.NotEqual(t, before[i].Position(), mesh.Position())
		}
	}
}

func TestMotesPointTheWayTheyFly(t *testing.T) {
	w := start(t, 100)

	w.Step(30)

	for mote, at := range entity.Each2[Mote, transform.Transform](w.Track(moteQuery)) {
		require.InDelta(t, 1, at.Forward().Dot(mote.Velocity.Normalize()), 1e-9)
	}
}

func TestSpaceScattersTheSwarmAndItGathersAgain(t *testing.T) {
	w := start(t, 500)
	motes := w.Track(moteQuery)
	gap := func() (mean float64) {
		for mote, at := range entity.Each2[Mote, transform.Transform](motes) {
			mean += mote.goal().Sub(at.Position).Len() / 500
		}
		return mean
	}
	w.Step(300)
	calm := gap()

	w.Tap(renderer.KeySpace)
	w.Step(30)
	assert.Greater(t, gap(), 1.5*calm)

	w.Step(300)
	assert.InEpsilon(t, calm, gap(), 0.05)
}

func TestTheStatisticsAreShownFromTheStart(t *testing.T) {
	w := start(t, 10)

	var shown strings.Builder
	for _, text := range w.Mock.Texts() {
		shown.WriteString(text.Spec.Text)
	}
	assert.Contains(t, shown.String(), "Flight")
}

func TestASeedGivesTheSameFlightOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	code, one := run(t, "-n", "5000", "-frames", "310")
	require.Zero(t, code, one)
	assert.Contains(t, one, "motes: 5000\n")

	runtime.GOMAXPROCS(4)
	_, four := run(t, "-n", "5000", "-frames", "310")
	assert.Equal(t, one, four)
}

func TestACountOutOfRangeIsRefusedByName(t *testing.T) {
	for _, n := range []string{"0", "-5", "5000001"} {
		code, output := run(t, "-frames", "1", "-n", n)

		assert.Equal(t, 2, code)
		assert.Contains(t, output, "-n is "+n)
	}
}

func TestItHasNoHiddenState(t *testing.T) {
	runnertest.CheckRewind(t, swarm, "-frames", "320", "-n", "100")
}
