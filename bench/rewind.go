package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
)

var rewindSizes = []int{1000, 20_000}

func rewindCases() (list []Case) {
	for _, c := range []Case{
		{Name: "`Take` and `Restore`", Target: 5, Contenders: []Contender{
			{"Orrery", takeAndRestore}, {"copying the components there and back", copyThereAndBack},
		}},
		{Name: "`Take` and `Restore`, in place of a save", Target: 0.02, Contenders: []Contender{
			{"Orrery", takeAndRestore}, {"`save.Write` and `save.Read`", writeAndRead},
		}},
		{Name: "a restore and eight game frames with a `Take` each", Target: 1.5, Contenders: []Contender{
			{"Orrery", eightFramesTaken}, {"the frames alone", eightFrames},
		}},
		{Name: "`History.Rollback` of eight game frames", Contenders: []Contender{
			{"Orrery", eightFramesRolledBack}, {"the frames alone", eightFrames},
		}},
		{Name: "`Checksum`", Target: 3, Contenders: []Contender{{"Orrery", checksumming}, {"`Take`", taking}}},
	} {
		for _, n := range rewindSizes {
			list = append(list, Case{Name: fmt.Sprintf("Rewind, %d entities: %s", n, c.Name), Target: c.Target, Size: n, Contenders: c.Contenders})
		}
	}
	return list
}

// herd is a world of entities with a Position and a Velocity, and a system with hooks.
type herd struct {
	*world.World
	set  *entity.Set
	ids  []entity.ID
	rand *rand.Rand
}

func newHerd(n int) *herd {
	w, s := trackedWorld(Position{}, Velocity{})
	must(entity.Register(w.Store(), "Position", Position{}))
	must(entity.Register(w.Store(), "Velocity", Velocity{}))
	h := &herd{World: w, set: s.Entities(), rand: newRand()}
	for i := range n {
		h.ids = append(h.ids, w.Spawn(Position{X: float64(i)}, Velocity{X: 1}).ID())
	}
	return h
}

// churn destroys a random hundredth of the first entities, and spawns as many others.
func (h *herd) churn() {
	for i := range len(h.ids) / 100 {
		k := i + h.rand.IntN(len(h.ids)-i)
		h.ids[i], h.ids[k] = h.ids[k], h.ids[i]
		h.Entity(h.ids[i]).Destroy()
	}
	for range len(h.ids) / 100 {
		h.Spawn(Position{X: -1}, Velocity{})
	}
}

// undoing times going back and then keeping the world again. The churn before that is not timed.
func (h *herd) undoing(keep, back func()) Trial {
	keep()
	return Trial{Before: h.churn, Run: func() { back(); keep() }, Result: func() float64 { return sumX(h.set) }}
}

func take(w *world.World, into *rewind.Snapshot) {
	_, err := rewind.Take(w, into)
	must(err)
}

func takeAndRestore(n int) Trial {
	h, s := newHerd(n), new(rewind.Snapshot)
	return h.undoing(func() { take(h.World, s) }, func() { must(rewind.Restore(h.World, s)) })
}

func writeAndRead(n int) Trial {
	h, file := newHerd(n), new(bytes.Buffer)
	return h.undoing(func() { must(save.Write(h.World, file)) }, func() { must(save.Read(h.World, file)); file.Reset() })
}

func copyThereAndBack(n int) Trial {
	positions, velocities := make([]Position, n), make([]Velocity, n)
	for i := range n {
		positions[i].X, velocities[i].X = float64(i), 1
	}
	keptPositions, keptVelocities := slices.Clone(positions), slices.Clone(velocities)
	return Trial{
		Run: func() {
			copy(positions, keptPositions)
			copy(velocities, keptVelocities)
			copy(keptPositions, positions)
			copy(keptVelocities, velocities)
		},
		Result: func() (sum float64) {
			for _, p := range positions {
				sum += p.X
			}
			return sum
		},
	}
}

func checksum(w *world.World) float64 {
	sum, err := rewind.Checksum(w)
	must(err)
	return float64(sum >> 11) // what a float64 holds
}

