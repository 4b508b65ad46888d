package entity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAWatcherOfParentsHearsOfEachChangeUntilItsOwnerEnds(t *testing.T) {
	var heard []entity.Entity
	watcher := system.Func("watcher", func(s *system.Setup) error {
		s.World().Store().WatchParents(func(e entity.Entity) { heard = append(heard, e) })
		return nil
	})
	w := worldtest.New(t, watcher)
	ship := w.Spawn()
	gun := w.Spawn(entity.ChildOf(ship))

	require.NoError(t, gun.SetParent(ship))
	require.Error(t, ship.SetParent(gun))
	require.NoError(t, gun.SetParent(entity.Entity{}))
	w.RemoveSystem(watcher)
	require.NoError(t, gun.SetParent(ship))

	assert.Equal(t, []entity.Entity{gun, gun}, heard)
}
