package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world/save"
)

var freeze = flag.Bool("freeze", false, "create the kept save if it is missing; it is never replaced")

// keptSave was written by the second release, and is never written again.
const keptSave = "testdata/v2.ferry.save.gz"

// withSlots returns a game at its title screen, and the path of its one slot.
func withSlots(t *testing.T) (p piloted, slot string) {
	dir := t.TempDir()
	slots, err := save.OpenSlots(dir)
	require.NoError(t, err)
	return newPiloted(t, slots), filepath.Join(dir, "quick.save")
}

func (p piloted) ridesWithTheKey() bool {
	hero := p.Find("Hero")
	return entity.Get[game.Hero](hero).HasKey && entity.Get[physics3d.Character](hero).Ground == p.Find("Ferry").ID()
}

// makeKeptSave presses F5 on the way back over the lake.
func makeKeptSave(t *testing.T) {
	p, slot := withSlots(t)
	for !p.ridesWithTheKey() {
		require.Less(t, p.Frame(), uint64(2400))
		p.play(1)
	}
	p.play(90)
	p.Tap(renderer.KeyF5)
	file, err := os.ReadFile(slot)
	require.NoError(t, err)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(file)
	require.NoError(t, errors.Join(err, packer.Close()))
	require.NoError(t, os.WriteFile(keptSave, packed.Bytes(), 0o644))
}

func TestASaveOfTheSecondReleaseIsContinuedAndWon(t *testing.T) {
	if _, err := os.Stat(keptSave); *freeze && errors.Is(err, fs.ErrNotExist) {
		makeKeptSave(t)
	}
	packed, err := os.ReadFile(keptSave)
	require.NoError(t, err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	file, err := io.ReadAll(unpacker)
	require.NoError(t, err)
	p, slot := withSlots(t)
	require.NoError(t, os.WriteFile(slot, file, 0o600))
	require.NoError(t, p.SwitchScene(game.Title)) // which now finds the slot
	p.Step(1)

	uitest.Click(t, p.World, "Continue")

	assert.Equal(t, []string{"scene: play", "hero: at [-16.61 3.81 2.13], key true, falls 0"}, summary(p.World.World))
	assert.True(t, p.ridesWithTheKey())
	assert.InDeltaSlice(t, []float64{-7.99, 3.25, 1.82}, entity.Get[game.Hero](p.Find("Hero")).Home[:], 0.01, "the fire at the pier")
	var guards []string
	for e, g := range entity.Each[game.Guard](p.Track(entity.Query{Required: entity.Types(game.Guard{})})) {
		guards = append(guards, fmt.Sprintf("post %v, reach %v, to %v of %d, saw %.1f", g.Post, g.Reach, g.Route[g.Next], len(g.Route), g.LastSeen))
		assert.Equal(t, e, p.Entity(g.Eyes).Parent())
	}
	assert.ElementsMatch(t, []string{
		"post [4 2 10], reach 9, to [0 2 18] of 4, saw [-16.5 3.8 2.0]",
		"post [5 2 3], reach 11, to [13.5 2 7] of 2, saw [-18.7 4.4 2.0]",
		"post [5 2 3], reach 11, to [8 2 -4] of 2, saw [0.0 0.0 0.0]",
	}, guards)

	for frames := 0; p.Scene() != game.Won; frames++ {
		require.Less(t, frames, 1500)
		p.play(1)
	}
	assert.Zero(t, entity.Get[game.Hero](p.Find("Hero")).Falls)
}
