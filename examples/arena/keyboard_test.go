package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/examples/arena/internal/assets"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rewinder"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/world"
)

// lacking skips the test, or fails it if ORRERY_REQUIRE_DISPLAY is 1.
func lacking(t *testing.T, err error) {
	t.Helper()
	if os.Getenv("ORRERY_REQUIRE_DISPLAY") == "1" {
		t.Fatal(err)
	}
	t.Skip(err)
}

// ranOnOwnDisplay runs the test again under xvfb-run, if it can. On a shared display,
// a new window would take the focus from the window tests of other packages.
func ranOnOwnDisplay(t *testing.T) bool {
	const marker = "ARENA_OWN_DISPLAY"
	if _, err := exec.LookPath("xvfb-run"); err != nil || os.Getenv("DISPLAY") == "" || os.Getenv(marker) != "" {
		return false
	}
	t.Setenv(marker, "1")
	out, err := exec.Command("xvfb-run", "-a", os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$").CombinedOutput()
	require.NoError(t, err, "%s", out)
	if strings.Contains(string(out), "--- SKIP") {
		t.Skipf("%s", out)
	}
	return true
}

func TestRealKeyPressesMoveThePlayerAndRewind(t *testing.T) {
	if runtime.GOOS == "darwin" {
		lacking(t, errors.New("macOS opens windows only on the main thread, where tests do not run"))
	}
	if _, err := exec.LookPath("xdotool"); err != nil {
		lacking(t, err)
	}
	if ranOnOwnDisplay(t) {
		return
	}
	title := fmt.Sprint("arena-keyboard-test-", os.Getpid())
	window, err := g3n.Open(g3n.WithTitle(title), g3n.WithSize(320, 180), g3n.WithFS(assets.Files))
	if errors.Is(err, g3n.ErrUnavailable) {
		lacking(t, err)
	}
	require.NoError(t, err)
	w := world.New(world.WithRenderer(window))
	defer func() { assert.NoError(t, w.Close()) }()
	require.NoError(t, errors.Join(w.Use(rewinder.Plugin()), scenes.Start(w)))
	players := w.Track(game.With(game.Player{}))

	// The keys are addressed to this window, so no other can get them.
	xdotool := func(command, key string) {
		out, err := exec.Command("xdotool", "search", "--name", "^"+title+"$", command, "--window", "%1", key).CombinedOutput()
		require.NoError(t, err, "xdotool: %s", out)
	}
	holdUntil := func(key string, done func() bool) {
		for deadline := time.Now().Add(time.Minute); !done(); {
			require.True(t, time.Now().Before(deadline), "%s had no effect", key)
			xdotool("keydown", key)
			for range 5 {
				require.NoError(t, w.Update(1.0/60))
			}
			xdotool("keyup", key)
		}
	}

	holdUntil("Return", func() bool { return w.Scene() == scenes.Play })
	holdUntil("d", func() bool { return game.Position(players.First()).X() > 1 })
	holdUntil("Up", func() bool { return game.Position(players.First()).Z() < -1 })

	latest := w.Frame()
	holdUntil("z", func() bool { return w.Frame() < latest && game.Position(players.First()).Z() > -1 })
	holdUntil("Up", func() bool { return w.Frame() > latest })
}
