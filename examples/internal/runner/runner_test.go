package runner_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type result struct {
	code           int
	stdout, stderr string
}

func run(ctx context.Context, example runner.Example, args ...string) result {
	var stdout, stderr strings.Builder
	code := runner.Run(ctx, example, append([]string{"-renderer", "mock"}, args...), &stdout, &stderr)
	return result{code, stdout.String(), stderr.String()}
}

// eachFrame returns an example that calls fn once a frame.
func eachFrame(fn func(w *world.World)) runner.Example {
	return runner.Example{Name: "demo", About: "A demo.", Setup: func(w *world.World) error {
		return w.AddSystem(system.Func("Demo", func(s *system.Setup) error {
			s.On(world.Update, func(float64) { fn(w) })
			return nil
		}))
	}}
}

func idle() runner.Example { return eachFrame(func(*world.World) {}) }

func TestFramesPlaysThatManySixtiethsAndPrintsASummary(t *testing.T) {
	example := eachFrame(func(w *world.World) { w.Spawn() })
	example.Summary = func(w *world.World) []string { return []string{fmt.Sprintf("seconds: %.3f", w.Elapsed())} }

	got := run(t.Context(), example, "-frames", "90", "-seed", "7")

	assert.Equal(t, result{stdout: "demo: 90 frames, seed 7\nentities: 90\nseconds: 1.500\n"}, got)
}

func TestHoldLetsGoOfAKeyThatAMenuHasTaken(t *testing.T) {
	w := world.New()
	w.InterceptInput(func(ev renderer.Event) bool { return ev.Kind == renderer.KeyDown })
	require.NoError(t, w.Simulate(0, runner.Hold(w.Input(), renderer.KeyEnter)...))

	assert.Empty(t, runner.Hold(w.Input(), renderer.KeyEnter))
	assert.Equal(t, []renderer.Event{{Kind: renderer.KeyUp, Key: renderer.KeyEnter}}, runner.Hold(w.Input()))
}

func TestTheSeedDecidesTheRandomNumbers(t *testing.T) {
	draw := func(args ...string) (n uint64) {
		run(t.Context(), eachFrame(func(w *world.World) { n = w.Rand().Uint64() }), append(args, "-frames", "1")...)
		return n
	}
	assert.Equal(t, draw(), draw("-seed", "1"))
	assert.NotEqual(t, draw(), draw("-seed", "2"))
}

func TestAWrongCommandLineExitsWith2AndNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	for want, args := range map[string][]string{
		`unknown -renderer "vulkan"`:     {"-renderer", "vulkan"},
		"-still needs -frames":           {"-still"},
		`"0" for flag -frames`:           {"-frames", "0"},
		`"-5" for flag -frames`:          {"-frames", "-5"},
		"want a whole number, 1 or more": {"-frames", "many"},
		`"x" for flag -seed`:             {"-seed", "x"},
		"not defined: -turbo":            {"-turbo"},
		`unexpected argument "extra"`:    {"extra"},
		"there is no folder":             {"-screenshot", filepath.Join(dir, "missing", "a.png")},
		"is a folder":                    {"-screenshot", dir},
	} {
		got := run(t.Context(), idle(), args...)

		assert.Equal(t, 2, got.code, args)
		assert.Contains(t, got.stderr, want)
		assert.Empty(t, got.stdout)
	}
}

func TestAnExampleHasFlagsAndArgumentsOfItsOwn(t *testing.T) {
	var n int
	var files []string
	example := idle()
	example.Args = []string{"FILE"}
	example.Flags = func(flags *flag.FlagSet) { flags.IntVar(&n, "n", 0, "how many") }
	example.Prepare = func(config *runner.Config) error {
		files = config.Args
		if n < 0 {
			return errors.New("-n is negative")
		}
		return nil
	}

	assert.Zero(t, run(t.Context(), example, "-n", "3", "ship.glb", "-frames", "1").code)
	assert.Equal(t, 3, n)
	assert.Equal(t, []string{"ship.glb"}, files)

	assert.Contains(t, run(t.Context(), example).stderr, "missing argument FILE")
	assert.Equal(t, 2, run(t.Context(), example, "-n", "-1", "ship.glb").code)

	help := run(t.Context(), example, "-h")
	assert.Zero(t, help.code)
	assert.Regexp(t, `(?s)Usage: demo \[flags\] FILE.*A demo\..*-frames N.*how many`, help.stdout)
}

