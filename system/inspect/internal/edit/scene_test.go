package edit_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

type (
	Brain struct {
		Wits  int
		Think func()
	}
	Plans []func()
)

func registered(t *testing.T) game {
	t.Helper()
	g := start(t)
	require.NoError(t, errors.Join(
		entity.Register(g.Store(), "Health", Health{}), entity.Register(g.Store(), "Homing", Homing{}), entity.Register(g.Store(), "Likes", Likes{}),
		entity.Register(g.Store(), "Brain", Brain{}), entity.Register(g.Store(), "Plans", Plans{}),
	))
	return g
}

// copied loads what g gives into a new world.
func copied(t *testing.T, g game, query string) (loaded game, leftOut []string) {
	t.Helper()
	file := inspecttest.Get[struct {
		Text     string
		Entities int
		LeftOut  []string
	}](g.Client, "/api/scene"+query)
	loaded = registered(t)
	_, err := scenefile.Load(loaded.World.World, strings.NewReader(file.Text), scenefile.Strict())
	require.NoError(t, err, file.Text)
	assert.Equal(t, file.Entities, loaded.EntityCount())
	return loaded, file.LeftOut
}

func TestACopyLoadsAndSaysWhatItLeftOut(t *testing.T) {
	g := registered(t)
	fleet := g.named("Fleet")
	ship := g.named("Ship", entity.ChildOf(fleet), Health{Max: 1}, Homing{fleet.ID()}, Stop{}, Brain{3, func() {}}, Plans{func() {}})
	gun := g.Spawn(entity.ChildOf(ship), Health{Max: 2}, Homing{ship.ID()}, Stop{})
	entity.Relate(gun, fleet, Likes{1})
	entity.Relate(gun, ship, Likes{2})
	entity.Relate(fleet, ship, Likes{3})
	g.set("Ship", "Health.Current", "9")

	whole, leftOut := copied(t, g, "")
	assert.Equal(t, g.describe(), whole.describe())
	assert.Len(t, leftOut, 3)

	part, leftOut := copied(t, g, "?entity=Ship")
	assert.Equal(t, []string{"1Shiptrue [] &{9 1} children 2 homing ", "2true [] &{0 2} children homing 1likes 1&{2}"}, part.describe())
	assert.Equal(t, 3, entity.Get[Brain](part.Find("Ship")).Wits)
	require.Len(t, leftOut, 4)
	for i, want := range []string{"edit_test.Stop, 2 times: it is not registered", "a part of Brain.think: ", "references to Fleet: ", "Plans: "} {
		assert.True(t, strings.HasPrefix(leftOut[i], want), leftOut[i])
	}
}
