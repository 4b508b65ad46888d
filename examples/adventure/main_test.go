package main

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/art"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/autopilot"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/game"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// piloted is an adventure that the autopilot plays.
type piloted struct {
	*worldtest.World
	pilot runner.Pilot
}

func newPiloted(t *testing.T, slots *save.Slots, plugins ...world.Plugin) piloted {
	w := worldtest.Config{
		Mock:    []mock.Option{mock.WithFS(art.Files)},
		Plugins: append(plugins, audio.Plugin(audio.WithDevice(nil))),
	}.New(t)
	require.NoError(t, game.Start(w.World, slots))
	return piloted{w, autopilot.New(w.World)}
}

func (p piloted) play(frames int) {
	for range frames {
		p.Mock.Send(p.pilot()...)
		p.Step(1)
	}
}

func TestTheAutopilotWinsWithoutAFall(t *testing.T) {
	var out strings.Builder

	code := runner.Run(t.Context(), adventure(), []string{"-renderer", "mock", "-frames", "2400"}, &out, &out)

	require.Zero(t, code, out.String())
	assert.Regexp(t, `^adventure: .*\n.*\nscene: won\nhero: .* key true, falls 0\n$`, out.String())
}

func TestARecordedGameReplaysToTheSameState(t *testing.T) {
	var out strings.Builder
	path := filepath.Join(t.TempDir(), "adventure.replay")
	require.Zero(t, runner.Run(t.Context(), adventure(), []string{"-renderer", "mock", "-frames", "300", "-record", path}, &out, &out))
	w := worldtest.Config{
		Mock: []mock.Option{mock.WithFS(art.Files)}, Plugins: []world.Plugin{audio.Plugin(audio.WithDevice(nil))}, Recording: path,
	}.New(t)
	require.NoError(t, game.Start(w.World, nil))

	w.Replay()

	assert.Contains(t, out.String(), strings.Join(summary(w.World), "\n"))
}

func TestAGameSavedOnTheFerryGoesOnExactlyAndHasNoHiddenState(t *testing.T) {
	p := newPiloted(t, nil)
	for entity.Get[physics3d.Character](p.Find("Hero")).Ground != p.Find("Ferry").ID() {
		require.Less(t, p.Frame(), uint64(1200))
		p.play(1)
	}
	p.play(90)
	var file bytes.Buffer
	require.NoError(t, save.Write(p.World.World, &file))
	p.play(240)
	want := summary(p.World.World)

	require.NoError(t, save.Read(p.World.World, &file))
	p.play(200)
	worldtest.CheckRewind(t, p.World.World)
	p.play(40)

	assert.Equal(t, want, summary(p.World.World))
	assert.Contains(t, want[1], "key true")
}
