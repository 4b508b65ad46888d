package promises

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

const gameFrames = 30

// course is a straight run of a game, by frame. Frame 0 is the start.
type course struct {
	seed   uint64
	dts    []float64
	inputs [][]renderer.Event
	traces [][]string
	sums   []uint64
	states []*rewind.Snapshot
}

func randomInput(random *rand.Rand) (events []renderer.Event) {
	for range random.IntN(3) {
		kind := []renderer.EventKind{renderer.KeyDown, renderer.KeyUp}[random.IntN(2)]
		events = append(events, renderer.Event{Kind: kind, Key: keys[random.IntN(len(keys))]})
	}
	return events
}

func playStraight(seed uint64, seen map[string]int) (*course, error) {
	c, g, random := &course{seed: seed}, newGame(seed, seen), rand.New(rand.NewPCG(seed, 1))
	for frame := range gameFrames + 1 {
		dt, input := []float64{1.0 / 144, 1.0 / 60, 1.0 / 25}[random.IntN(3)], randomInput(random)
		if g.trace = nil; frame > 0 {
			g.must(g.w.Simulate(dt, input...))
		}
		sum, err := rewind.Checksum(g.w)
		state, takeErr := rewind.Take(g.w, nil)
		g.must(errors.Join(err, takeErr))
		c.dts, c.inputs = append(c.dts, dt), append(c.inputs, input)
		c.traces, c.sums, c.states = append(c.traces, g.trace), append(c.sums, sum), append(c.states, state)
	}
	g.must(g.w.Close())
	return c, g.err
}

// traveller plays a course with rewinds. After each move it is on the course again.
type traveller struct {
	*game
	course    *course
	random    *rand.Rand
	history   *rewind.History
	snapshots []*rewind.Snapshot
	moves     []string
}

type move struct {
	name   string
	weight int
	run    func(*traveller)
}

func moves() []move {
	return []move{
		{"play", 14, (*traveller).playOn},
		{"take", 3, (*traveller).take},
		{"take from a system", 1, (*traveller).takeInTurn},
		{"restore", 2, (*traveller).restore},
		{"restore from a system", 1, (*traveller).restoreInTurn},
		{"detour", 1, (*traveller).detour},
		{"look ahead", 1, (*traveller).lookAhead},
		{"seek", 1, (*traveller).seek},
		{"mispredict", 2, (*traveller).mispredict},
	}
}

func TestRandomGamesGoTheSameWithRandomRewinds(t *testing.T) {
	seen := map[string]int{}
	seeded.CheckFewer(t, 4, func(t *rapid.T) {
		c, err := playStraight(rapid.Uint64().Draw(t, "seed"), seen)
		if err != nil {
			t.Fatalf("the straight run: %v", err)
		}
		if v := travel(c, seen); v.err != nil {
			t.Fatalf("%v\nafter:\n%s", v.err, strings.Join(v.moves, "\n"))
		}
	})
	for _, what := range []string{"fuse", "post", "forward", "backward", "across scenes", "across systems", "sought", "rolled back"} {
		assert.True(t, t.Failed() || seen[what] > 0, what)
	}
}

func TestRandomGamesHaveNoHiddenState(t *testing.T) {
	for seed := range uint64(4) {
		checked, plain := newGame(seed, map[string]int{}), newGame(seed, map[string]int{})
		worldtest.CheckRewind(t, checked.w)
		var sums [2]uint64
		for i, g := range []*game{checked, plain} {
			for range gameFrames {
				g.must(g.w.Update(1.0 / 50))
			}
			sum, err := rewind.Checksum(g.w)
			sums[i] = sum
			assert.NoError(t, errors.Join(err, g.w.Close(), g.err), "seed %d", seed)
		}
		assert.Equal(t, sums[0], sums[1], "the check changed the game of seed %d", seed)
	}
}

func travel(c *course, seen map[string]int) *traveller {
	v := &traveller{game: newGame(c.seed, seen), course: c, random: rand.New(rand.NewPCG(c.seed, 2))}
	var weighted []move
	for _, m := range moves() {
		weighted = append(weighted, slices.Repeat([]move{m}, m.weight)...)
	}
	v.beginHistory()
	for n := 0; v.w.Frame() < gameFrames && v.err == nil; n++ {
		m := weighted[0]
		if n < 2*gameFrames {
			m = weighted[v.random.IntN(len(weighted))]
		}
		v.moves = append(v.moves, fmt.Sprintf("%s in frame %d", m.name, v.w.Frame()))
		m.run(v)
		v.checkState()
	}
	v.must(v.w.Close())
	return v
}

// beginHistory starts anew, now and then with a budget that soon runs out.
func (v *traveller) beginHistory() {
	if v.history != nil {
		v.history.Close()
	}
	var err error
	v.history, err = rewind.NewHistory(v.w, []int{1 << 19, 1 << 26}[v.random.IntN(2)])
	v.must(err)
}

