package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/autopilot"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/quicksave"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// piloted is an arena that the autopilot plays.
type piloted struct {
	*worldtest.World
	t     *testing.T
	pilot *autopilot.Pilot
}

func newPiloted(t *testing.T, dir string, seed uint64) piloted {
	config := arenatest.Config(quicksave.Plugin(dir))
	config.Options = []world.Option{world.WithSeed(seed)}
	w := config.New(t)
	require.NoError(t, scenes.Start(w.World))
	return piloted{w, t, autopilot.New(w.World)}
}

// step plays a frame, with these keys held beside the pilot's.
func (p piloted) step(keys ...renderer.Key) {
	p.Mock.Send(runner.Hold(p.Input(), append(keys, p.pilot.Keys()...)...)...)
	p.Step(1)
}

func (p piloted) playTo(frame uint64) {
	for p.Frame() < frame && !p.t.Failed() {
		p.step()
	}
}

func (p piloted) saved() []byte {
	var file bytes.Buffer
	require.NoError(p.t, save.Write(p.World.World, &file))
	return file.Bytes()
}

// shown describes all that the renderer has, without the handles.
func (p piloted) shown() []string {
	all := []string{fmt.Sprint(p.Mock.Camera(), p.Mock.ClearColor(), p.Mock.Environment())}
	for _, mesh := range p.Mock.Meshes() {
		spec, err := json.Marshal(mesh.Spec) // which follows the material's pointers
		require.NoError(p.t, err)
		all = append(all, fmt.Sprint(string(spec), mesh.Transform))
	}
	for _, light := range p.Mock.Lights() {
		all = append(all, fmt.Sprint(light.Spec))
	}
	for _, text := range p.Mock.Texts() {
		all = append(all, fmt.Sprint(text.Spec))
	}
	for _, rect := range p.Mock.Rects() {
		all = append(all, fmt.Sprint(rect.Spec))
	}
	for _, quad := range p.Mock.Quads() {
		all = append(all, fmt.Sprint(quad))
	}
	slices.Sort(all)
	return all
}

func TestAGameSavedAtFrame600ReachesTheSameFrame1800AsTheUnbrokenOne(t *testing.T) {
	dir := t.TempDir()
	unbroken := newPiloted(t, t.TempDir(), 1)
	unbroken.playTo(1800)
	require.Greater(t, game.ResultOf(unbroken.World.World).Score.Kills, 50)

	saver := newPiloted(t, dir, 1)
	saver.playTo(599)
	saver.step(renderer.KeyF5)
	saver.playTo(900)
	for name, loader := range map[string]piloted{"a new world": newPiloted(t, dir, 99), "the world that saved": saver} {
		loader.step(renderer.KeyF9)
		require.EqualValues(t, 600, loader.Frame(), name)

		loader.playTo(1800)

		assert.True(t, bytes.Equal(unbroken.saved(), loader.saved()), "the saves differ in %s", name)
		assert.Equal(t, unbroken.shown(), loader.shown(), name)
	}
}

func TestEveryMomentOfAGameCanBeSaved(t *testing.T) {
	p := newPiloted(t, t.TempDir(), 1)
	p.playTo(300)
	for p.Scene() == scenes.Play { // standing still, to the bitter end
		require.Less(t, p.Frame(), uint64(60*120))
		p.Mock.Send(runner.Hold(p.Input())...)
		p.Step(50)
		p.saved()
	}
	loader := newPiloted(t, t.TempDir(), 2)
	p.Step(1)

	require.NoError(t, save.Read(loader.World.World, bytes.NewReader(p.saved())))

	p.Step(1)
	loader.Step(1)
	assert.Contains(t, arenatest.Texts(loader.World), "GAME OVER")
	assert.Equal(t, p.shown(), loader.shown())
}

func TestARunThatNobodySavesLeavesTheDiskAlone(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "saves")

	code, output := run(t, "-frames", "300", "-saves", dir)

	require.Zero(t, code, output)
	_, err := os.Stat(dir)
	assert.ErrorIs(t, err, os.ErrNotExist)
}
