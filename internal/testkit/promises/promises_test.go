package promises

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
)

// playMany plays random programs of the operations, and returns how often each case was seen.
func playMany(t *testing.T, oneIn int, ops []operation) map[string]int {
	t.Helper()
	seen := map[string]int{}
	seeded.CheckFewer(t, oneIn, func(t *rapid.T) {
		tape := rapid.SliceOfN(rapid.Uint32(), 1500, 3000).Draw(t, "tape")
		first := play(tape, ops)
		if first.failure != "" {
			t.Fatalf("%s\nafter:\n%s", first.failure, strings.Join(first.trace[max(0, len(first.trace)-40):], "\n"))
		}
		if !slices.Equal(first.trace, play(tape, ops).trace) {
			t.Fatalf("promise 7: the same program gave another trace")
		}
		for what, n := range first.seen {
			seen[what] += n
		}
	})
	if t.Failed() {
		t.FailNow()
	}
	return seen
}

func TestRandomProgramsKeepTheSevenPromises(t *testing.T) {
	seen := playMany(t, 1, operations())
	// The programs must really reach the hard cases.
	for _, op := range operations() {
		for _, where := range []string{"hook", "listener", "loop", "turn"} {
			if !op.atRest {
				assert.Positive(t, seen[op.name+" in "+where], "%s never ran in a %s", op.name, where)
			}
		}
	}
	for _, what := range []string{
		"unheard join", "rejoin in a loop", "kept value", "persisted", "bulk destroy unheard", "destroy in comparison",
		"changed value", "rejoin between looks", "own write", "nested changes", "leaver", "waiting leaver", "forgotten leaver",
		"pair begun again", "pair replaced", "dependent died", "dependent persisted", "ended pair listed", "pair ended in a loop",
		"news of pair added", "news of pair removed", "news of parent", "news of name", "news of active",
		"cloned child", "cloned inner pair", "cloned inner link", "EachOf promises.Bulky",
	} {
		assert.Positive(t, seen[what], what)
	}
}

// choose reads the tape. A finished tape gives 0, which always means "nothing".
func (m *model) choose(n int) int {
	if len(m.tape) == 0 || m.failure != "" {
		return 0
	}
	v := uint64(m.tape[0]) + uint64(len(m.tape))<<32 // rapid favours small numbers, so stir them
	m.tape = m.tape[1:]
	v = (v ^ v>>30) * 0xbf58476d1ce4e5b9
	v = (v ^ v>>27) * 0x94d049bb133111eb
	return int((v ^ v>>31) % uint64(n))
}

func (m *model) chance(oneIn int) bool { return m.choose(oneIn) == oneIn-1 }

func pick[T any](m *model, list []T) (v T) {
	if len(list) > 0 {
		v = list[m.choose(len(list))]
	}
	return v
}

func (m *model) log(format string, args ...any) {
	if m.failure == "" {
		m.trace = append(m.trace, strings.Repeat("  ", m.depth)+fmt.Sprintf(format, args...))
	}
}

// expect keeps the first failure. It cannot stop the test, since the world would
// recover that like any other panic.
func (m *model) expect(ok bool, rule string, about ...any) {
	if !ok && m.failure == "" {
		m.failure = fmt.Sprint(rule, ": ", about)
	}
}