func (v *traveller) checkState() {
	frame := v.w.Frame()
	sum, err := rewind.Checksum(v.w)
	if v.must(err); sum != v.course.sums[frame] {
		now, _ := rewind.Take(v.w, nil)
		diffs := rewind.Diff(v.course.states[frame], now)
		v.expect(false, "the checksum is not that of the straight run", frame, diffs[:min(5, len(diffs))])
	}
	for _, name := range v.w.SystemNames() {
		if p, ok := v.w.System(name).(*player); ok {
			p.checkSet()
		}
	}
}

func (v *traveller) checkTrace(frame uint64) {
	want := v.course.traces[frame]
	for i := range max(len(want), len(v.trace)) {
		if i >= len(want) || i >= len(v.trace) || want[i] != v.trace[i] {
			v.expect(false, "the trace is not that of the straight run", frame, want[i:min(i+1, len(want))], v.trace[i:min(i+1, len(v.trace))])
			return
		}
	}
}

func (v *traveller) playOn() {
	frame := v.w.Frame() + 1
	v.trace = nil
	v.must(v.w.Simulate(v.course.dts[frame], v.course.inputs[frame]...))
	v.checkTrace(frame)
}

// room returns the snapshot to take next, which may be one in use.
func (v *traveller) room() *rewind.Snapshot {
	if len(v.snapshots) < 4 {
		v.snapshots = append(v.snapshots, new(rewind.Snapshot))
		return v.snapshots[len(v.snapshots)-1]
	}
	return v.snapshots[v.random.IntN(4)]
}

func (v *traveller) take() {
	_, err := rewind.Take(v.w, v.room())
	v.must(err)
}

func (v *traveller) takeInTurn() {
	v.inTurn = v.take
	v.playOn()
}

// jump counts what goThere, which is to lead to the frame, has crossed.
func (v *traveller) jump(frame uint64, goThere func()) {
	from, scenes, systems := v.w.Frame(), v.w.SceneStack(), v.w.SystemNames()
	goThere()
	v.expect(v.w.Frame() == frame, "the frame after a rewind", v.w.Frame(), frame)
	for what, happened := range map[string]bool{
		"forward": frame > from, "backward": frame < from,
		"across scenes": !slices.Equal(scenes, v.w.SceneStack()), "across systems": !slices.Equal(systems, v.w.SystemNames()),
	} {
		if happened {
			v.seen[what]++
		}
	}
}

func (v *traveller) restore() {
	if len(v.snapshots) > 0 {
		s := v.snapshots[v.random.IntN(len(v.snapshots))]
		v.jump(s.Frame(), func() { v.must(rewind.Restore(v.w, s)) })
	}
}

func (v *traveller) restoreInTurn() {
	if len(v.snapshots) > 0 {
		s := v.snapshots[v.random.IntN(len(v.snapshots))]
		v.inTurn = func() { v.must(rewind.Restore(v.w, s)) }
		v.jump(s.Frame(), v.playOn)
	}
}

// stray plays a future that is not the course's, and gives out its IDs to others.
func (v *traveller) stray() error {
	for range 1 + v.random.IntN(4) {
		v.spawn()
		v.act(1)
		v.must(v.w.Simulate(1.0/30, randomInput(v.random)...))
	}
	return nil
}

func (v *traveller) detour() {
	here, err := rewind.Take(v.w, nil)
	v.must(errors.Join(err, v.stray()))
	v.jump(here.Frame(), func() { v.must(rewind.Restore(v.w, here)) })
	v.beginHistory() // the last one may hold what is off the course
}

func (v *traveller) lookAhead() { v.must(rewind.Ahead(v.w, v.stray)) }

func (v *traveller) seek() {
	oldest, newest := v.history.Frames()
	frame := oldest + v.random.Uint64N(newest-oldest+1)
	v.jump(frame, func() { v.must(v.history.Seek(frame)) })
	v.seen["sought"]++
}

// mispredict plays a few frames with the wrong input, and rolls back with the right one.
func (v *traveller) mispredict() {
	first := v.w.Frame() + 1
	last := min(first+v.random.Uint64N(4), gameFrames)
	here, err := rewind.Take(v.w, nil)
	v.must(err)
	for frame := first; frame <= last; frame++ {
		v.must(v.w.Simulate(v.course.dts[frame], randomInput(v.random)...))
	}
	if oldest, _ := v.history.Frames(); oldest >= first {
		v.expect(errors.Is(v.history.Rollback(first, nil), rewind.ErrNotKept), "a rollback past the oldest frame")
		v.must(rewind.Restore(v.w, here))
		v.beginHistory()
		return
	}
	v.must(v.history.Rollback(first, func(frame uint64, _ []renderer.Event) []renderer.Event {
		if frame > first {
			v.checkTrace(frame - 1)
		}
		v.trace = nil
		return v.course.inputs[frame]
	}))
	v.checkTrace(last)
	v.seen["rolled back"]++
}
