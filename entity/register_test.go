package entity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

func TestANameAndATypeGoTogether(t *testing.T) {
	s := world.New().Store()
	require.NoError(t, entity.Register(s, "Health", Health{}, entity.FormerName("Life")))
	require.NoError(t, entity.Register(s, "Position", Position{}))
	keep := func(h Health) (Health, error) { return h, nil }

	for want, err := range map[string]error{
		`the name "Life" belongs to entity_test.Health`:       entity.Register(s, "Life", Velocity{}),
		`it has the name "Health"`:                            entity.Register(s, "Hull", Health{}),
		"a name is empty":                                     entity.Register(s, "", Velocity{}),
		`the name "Position" belongs to entity_test.Position`: entity.Register(s, "Health", Health{}, entity.FormerName("Position")),
		"its Migrate is for entity_test.Health":               entity.Register(s, "Velocity", Velocity{}, entity.Migrate(1, keep)),
		"a Migrate from version 0; versions count from 1":     entity.Register(s, "Health", Health{}, entity.Migrate(0, keep)),
		"its Shorthand is for entity_test.Health":             entity.Register(s, "Velocity", Velocity{}, entity.Shorthand(func(Health) ([]any, error) { return nil, nil })),
	} {
		assert.ErrorContains(t, err, want)
	}

	assert.Error(t, entity.Register(s, "Life", Velocity{}), "a failed call leaves the earlier registration")
	require.NoError(t, entity.Register(s, "Health", Health{Points: 1}))
	assert.NoError(t, entity.Register(s, "Life", Velocity{}), "registering again replaces the options")
}
