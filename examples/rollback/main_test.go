package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/examples/internal/runnertest"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var poor = Network{Delay: 100 * time.Millisecond, Jitter: 50 * time.Millisecond, Loss: 0.1}

// unseen plays a match with no tables and no HUD.
func unseen(t *testing.T, network Network, frames int) *Match {
	match := &Match{Network: network}
	worldtest.New(t, match).Step(frames)
	return match
}

// shown starts the whole example.
func shown(t *testing.T) (*worldtest.World, *Match) {
	w, match := worldtest.New(t), &Match{Network: poor}
	require.NoError(t, setUp(w.World, match))
	return w, match
}

func screen(w *worldtest.World) (all string) {
	for _, text := range w.Mock.Texts() {
		all += text.Spec.Text + "\n"
	}
	return all
}

func goals(game *world.World, side int) int { return entity.Get[Mallet](game.Find(names[side])).Goals }

// requireTruth compares each peer with a world that had the real inputs at once, and never went back.
func requireTruth(t *testing.T, match *Match) {
	t.Helper()
	for _, peer := range match.peers {
		require.False(t, peer.Desynced, verdict(peer))
		w := world.New(world.WithSeed(match.seed))
		require.NoError(t, w.AddSystem(&Hockey{}))
		for frame := uint64(1); frame <= peer.Compared; frame++ {
			held := append(match.peers[blue].mine[frame].keys(blue), match.peers[orange].mine[frame].keys(orange)...)
			require.NoError(t, w.Simulate(frameSeconds, runner.Hold(w.Input(), held...)...))
		}
		want, err := rewind.Checksum(w)
		require.NoError(t, err)
		require.Equal(t, want, peer.Checksum)
		require.NoError(t, w.Close())
	}
}

func TestBothMachinesAgreeAfterTenMinutes(t *testing.T) {
	const tenMinutes = 10 * 60 * 60

	match := unseen(t, poor, tenMinutes+mostGuesses)

	requireTruth(t, match)
	for side, peer := range match.peers {
		assert.GreaterOrEqual(t, peer.Compared, uint64(tenMinutes))
		assert.Greater(t, peer.Rollbacks, uint64(1000))
		assert.Greater(t, goals(peer.World, side), 10)
	}
}

func TestTheyAgreeOnAnyNetwork(t *testing.T) {
	for name, network := range map[string]Network{
		"perfect":      {},
		"slow":         {Delay: time.Second},
		"out of order": {Jitter: 2 * time.Second},
		"lossy":        {Delay: 30 * time.Millisecond, Loss: 0.95},
	} {
		t.Run(name, func(t *testing.T) {
			match := unseen(t, network, 1200)

			requireTruth(t, match)
			assert.Greater(t, match.peers[blue].Compared, uint64(400))
		})
	}
}

func TestAFasterMachineWaitsForTheSlowerAndTheyAgree(t *testing.T) {
	match := unseen(t, Network{Delay: time.Second}, 0)
	fast, slow := match.peers[blue], match.peers[orange]
	var lead uint64
	for tick := range 3000 {
		now := float64(tick) * frameSeconds
		for side, peer := range match.peers {
			if peer == slow && (tick < 200 || tick%5 != 0) {
				continue
			}
			packet, err := peer.Tick(bot(peer.World, side), match.links[1-side].Receive(now))
			require.NoError(t, err)
			match.links[side].Send(now, packet)
		}
		lead = max(lead, fast.World.Frame()-min(slow.World.Frame(), fast.World.Frame()))
	}

	requireTruth(t, match)
	assert.EqualValues(t, mostGuesses, lead)
	assert.Greater(t, min(fast.Compared, slow.Compared), uint64(400))
	oldest, newest := fast.history.Frames()
	assert.Greater(t, newest-oldest, uint64(2*mostGuesses))
}

func TestAMachineThatHearsNothingWaits(t *testing.T) {
	peer := unseen(t, Network{Loss: 1}, 200).peers[blue]

	assert.EqualValues(t, mostGuesses, peer.World.Frame())
	assert.Contains(t, effort(peer), "waiting")
	assert.Equal(t, "no frame confirmed yet", verdict(peer))
}