func TestAReportedErrorFailsAFramesRunAtOnce(t *testing.T) {
	frames := 0
	got := run(t.Context(), eachFrame(func(*world.World) { frames++; panic("out of cheese") }), "-frames", "10")

	assert.Equal(t, 1, got.code)
	assert.Equal(t, 1, frames)
	assert.Equal(t, 1, strings.Count(got.stderr, "out of cheese"))
	assert.Contains(t, got.stderr, "runner_test.go", "the stack is shown")
	assert.Empty(t, got.stdout)
}

func TestAWarningIsShownAndFailsNothing(t *testing.T) {
	got := run(t.Context(), eachFrame(func(w *world.World) { w.Report(world.LevelWarning, "cheese", "running low") }), "-frames", "1")

	assert.Zero(t, got.code)
	assert.Contains(t, got.stderr, "running low")
}

func TestTroubleInSettingUpOrClosingFailsTheRun(t *testing.T) {
	report := func(w *world.World) { w.Report(world.LevelError, "cheese", "no cheese") }
	for name, setup := range map[string]func(w *world.World) error{
		"returned": func(*world.World) error { return errors.New("no cheese") },
		"reported": func(w *world.World) error { report(w); return nil },
		"closing": func(w *world.World) error {
			return w.Use(world.Plugin{Name: "cheese", Mount: func(*world.World) error { return nil }, Unmount: report})
		},
	} {
		got := run(t.Context(), runner.Example{Name: "demo", Setup: setup}, "-frames", "1")

		assert.Equal(t, 1, got.code, name)
		assert.Equal(t, 1, strings.Count(got.stderr, "no cheese"), name)
	}
}

func TestCtrlCClosesTheWorld(t *testing.T) {
	for code, args := range map[int][]string{0: nil, 130: {"-frames", "100"}} {
		ctx, interrupt := context.WithCancel(t.Context())
		var played *world.World

		got := run(ctx, eachFrame(func(w *world.World) { played = w; interrupt() }), args...)

		assert.Equal(t, code, got.code)
		assert.Empty(t, got.stdout)
		assert.ErrorIs(t, played.Update(0), world.ErrClosed)
	}
}

func TestScreenshotWritesAPNG(t *testing.T) {
	path := filepath.Join(t.TempDir(), "last.png")

	require.Zero(t, run(t.Context(), idle(), "-frames", "1", "-screenshot", path).code)

	data, err := os.ReadFile(path)
	require.NoError(t, err)
	size, err := png.DecodeConfig(strings.NewReader(string(data)))
	require.NoError(t, err)
	assert.Equal(t, [2]int{1280, 720}, [2]int{size.Width, size.Height})
}

// send gives the mock input, as a user would give it to a window.
func send(w *world.World, events ...renderer.Event) {
	w.Renderer().(interface{ Send(...renderer.Event) }).Send(events...)
}

func TestTheAutopilotPlaysInPlaceOfTheUser(t *testing.T) {
	var seen []string
	example := eachFrame(func(w *world.World) {
		in := w.Input()
		seen = append(seen, fmt.Sprint(in.JustPressed(renderer.KeyW), in.Held(renderer.KeyW), in.Held(renderer.KeyS)))
		send(w, renderer.Event{Kind: renderer.FocusLost}, renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyS})
	})
	example.Autopilot = func(w *world.World) runner.Pilot {
		return func() []renderer.Event {
			if len(seen) < 2 {
				return runner.Hold(w.Input(), renderer.KeyW)
			}
			return runner.Hold(w.Input())
		}
	}

	run(t.Context(), example, "-frames", "3")

	assert.Equal(t, []string{"true true false", "false true false", "false false false"}, seen)
}

func TestClosingTheWindowEndsAFramesRunEarly(t *testing.T) {
	got := run(t.Context(), eachFrame(func(w *world.World) { send(w, renderer.Event{Kind: renderer.CloseRequested}) }), "-frames", "100")

	assert.Zero(t, got.code)
	assert.Contains(t, got.stdout, "demo: 2 frames")
}
