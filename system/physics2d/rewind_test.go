package physics2d_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func (l *lab) take(t *testing.T) *rewind.Snapshot {
	s, err := rewind.Take(l.World.World, nil)
	require.NoError(t, err)
	return s
}

func (l *lab) restore(t *testing.T, s *rewind.Snapshot) {
	l.log = nil
	require.NoError(t, rewind.Restore(l.World.World, s))
	require.Empty(t, l.log, "a restore emits nothing")
}

func (l *lab) checksum(t *testing.T) uint64 {
	sum, err := rewind.Checksum(l.World.World)
	require.NoError(t, err)
	return sum
}

// outcome is what a frame left.
type outcome struct {
	log      []string
	found    string
	checksum uint64
}

func (l *lab) play(t *testing.T) outcome {
	l.log = nil
	l.Step(1)
	return outcome{l.log, l.look(vec{0, 3}), l.checksum(t)}
}

func TestWithExactRewindARollbackInEveryFrameChangesNothing(t *testing.T) {
	const back = 3
	for seed := range *seeds {
		straight, rolled := newFair(t, seed, exact).fairground(), newFair(t, seed, exact).fairground()
		history, err := rewind.NewHistory(rolled.World.World, 64<<20)
		require.NoError(t, err)
		var logs [][]string
		for frame := uint64(1); frame <= 150; frame++ {
			want := straight.play(t)
			require.Equal(t, want, rolled.play(t), "seed %d, frame %d", seed, frame)
			if logs = append(logs, want.log); frame > back {
				rolled.log = nil
				require.NoError(t, history.Rollback(frame-back+1, nil))
				require.Empty(t, rewind.Diff(straight.take(t), rolled.take(t)), "seed %d, frame %d", seed, frame)
				require.Equal(t, fmt.Sprint(slices.Concat(logs[frame-back:]...)), fmt.Sprint(rolled.log))
			}
		}
	}
}

func TestWithExactRewindPlayGoesOnBitForBitAfterAnyRestore(t *testing.T) {
	const frames = 150
	for seed := range *seeds {
		l, random := newFair(t, seed, exact).fairground(), rand.New(rand.NewPCG(seed, 0))
		var before []*rewind.Snapshot
		var want []outcome
		for range frames {
			before, want = append(before, l.take(t)), append(want, l.play(t))
		}
		for range 30 {
			// Another future, which gives the IDs to other bodies.
			l.at(0, 3, body{Mass: 9}, wedge)
			l.SetGravity(vec{3, 0})
			l.Step(random.IntN(3))
			l.look(vec{})

			from := 1 + random.IntN(frames-5)
			l.restore(t, before[from])
			require.Equal(t, want[from-1].checksum, l.checksum(t))
			if random.IntN(2) == 0 {
				require.Equal(t, want[from-1].found, l.look(vec{0, 3}))
			}
			for frame := from; frame < from+5; frame++ {
				require.Equal(t, want[frame], l.play(t), "seed %d, frame %d, from %d", seed, frame, from)
			}
		}
	}
}

func TestQueriesAreRightAtOnceAfterARestore(t *testing.T) {
	for _, opts := range [][]physics2d.Option{nil, {exact}} {
		l := newLab(t, opts...)
		wall, doomed, flying := l.at(5, 0, box), l.at(10, 0, box), l.at(15, 0, body{Velocity: vec{0, 60}}, ball)
		l.look(vec{})
		then := l.take(t)
		pose(wall).Position[1] = 20
		doomed.Destroy()
		l.at(2, 0, box)
		l.Step(10)

		l.restore(t, then)

		hit, _ := l.Raycast(vec{}, vec{20, 0}, filter{})
		assert.Equal(t, wall, hit.Entity)
		assert.ElementsMatch(t, []any{wall, doomed, flying}, l.InBox(vec{-99, -1}, vec{99, 1}, filter{}))
		assert.Empty(t, l.InBox(vec{-99, 1}, vec{99, 99}, filter{}))
	}
}

// follow notes in open what the log begins, and requires that to pair with what it ends.
func follow(t *testing.T, open map[string]bool, log []string) {
	for _, line := range log {
		switch what, sides, _ := strings.Cut(line, " "); what {
		case "touch", "enter":
			require.False(t, open[what+sides], "%s twice", line)
			open[what+sides] = true
		case "part", "leave":
			key := map[string]string{"part": "touch", "leave": "enter"}[what] + sides
			require.True(t, open[key], "%s, which never began", line)
			delete(open, key)
		}
	}
}

func TestWithoutExactRewindARestoreLeavesASoundSimulation(t *testing.T) {
	l, untouched, open := newFair(t, 1).fairground(), newFair(t, 1).fairground(), map[string]bool{}
	for range 60 {
		follow(t, open, l.play(t).log)
		l.take(t)
		untouched.play(t)
	}
	require.Equal(t, untouched.state(), l.state(), "a snapshot changes nothing")
	then, state, everything := l.take(t), l.state(), l.InBox(vec{-99, -99}, vec{99, 99}, filter{Sensors: true})
	l.Step(40)

	l.restore(t, then)

	assert.Equal(t, state, l.state())
	assert.Equal(t, everything, l.InBox(vec{-99, -99}, vec{99, 99}, filter{Sensors: true}))
	l.Step(40)
	require.NoError(t, l.Close())
	follow(t, open, l.log)
	assert.Empty(t, open)
}

func TestWithoutExactRewindAStackBearsARestoreInEveryFrame(t *testing.T) {
	l := newLab(t)
	top := l.stack(5)[4]
	l.Step(120)
	l.log = nil
	for range 300 {
		require.NoError(t, rewind.Ahead(l.World.World, func() error { return errors.Join(l.Simulate(dt), l.Simulate(dt)) }))
		l.Step(1)
	}
	near(t, vec{0, 4.5}, place(top), 0.05)
	assert.Empty(t, l.log)
}

func TestWithoutExactRewindABodyInFlightKeepsNothingOfALaterCrash(t *testing.T) {
	l := newLab(t)
	l.floor()
	falling := l.at(0, 2, body{Velocity: vec{0, -20}}, box)
	then := l.take(t)
	l.Step(1)
	want := place(falling)
	for len(l.log) == 0 {
		l.Step(1)
	}

	l.restore(t, then)
	l.Step(1)

	assert.Equal(t, want, place(falling))
}

func TestASnapshotOfAPileAllocatesNothing(t *testing.T) {
	l := newLab(t, exact)
	l.pile(40)
	l.Step(90)
	s := l.take(t)
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		_, _ = rewind.Take(l.World.World, s)
		_ = rewind.Restore(l.World.World, s)
		_, _ = rewind.Checksum(l.World.World)
	}))
}