func TestBothMachinesNoticeADesync(t *testing.T) {
	w, _ := shown(t)
	w.Step(120)
	require.Equal(t, 2, strings.Count(screen(w), "both agree"))

	w.Tap(renderer.KeyX)
	w.Step(30)

	assert.Equal(t, 2, strings.Count(screen(w), "DESYNC"))
	assert.NotContains(t, screen(w), "both agree")
}

func TestAKeyActsAtOnceAtHomeAndByARollbackAbroad(t *testing.T) {
	w, match := shown(t)
	match.players[orange].human = true
	home, abroad := disc(match.peers[blue].World, "blue"), disc(match.peers[orange].World, "blue")

	w.Press(renderer.KeyD)
	w.Step(5)
	assert.Positive(t, home.At.X())
	assert.Zero(t, abroad.At.X())

	w.Step(10)
	assert.Equal(t, *home, *abroad)
	assert.EqualValues(t, 1, match.peers[orange].Rollbacks)
	assert.Zero(t, match.peers[blue].Rollbacks, "its guess was right")
}

func TestAPuckScoresInTheGoalAndBouncesBesideIt(t *testing.T) {
	for x, want := range map[float64]int{1: 1, 2: 0} {
		w := worldtest.New(t, &Hockey{})
		puck := disc(w.World, "puck")
		*puck = Disc{At: mgl64.Vec2{x, -4}, Velocity: mgl64.Vec2{0, -6}}

		w.Step(20)

		assert.Equal(t, want, goals(w.World, blue))
		assert.Zero(t, goals(w.World, orange))
		assert.Greater(t, puck.At.Y(), -halfLength)
	}
}

func TestALinkDelaysReordersAndLoses(t *testing.T) {
	link := Link{Network: poor, random: rand.New(rand.NewPCG(1, 2))}
	var order []uint64
	for ms := range uint64(1200) {
		if ms < 1000 {
			link.Send(float64(ms)/1000, Packet{First: ms})
		}
		for _, packet := range link.Receive(float64(ms) / 1000) {
			require.InDelta(t, 125, ms-packet.First, 26)
			order = append(order, packet.First)
		}
	}

	assert.InDelta(t, 900, len(order), 30)
	assert.False(t, slices.IsSorted(order))
}

func run(t *testing.T, args string) (code int, output string) {
	var out strings.Builder
	code = runner.Run(t.Context(), rollback(&Match{}), strings.Fields("-renderer mock -frames 300 "+args), &out, &out)
	return code, out.String()
}

func TestASeedGivesTheSameMatchEveryTime(t *testing.T) {
	code, first := run(t, "-seed 1")
	_, second := run(t, "-seed 1")
	_, other := run(t, "-seed 2")

	require.Zero(t, code, first)
	assert.Regexp(t, `blue: .* both agree on frame 2\d\d`, first)
	assert.Equal(t, first, second)
	assert.NotEqual(t, first, strings.Replace(other, "seed 2", "seed 1", 1))
}

func TestAnImpossibleNetworkIsAWrongCommandLine(t *testing.T) {
	for _, args := range []string{"-delay -1s", "-jitter 2h", "-loss 10", "-loss NaN"} {
		code, output := run(t, args)

		assert.Equal(t, 2, code)
		assert.Contains(t, output, strings.Fields(args)[0]+" is ")
	}
}

func TestTheGameHasNoHiddenState(t *testing.T) {
	w := worldtest.New(t, &Hockey{})
	worldtest.CheckRewind(t, w.World)

	for goals(w.World, blue)+goals(w.World, orange) == 0 && !t.Failed() {
		require.Less(t, w.Frame(), uint64(3600))
		held := append(bot(w.World, blue).keys(blue), renderer.KeyArrowLeft)
		w.Mock.Send(runner.Hold(w.Input(), held...)...)
		w.Step(1)
	}
}

func TestTheWindowHasNoHiddenState(t *testing.T) {
	runnertest.CheckRewind(t, func() runner.Example { return rollback(&Match{}) }, "-frames", "60")
}
