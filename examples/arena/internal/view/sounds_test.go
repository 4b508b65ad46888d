package view_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// heard plays a frame after do, and returns the one sound of it.
func heard(t *testing.T, do func(w *worldtest.World, player, brute entity.Entity)) audio.Voice {
	w := arenatest.New(t, &view.Sounds{})
	view.SpawnCamera(w.World)
	do(w, game.SpawnPlayer(w.World), game.SpawnEnemy(w.World, game.Brute, mgl64.Vec3{-12, 0, 0}))
	w.Step(1)
	voices := arenatest.Mixer(t, w).Voices()
	require.Len(t, voices, 1)

	w.Step(120)
	assert.Empty(t, arenatest.All[audio.Source](w), "a sound leaves nothing behind")
	return voices[0]
}

func TestEachEventOfAFightHasItsSound(t *testing.T) {
	for sound, do := range map[string]func(w *worldtest.World, player, brute entity.Entity){
		"shot.wav":  func(w *worldtest.World, player, _ entity.Entity) { game.Fired.Emit(w.Events(), player.ID()) },
		"dash.wav":  func(w *worldtest.World, player, _ entity.Entity) { game.Dashed.Emit(w.Events(), player.ID()) },
		"wave.wav":  func(w *worldtest.World, _, _ entity.Entity) { game.WaveStarted.Emit(w.Events(), 2) },
		"blast.wav": func(w *worldtest.World, _, _ entity.Entity) { game.Died.Emit(w.Events(), game.Death{Player: true}) },
		"gem.wav": func(w *worldtest.World, _, _ entity.Entity) {
			game.Collected.Emit(w.Events(), game.Collection{Kind: game.Gem})
		},
		"upgrade.wav": func(w *worldtest.World, _, _ entity.Entity) {
			game.Collected.Emit(w.Events(), game.Collection{Kind: game.Repair})
		},
		"hurt.wav": func(w *worldtest.World, player, brute entity.Entity) {
			game.Damaged.Emit(w.Events(), game.Blow{Target: player.ID()})
			game.Damaged.Emit(w.Events(), game.Blow{Target: brute.ID()})
		},
	} {
		assert.Equal(t, sound, heard(t, do).Sound)
	}
}

func TestAnEnemysShotIsDeeperAndComesFromItsSide(t *testing.T) {
	shot := heard(t, func(w *worldtest.World, _, brute entity.Entity) { game.Fired.Emit(w.Events(), brute.ID()) })

	assert.Less(t, shot.Pitch, 1.0)
	assert.Greater(t, shot.Left, 1.5*shot.Right)
}

func TestABiggerEnemyDiesWithADeeperBlast(t *testing.T) {
	pitch := func(points int) float64 {
		return heard(t, func(w *worldtest.World, _, _ entity.Entity) {
			game.Died.Emit(w.Events(), game.Death{Enemy: game.Enemy{Points: points}})
		}).Pitch
	}

	assert.Less(t, pitch(50), pitch(10))
}
