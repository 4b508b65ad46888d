package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/gamelog"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rewinder"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func newRewindable(t *testing.T, plugins ...world.Plugin) piloted {
	p := newPiloted(t, t.TempDir(), 1)
	require.NoError(t, p.Use(append(plugins, rewinder.Plugin())...))
	return p
}

// hold plays frames with these keys alone.
func (p piloted) hold(frames int, keys ...renderer.Key) {
	for range frames {
		p.Mock.Send(runner.Hold(p.Input(), keys...)...)
		p.Step(1)
	}
}

// rewind holds Z for so many frames, with these keys too in the last, and lets go. It
// returns what the screen said last.
func (p piloted) rewind(frames int, keys ...renderer.Key) (screen string) {
	p.hold(1, renderer.KeyZ)
	p.Step(frames - 2)
	p.Tap(keys...)
	screen = p.screen()
	p.Release(renderer.KeyZ)
	p.Step(1)
	return screen
}

func (p piloted) screen() string { return strings.Join(arenatest.Texts(p.World), "\n") }

func (p piloted) checksum(opts ...rewind.Option) uint64 {
	sum, err := rewind.Checksum(p.World.World, opts...)
	require.NoError(p.t, err)
	return sum
}

func (p piloted) die() {
	radar, err := world.Service[*game.Radar](p.World.World)
	require.NoError(p.t, err)
	for radar.Player().Alive() && !p.t.Failed() { // a dash, or a moment of grace, wards a blow off
		game.Hit.Emit(p.Events(), game.Blow{Target: radar.Player().ID(), Amount: 1e6})
		p.hold(1)
	}
}

func TestZRunsTimeBackwardAndLettingGoResumes(t *testing.T) {
	straight, p := newRewindable(t), newRewindable(t)
	straight.playTo(500)
	p.playTo(400)
	require.Contains(t, p.screen(), "Hold Z to rewind")

	assert.Contains(t, p.rewind(61), "REWIND 2.0 s")
	assert.InDelta(t, 400-120, p.Frame(), 2)
	p.playTo(500)

	assert.Equal(t, straight.checksum(), p.checksum())
	assert.Equal(t, straight.shown(), p.shown())
}

func TestZShowsEachFrameAsItWasThroughEveryScene(t *testing.T) {
	p := newRewindable(t)
	// A restore tells the renderer at once, so the picture is taken inside the frame.
	var picture []string
	sign := regexp.MustCompile(`^\{(«« REWIND|16384) `)
	require.NoError(t, p.AddSystem(system.Func("photographer", func(s *system.Setup) error {
		s.On(world.Render, func(float64) { picture = slices.DeleteFunc(p.shown(), sign.MatchString) })
		return nil
	}, world.Priority(2000), world.Unpausable())))
	was := map[uint64][]string{}
	play := func(frames int, keys ...renderer.Key) {
		for range frames {
			scene := p.Scene()
			if p.hold(1, keys...); p.Scene() == scene { // a new scene is first drawn a frame later
				was[p.Frame()] = picture
			}
		}
	}
	play(5)
	play(2, renderer.KeyEnter)
	game.SpawnEnemy(p.World.World, game.Dart, mgl64.Vec3{3, 0, 0})
	game.SpawnPickup(p.World.World, game.Firepower, mgl64.Vec3{1, 0, 1})
	play(30, renderer.KeyD, renderer.KeySpace)
	play(14, renderer.KeyEscape)
	play(16, renderer.KeyR)
	p.die()
	for p.Scene() == scenes.Play && !t.Failed() {
		play(1)
	}
	play(14)
	play(6, renderer.KeyQ)

	var seen []string
	for p.hold(1, renderer.KeyZ); p.Frame() > 1 && !t.Failed(); {
		frame := p.Frame()
		scene := p.Scene()
		p.Step(1) // draws that frame, and then goes further back
		require.Less(t, p.Frame(), frame)
		if want, ok := was[frame]; ok {
			require.Equal(t, want, picture, "frame %d", frame)
			seen = append(seen, scene)
		}
	}

	assert.Equal(t, []string{scenes.Title, scenes.GameOver, scenes.Play, scenes.Pause, scenes.Play, scenes.Title}, slices.Compact(seen))
}

