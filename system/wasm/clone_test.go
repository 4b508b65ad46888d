package wasm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
)

func TestABatchMovesACloneApartFromItsOriginal(t *testing.T) {
	w, modules := start(t)
	moving, run := movers(t, w, load(t, modules, buffer, move), 0)
	e := w.Spawn(Position{}, Velocity{1})
	require.NoError(t, run(moving, 1))

	twin := e.Clone(Velocity{5})
	require.NoError(t, run(moving, 1))

	assert.Equal(t, []Position{{2}, {6}}, []Position{*entity.Get[Position](e), *entity.Get[Position](twin)})
}
