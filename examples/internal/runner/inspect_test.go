//go:build !js

package runner_test

import (
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/world"
)

func TestInspectOnTheMockPrintsTheAddressAndPlaysUntilItIsStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var address string
	var piloted bool
	status := make(chan int, 1)
	example := eachFrame(func(w *world.World) {
		if w.Frame() != 3 {
			return
		}
		address, piloted = inspect.URL(w), w.Input().Held(renderer.KeySpace)
		go func() {
			defer stop()
			status <- statusOf(address, "/api/tree")
		}()
	})
	example.Autopilot = func(w *world.World) runner.Pilot {
		return func() []renderer.Event { return runner.Hold(w.Input(), renderer.KeySpace) }
	}

	got := run(ctx, example, "-inspect", ":0")

	require.Equal(t, result{stderr: "demo: open the inspector at " + address + "\n"}, got)
	assert.Regexp(t, `^http://127\.0\.0\.1:\d+/#\w+$`, address)
	assert.Equal(t, http.StatusOK, <-status)
	assert.True(t, piloted)
}

// statusOf returns 0 if there is no answer.
func statusOf(address, path string) int {
	base, secret, _ := strings.Cut(address, "/#")
	request, err := http.NewRequest(http.MethodGet, base+path, nil)
	if err != nil {
		return 0
	}
	request.Header.Set("Authorization", "Bearer "+secret)
	response, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		return 0
	}
	_ = response.Body.Close()
	return response.StatusCode
}

func TestInspectLeavesTheSummaryAsItIs(t *testing.T) {
	got := run(t.Context(), idle(), "-frames", "5", "-inspect", ":0")

	assert.Zero(t, got.code)
	assert.Equal(t, run(t.Context(), idle(), "-frames", "5").stdout, got.stdout)
}

func TestInspectOnAPortInUseFails(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { assert.NoError(t, taken.Close()) }()

	got := run(t.Context(), idle(), "-inspect", taken.Addr().String())

	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stderr, "demo: -inspect: ")
	assert.Contains(t, got.stderr, taken.Addr().String()+" is in use")
}

func TestTheBrowserBuildHasNoServer(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	out, err := list.Output()
	require.NoError(t, err)

	packages := strings.Fields(string(out))
	assert.Contains(t, packages, "syscall/js")
	assert.NotContains(t, packages, "net/http")
}
