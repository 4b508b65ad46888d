package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rewinder"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/system/ui/uitest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// The files testdata/v1.* were written by the first release, and the summaries here are what it printed.

func summaryOf(p piloted) string { return strings.Join(summary(p.World.World), "\n") }

// loadOld puts an old save in the slot, and presses F9 at the title screen.
func loadOld(t *testing.T, name string) piloted {
	packed, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	var file bytes.Buffer
	_, err = file.ReadFrom(unpacker)
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "quick.save"), file.Bytes(), 0o600))

	p := newPiloted(t, dir, 9)
	require.NoError(t, p.Use(rewinder.Plugin()))
	warnings := worldtest.Collect(p.World, world.ErrorReported)
	p.step(renderer.KeyF9)
	assert.Empty(t, *warnings)
	return p
}

func TestASaveOfTheFirstReleasePlaysOnAsItDidThere(t *testing.T) {
	p := loadOld(t, "v1.fight.save.gz")
	assert.Equal(t, "scene: play\ngame: 1, wave 2\nscore: 380, best 380\nkills: 13, pickups 10\nplayer: health 100.0, at -0.564, 3.149", summaryOf(p))

	p.playTo(1500)

	assert.Equal(t, "scene: play\ngame: 1, wave 4\nscore: 1765, best 1765\nkills: 64, pickups 32\nplayer: health 93.8, at 7.360, -7.085", summaryOf(p))
}

func TestASaveOfTheFirstReleaseGetsTodaysHUDEffectsAndMusic(t *testing.T) {
	p := loadOld(t, "v1.fight.save.gz")
	meshes := len(arenatest.All[render.Mesh](p.World))

	p.step()

	assert.ElementsMatch(t, []string{"Loaded", "WAVE 2", "380", "BEST 380", "GUNS 2", "ARMOUR 4", "HULL", "DASH", "Hold Z to rewind"}, arenatest.Texts(p.World))
	assert.Less(t, len(arenatest.All[render.Mesh](p.World)), meshes-400, "the pool of sparks and the rings have gone")
	assert.Len(t, arenatest.All[game.HealthBar](p.World), len(arenatest.All[game.Health](p.World)))
	assert.True(t, slices.ContainsFunc(arenatest.All[tween.Tween](p.World), func(played tween.Tween) bool { return played.Spin.Len() > 0 }))
	for _, mesh := range arenatest.All[render.Mesh](p.World) {
		if mesh.Material.Color == game.Pink && !mesh.Material.Unlit {
			assert.Equal(t, game.Neon(game.Pink), mesh.Material, "no hull stays white from a hit")
		}
	}
	p.playTo(700)
	assert.Positive(t, arenatest.All[particles.Emitter](p.World)[0].Flow.Born)
	assert.True(t, slices.ContainsFunc(arenatest.Mixer(t, p.World).Voices(), func(v audio.Voice) bool { return v.Sound == "music.wav" }))
}

func TestASaveOfTheFirstReleaseThatWasMadeInAPauseGetsTodaysMenu(t *testing.T) {
	p := loadOld(t, "v1.paused.save.gz")
	was := summaryOf(p)
	assert.Equal(t, "scene: pause\ngame: 1, wave 2\nscore: 380, best 380\nkills: 13, pickups 10\nplayer: health 100.0, at -0.686, 3.167", was)
	p.Step(2)
	assert.Equal(t, 1, strings.Count(p.screen(), "PAUSED"))

	uitest.Click(t, p.World, "Resume")

	assert.Equal(t, strings.Replace(was, "pause", "play", 1), summaryOf(p))
	assert.Contains(t, arenatest.Texts(p.World), "WAVE 2")
}

// It has frames of uneven length, a pause, a restart and a return to the title screen.
func TestARecordingOfTheFirstReleaseReplaysToTheSameGame(t *testing.T) {
	assert.Contains(t, replayed(t, "testdata/v1.game.replay"),
		"scene: play\ngame: 3, wave 3\nscore: 1450, best 1450\nkills: 49, pickups 30\nplayer: health 94.4, at -10.137, 4.042\n")
}
