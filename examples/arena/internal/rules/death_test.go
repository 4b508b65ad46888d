package rules_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTheLastOfTheHealthIsOneDeath(t *testing.T) {
	w := arenatest.New(t, &rules.Death{})
	deaths := worldtest.Collect(w, game.Died)
	at := mgl64.Vec3{3, 0, 4}
	drone := game.SpawnEnemy(w.World, game.Drone, at)
	want := game.Death{Victim: drone.ID(), At: at, Enemy: *entity.Get[game.Enemy](drone)}
	blow := game.Blow{Target: drone.ID()}

	game.Damaged.Emit(w.Events(), blow)
	assert.Empty(t, *deaths)

	entity.Get[game.Health](drone).Current = 0
	game.Damaged.Emit(w.Events(), blow)
	game.Damaged.Emit(w.Events(), blow)
	assert.Equal(t, []game.Death{want}, *deaths)
	assert.Zero(t, w.EntityCount(), "its parts go with it")
}

func TestThePlayersDeathSaysSo(t *testing.T) {
	w := arenatest.New(t, &rules.Death{})
	deaths := worldtest.Collect(w, game.Died)
	player := w.Spawn(transform.Transform{}, game.Player{}, game.Health{})

	game.Damaged.Emit(w.Events(), game.Blow{Target: player.ID()})

	assert.Equal(t, []game.Death{{Victim: player.ID(), Player: true}}, *deaths)
}
