//go:build cgo

package frozen

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/g3nnode"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestV2SaveBringsBackATie(t *testing.T) {
	config := worldtest.Config{Plugins: []world.Plugin{g3nnode.Plugin()}}
	file := frozenFile(t, "v2.tie.save", func() []byte {
		w := config.New(t)
		require.NoError(t, w.Spawn(transform.At(1, 2, 3), g3nnode.Tie{Owned: true}).SetName("tied"))
		return written(t, w.World)
	})
	w := config.New(t)

	require.NoError(t, save.Read(w.World, bytes.NewReader(file)))
	w.Step(1)

	assert.Equal(t, &g3nnode.Tie{Owned: true}, entity.Get[g3nnode.Tie](w.Find("tied")))
	assertAllAreKept(t, w)
}
