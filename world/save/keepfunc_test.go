package save_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestKeepFuncSavesOnlyWhatIsNeededAndSetsAtEveryLoad(t *testing.T) {
	w, score := worldtest.New(t), 0
	require.NoError(t, save.KeepFunc(w.World, "score", func() (int, bool) { return score, score != 0 }, func(n int) { score = n }))
	var without, with bytes.Buffer
	require.NoError(t, save.Write(w.World, &without))
	score = 7
	require.NoError(t, save.Write(w.World, &with))

	require.NoError(t, save.Read(w.World, bytes.NewReader(without.Bytes())))
	assert.Zero(t, score)
	require.NoError(t, save.Read(w.World, &with))
	assert.Equal(t, 7, score)
	assert.NoError(t, save.Read(worldtest.New(t).World, &without), "nobody need keep what was left out")
	assert.ErrorContains(t, save.KeepFunc[int](w.World, "none", nil, nil), "nil")
}
