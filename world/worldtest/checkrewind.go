package worldtest

import (
	"fmt"
	"testing"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

// CheckRewind checks a game for hidden state, which would break its rollbacks, saves and replays.
// From now on, after each frame of [world.World.Update], it goes back, plays the frame again, and
// compares. The first difference fails the test, with the frame, the entity, the component, the
// field, both values, and the system that wrote it. opts leave things out of the comparison.
//
//	w := worldtest.New(t, &Movement{})
//	worldtest.CheckRewind(t, w.World)
//	w.Step(600)
//
// w may be any world. [Collect], the error handler and the mock's record hear only of the first
// play. Systems, hooks and listeners run in both; [world.World.Repeating] tells them apart.
//
// A frame is not checked if it reports an error, closes the world, or delivers a post from another
// goroutine. Nor are the saves, loads and rewinds that it asks for, which happen once. The check ends
// with the test, and logs how many frames it checked. If that is none, or under half, the test fails.
//
// It goes back one frame only, so it misses hidden state that both plays set alike before they read it.
func CheckRewind(t testing.TB, w *world.World, opts ...rewind.Option) {
	t.Helper()
	c := &checker{t: t, w: w, opts: opts, shots: map[uint64]*rewind.Snapshot{}}
	examinable(w).Examine(c)
	t.Cleanup(c.conclude)
}

func examinable(w *world.World) bridge.Examinable { return bridge.RewinderOf(w).(bridge.Examinable) }

// checker traces both plays of every frame, since a difference may never show again.
type checker struct {
	t    testing.TB
	w    *world.World
	opts []rewind.Option
	over bool // it has failed the test, or that has ended

	played, checked int // frames

	before       rewind.Snapshot
	beforeSum    uint64
	restoredSum  uint64 // once it has gone back; hooks may have made that differ from beforeSum
	first, again trace
	now          *trace

	shots map[uint64]*rewind.Snapshot // of this frame, by checksum
	spare []*rewind.Snapshot

	maxCalls int
}

// Following a hook or a listener takes time in proportion to the world, and a snapshot memory too.
const (
	callsTimesEntities = 1 << 20 // in one play
	shotsTimesEntities = 1 << 15
	smallestWorld      = 256
)

func (c *checker) Begin() bool {
	if c.over {
		return false
	}
	c.played++
	for _, shot := range c.shots {
		c.spare = append(c.spare, shot)
	}
	clear(c.shots)
	c.first, c.again, c.now = trace{}, trace{}, &c.first
	c.maxCalls = callsTimesEntities / (smallestWorld + c.w.EntityCount())
	_, err := rewind.Take(c.w, &c.before)
	c.failIf(err)
	c.beforeSum = c.look(true)
	return !c.over
}

// look returns the world's checksum. If keep is set, c.shots has that state afterwards.
func (c *checker) look(keep bool) uint64 {
	sum, err := rewind.Checksum(c.w, c.opts...)
	if err == nil && keep && c.shots[sum] == nil {
		var reuse *rewind.Snapshot
		if n := len(c.spare); n > 0 {
			reuse, c.spare = c.spare[n-1], c.spare[:n-1]
		}
		c.shots[sum], err = rewind.Take(c.w, reuse)
	}
	c.failIf(err)
	return sum
}

func (c *checker) failIf(err error) {
	if err != nil {
		c.fail(fmt.Sprintf("frame %d cannot be checked for hidden state: %v", c.w.Frame(), err))
	}
}

func (c *checker) fail(message string) {
	if !c.over {
		c.over = true
		c.t.Errorf("worldtest: %s", message)
	}
}

func (c *checker) Turn(code bridge.Code) {
	if len(c.now.turns) > 0 {
		c.End()
	}
	c.now.beginTurn(code)
}

func (c *checker) End() { c.now.last().sum = c.look(true) }

func (c *checker) Call(code bridge.Code) {
	if c.now.calls >= c.maxCalls {
		c.now.passOver(code)
		return
	}
	c.now.calls++
	c.now.running = append(c.now.running, code)
	c.passTo(code)
}

func (c *checker) Return() {
	n := len(c.now.running) - 1
	followed := c.now.running[n] != bridge.Code{}
	if c.now.running = c.now.running[:n]; followed {
		c.passTo(c.now.running[n-1])
	}
}

func (c *checker) passTo(code bridge.Code) {
	keep := c.now.calls <= c.maxCalls/(callsTimesEntities/shotsTimesEntities)
	c.now.last().sum = c.look(keep)
	c.now.beginStretch(code)
}

func (c *checker) Judge(replay func(goBack func() error) error) {
	if c.over {
		return
	}
	defer keepMock(c.w.Renderer())()
	frame := c.w.Frame()
	c.checked++
	c.now = &c.again
	err := replay(c.goBack)
	switch {
	case len(c.again.turns) == 0:
		c.fail(fmt.Sprintf("frame %d cannot be undone: %v", frame, err))
	case err != nil:
		c.fail(fmt.Sprintf("frame %d failed only when it was played again:\n\t%v\n%s", frame, err, usualCauses))
	case c.first.last().sum != c.again.last().sum:
		c.fail(fmt.Sprintf("frame %d went differently when it was played again:\n%s", frame, c.explain()))
	}
}

func (c *checker) goBack() error {
	if err := rewind.Restore(c.w, &c.before); err != nil {
		return err
	}
	c.restoredSum = c.look(true)
	return nil
}

// conclude ends the check with its test, so that a pass never stands for frames that nobody compared.
func (c *checker) conclude() {
	c.t.Helper()
	switch {
	case c.over || c.t.Failed():
	case c.played == 0:
		c.fail("CheckRewind checked no frame. Call it once, before the game is played, and play with Step or Update: " +
			"a frame of Simulate, or one that a history holds still, is not checked")
	case 2*c.checked < c.played:
		c.fail(fmt.Sprintf("CheckRewind checked only %d of %d frames. It passes over one that reports an error, "+
			"closes the world, or delivers a post from another goroutine", c.checked, c.played))
	default:
		c.t.Logf("worldtest: CheckRewind checked %d of %d frames", c.checked, c.played)
	}
	c.over = true
}