func checksumming(n int) Trial {
	h, sum := newHerd(n), 0.0
	return Trial{Run: func() { sum = checksum(h.World) }, Result: func() float64 { return sum }}
}

func taking(n int) Trial {
	h, s := newHerd(n), new(rewind.Snapshot)
	return Trial{Run: func() { take(h.World, s) }, Result: func() float64 {
		h.churn()
		must(rewind.Restore(h.World, s))
		return checksum(h.World)
	}}
}

// replayed is the game of frameCases. Every contender plays the same eight frames of it again and again.
type replayed struct {
	*game
	start rewind.Snapshot
	// resetChurn takes the harness's own list and dice back, which are no part of the world. It is not timed.
	resetChurn func()
}

const replayedFrames = 8

func newReplayed(n int) *replayed {
	r := &replayed{game: newGame(n, false)}
	for range 100 { // until the pools have stopped growing, and the status is scattered
		r.frame()
	}
	list, dice := slices.Clone(r.churn.list), new(rand.PCG)
	r.churn.rand = rand.New(dice)
	r.resetChurn = func() { copy(r.churn.list, list); dice.Seed(3, 4) }
	take(r.World, &r.start)
	return r
}

func (r *replayed) restore() { must(rewind.Restore(r.World, &r.start)) }

func (r *replayed) play() {
	for range replayedFrames {
		r.frame()
	}
}

func (r *replayed) trial(before, run func()) Trial {
	return Trial{Before: before, Run: run, Result: func() float64 { return checksum(r.World) }}
}

func eightFrames(n int) Trial {
	r := newReplayed(n)
	return r.trial(func() { r.resetChurn(); r.restore() }, r.play)
}

func eightFramesTaken(n int) Trial {
	r, snapshots := newReplayed(n), new([replayedFrames]rewind.Snapshot)
	return r.trial(r.resetChurn, func() {
		r.restore()
		for i := range snapshots {
			must(r.Simulate(frameTime))
			take(r.World, &snapshots[i])
		}
	})
}

func eightFramesRolledBack(n int) Trial {
	r := newReplayed(n)
	history, err := rewind.NewHistory(r.World, 1<<30)
	must(err)
	first := r.Frame() + 1
	r.resetChurn()
	r.play()
	return r.trial(r.resetChurn, func() {
		must(history.Rollback(first, nil))
		history.Frames() // has it keep the last frame now, and not in the next run
	})
}

// historyMemory returns the live heap of one snapshot of n entities, and of a history of so many frames.
// In each the next hundredth of the entities moves.
func historyMemory(n, frames int) (snapshot, history float64) {
	h, warm, s := newHerd(n), new(rewind.Snapshot), new(rewind.Snapshot)
	must(h.Update(frameTime))
	take(h.World, warm) // what a world makes once is no part of a snapshot
	snapshot = growth(func() { take(h.World, s) })
	history = growth(func() {
		kept, err := rewind.NewHistory(h.World, 1<<30)
		must(err)
		for frame := range frames - 1 {
			for _, id := range h.ids[frame%100*n/100:][:n/100] {
				entity.Get[Position](h.Entity(id)).X++
			}
			must(h.Update(frameTime))
		}
		if oldest, newest := kept.Frames(); newest-oldest+1 != uint64(frames) {
			panic(fmt.Sprintf("the history has the frames %d to %d, and not %d of them", oldest, newest, frames))
		}
	})
	runtime.KeepAlive([]any{h, warm, s})
	return snapshot, history
}

func printHistoryMemory(out io.Writer) {
	const frames, target, kb = 600, 30, 1 << 10
	_, _ = fmt.Fprintf(out, "\n| Live heap of %d frames of history, in which 1%% of the entities change | KiB | One snapshot | Ratio | Target |\n|---|--:|--:|--:|---|\n", frames)
	for _, n := range rewindSizes {
		snapshot, history := historyMemory(n, frames)
		pair := []float64{history, snapshot}
		_, _ = fmt.Fprintf(out, "| Rewind, %d entities | %.0f | %.0f | %s | %s |\n", n, history/kb, snapshot/kb, ratio(pair), judge(pair, target))
	}
}
