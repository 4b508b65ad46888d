// Package runnertest has the check that every example takes.
//
//	summary := runnertest.CheckRewind(t, swarm, "-frames", "120")
package runnertest

import (
	"strings"
	"testing"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// CheckRewind has the autopilot play on the mock under [worldtest.CheckRewind], and returns
// the summary. That must be the same as without the check, since state that only the
// summary shows is hidden state too.
func CheckRewind(t *testing.T, example func() runner.Example, args ...string) string {
	t.Helper()
	play := func(example runner.Example) string {
		var out strings.Builder
		if code := runner.Run(t.Context(), example, append([]string{"-renderer", "mock"}, args...), &out, &out); code != 0 {
			t.Fatalf("exit code %d: %s", code, &out)
		}
		return out.String()
	}
	checked := example()
	setUp := checked.Setup
	checked.Setup = func(w *world.World) error {
		worldtest.CheckRewind(t, w)
		return setUp(w)
	}

	got, want := play(checked), play(example())
	if got != want {
		t.Errorf("with each frame played twice, the summary is\n%s\nand without\n%s", got, want)
	}
	return got
}
