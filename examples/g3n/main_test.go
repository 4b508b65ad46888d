//go:build cgo

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n/host"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/examples/internal/runnertest"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

func TestTheAutopilotPlaysOnTheMock(t *testing.T) {
	var stdout, stderr bytes.Buffer
	require.Zero(t, runner.Run(t.Context(), example, []string{"-renderer", "mock", "-frames", "120"}, &stdout, &stderr), &stderr)
	assert.Contains(t, stdout.String(), "satellites: 4")
	assert.Empty(t, stderr.String())
}

func xdotool(t *testing.T, args ...string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "xdotool", args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func TestARealClickOnTheButtonSpawnsOneEntity(t *testing.T) {
	const marker, title = "ORRERY_OWN_DISPLAY", "orrery-g3n-test"
	if os.Getenv(marker) == "" { // On a shared display it would take the cursor from other packages' tests.
		for _, program := range []string{"xvfb-run", "xdotool"} {
			if _, err := exec.LookPath(program); err != nil || runtime.GOOS != "linux" {
				t.Skip("it needs Linux with ", program)
			}
		}
		t.Setenv(marker, "1")
		output, err := exec.CommandContext(t.Context(), "xvfb-run", "-n", fmt.Sprint(1000+os.Getpid()%10_000), "-a",
			os.Args[0], "-test.run=^"+t.Name()+"$").CombinedOutput()
		require.NoError(t, err, "%s", output)
		return
	}
	window, err := host.Open(title, 400, 240)
	require.NoError(t, err)
	w := world.New(world.WithRenderer(window), world.WithErrorHandler(func(err error) { t.Error(err) }))
	defer func() { assert.NoError(t, w.Close()) }()
	require.NoError(t, setUp(w))
	spawned := w.Track(satellites)
	playUntil := func(count int) {
		for deadline := time.Now().Add(time.Minute); spawned.Len() < count; {
			require.True(t, time.Now().Before(deadline), "nothing was spawned")
			require.NoError(t, w.Update(1.0/60))
			require.False(t, w.Input().JustPressed(renderer.MouseLeft), "the game heard the click")
		}
		assert.Equal(t, count, spawned.Len())
	}
	require.NoError(t, w.Update(1.0/60))

	xdotool(t, "search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync", "%1",
		"mousemove", "--window", "%1", "60", "36", "click", "1")
	playUntil(1)
	xdotool(t, "key", "space")
	playUntil(2)
	require.NoError(t, w.Update(1.0/60))
}

func TestItHasNoHiddenState(t *testing.T) {
	summary := runnertest.CheckRewind(t, func() runner.Example { return example }, "-frames", "120")

	assert.Contains(t, summary, "satellites: 4")
}