func TestALoadWhileZIsHeldDoesNotCountAsRewinding(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arena.log")
	p := newRewindable(t, gamelog.Plugin(path))
	p.playTo(60)
	p.hold(1, renderer.KeyF5)
	p.playTo(300)

	p.hold(1, renderer.KeyZ)
	p.Step(29)
	p.Tap(renderer.KeyF9)
	p.Step(3)

	assert.Contains(t, p.screen(), "REWIND 1.0 s, and no further")
	require.NoError(t, p.Close())
	log, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, []string{"rewound 1.0 s"}, regexp.MustCompile(`rewound .*`).FindAllString(string(log), -1))
}

func TestZLeadsOutOfADefeatAndTheLogSaysSo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arena.log")
	p := newRewindable(t, gamelog.Plugin(path))
	p.playTo(200)
	p.die()
	p.hold(200)
	require.Contains(t, p.screen(), "GAME OVER")

	p.rewind(60)

	assert.Equal(t, []string{scenes.Play}, p.SceneStack())
	assert.NotContains(t, p.screen(), "GAME OVER")
	assert.Contains(t, strings.Join(summary(p.World.World), "\n"), "player: health 100.0")
	require.NoError(t, p.Close())
	log, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)player died.*\nentered game over\nrewound 3\.\d s\nleft play\n$`, string(log))
}

func TestAQuicksaveHoldsTheRewoundMomentAndZStopsAtALoad(t *testing.T) {
	p := newRewindable(t)
	p.playTo(300)
	p.rewind(30, renderer.KeyF5)
	saved := p.Frame()
	require.Contains(t, p.screen(), "Saved")
	p.playTo(400)

	p.hold(1, renderer.KeyF9)
	loaded := p.Frame()
	p.hold(20)

	assert.Contains(t, p.rewind(40), "no further")
	assert.InDelta(t, saved, loaded, 2)
	assert.InDelta(t, loaded, p.Frame(), 1)
}

func TestARecordingWithARewindReplays(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arena.replay")
	example := arena()
	autopilot := example.Autopilot
	example.Autopilot = func(w *world.World) runner.Pilot {
		pilot, played := autopilot(w), 0
		return func() []renderer.Event {
			if played++; played > 300 && played < 350 {
				return runner.Hold(w.Input(), renderer.KeyZ)
			}
			return pilot()
		}
	}

	var output strings.Builder
	code := runner.Run(t.Context(), example, []string{"-renderer", "mock", "-frames", "450", "-seed", "5", "-record", path}, &output, &output)

	require.Zero(t, code, output.String())
	assert.Regexp(t, `^arena: 30\d frames`, output.String())
	assert.Equal(t, output.String(), replayed(t, path))
}

// playFor returns the checksum after so many frames, of which nearly all are a fight.
// With rollbacks, each frame is first played with wrong keys. Then it is put right, in a
// rollback of one to eight frames.
func playFor(t *testing.T, frames uint64, rollbacks bool) uint64 {
	p := newPiloted(t, t.TempDir(), 1)
	var history *rewind.History
	if rollbacks {
		var err error
		history, err = rewind.NewHistory(p.World.World, 16<<20)
		require.NoError(t, err)
	}
	var fought, repeated uint64
	p.WatchFrames(func(float64, []renderer.Event) {
		if p.Repeating() {
			repeated++
		}
	})

	for frame := uint64(1); frame <= frames; frame++ {
		keys := p.pilot.Keys()
		if p.Scene() != scenes.Play {
			keys = []renderer.Key{renderer.KeyEnter} // no waiting in a menu
		}
		if !rollbacks {
			p.hold(1, keys...)
		} else {
			right := runner.Hold(p.Input(), keys...)
			require.NoError(t, p.Simulate(p.FixedStep(), runner.Hold(p.Input(), renderer.KeyA, renderer.KeySpace)...))
			require.NoError(t, history.Rollback(frame-(frame-1)%8, func(f uint64, input []renderer.Event) []renderer.Event {
				if f == frame {
					return right
				}
				return input
			}))
		}
		if p.Scene() == scenes.Play {
			fought++
		}
	}

	require.Equal(t, frames, p.Frame())
	require.Greater(t, fought, frames*99/100)
	require.Equal(t, rollbacks, repeated > 4*frames)
	require.Positive(t, game.ResultOf(p.World.World).Record.Best)
	return p.checksum()
}

// compareProcesses runs the calling test twice more, each time as a process of its own.
func compareProcesses(t *testing.T, frames uint64) {
	const role = "ARENA_RUN"
	if way := os.Getenv(role); way != "" {
		fmt.Printf("checksum %016x\n", playFor(t, frames, way == "rollbacks"))
		return
	}
	checksum := func(way string) string {
		command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		command.Env = append(os.Environ(), role+"="+way)
		out, err := command.CombinedOutput()
		require.NoError(t, err, "%s", out)
		sum := regexp.MustCompile(`checksum \w{16}`).Find(out)
		require.NotEmpty(t, sum, "%s", out)
		t.Logf("%d frames, %s: %s", frames, way, sum)
		return string(sum)
	}

	assert.Equal(t, checksum("straight"), checksum("rollbacks"))
}

func TestARollbackInEachFrameEndsAsAStraightRunInAnotherProcess(t *testing.T) {
	compareProcesses(t, 600)
}

func TestSoakTenThousandRollbacksEndAsAStraightRunInAnotherProcess(t *testing.T) {
	if os.Getenv("ORRERY_SOAK") == "" {
		t.Skip("slow; make soak runs it")
	}
	compareProcesses(t, 10_000)
}

func TestNoSceneHasHiddenState(t *testing.T) {
	p := newRewindable(t)
	worldtest.CheckRewind(t, p.World.World)

	p.hold(3)
	p.hold(1, renderer.KeyEnter)
	game.SpawnEnemy(p.World.World, game.Dart, mgl64.Vec3{3, 0, 0})
	game.SpawnEnemy(p.World.World, game.Gunner, mgl64.Vec3{-8, 0, 0})
	game.SpawnPickup(p.World.World, game.Firepower, mgl64.Vec3{1, 0, 1})
	p.playTo(40)
	score := game.ResultOf(p.World.World).Score
	require.Positive(t, score.Kills)
	require.Positive(t, score.Pickups)
	for _, key := range []renderer.Key{renderer.KeySpace, renderer.KeyF5, renderer.KeyEscape, renderer.KeyEscape, renderer.KeyF9, renderer.KeyF3} {
		p.hold(1, key)
		p.hold(3)
	}
	p.rewind(5)
	p.die()
	p.hold(80)
	require.Equal(t, scenes.GameOver, p.Scene())
	p.hold(3, renderer.KeyEnter)
	require.Equal(t, scenes.Play, p.Scene())
}

func TestARewindDoesNotEndAtSlidersThatShowOldVolumes(t *testing.T) {
	p := newRewindable(t)
	p.playTo(120)
	p.hold(2, renderer.KeyEscape)
	uitest.Click(t, p.World, "Settings")
	p.Step(60)
	uitest.Slide(t, p.World, "Music", 0.5)

	p.rewind(3)
	p.Step(1)

	require.Equal(t, scenes.Pause, p.Scene())
	uitest.Click(t, p.World, "Settings")
	p.Step(1)
	assert.Contains(t, p.screen(), "50%")
}
