package render_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAFileMayLeaveThePluginOutOfEveryName(t *testing.T) {
	w := worldtest.Config{Plugins: []world.Plugin{render.Plugin()}}.New(t)
	for _, component := range w.Store().Registered() {
		if bare, ours := strings.CutPrefix(w.Store().NameOf(component), "render."); ours {
			file := `{"entities": {"` + bare + `": {"components": {"` + bare + `": {}}}}}`
			loaded, err := scenefile.Load(w.World, strings.NewReader(file), scenefile.Strict())
			require.NoError(t, err)
			assert.Equal(t, []entity.Type{component}, loaded.Entities[0].Types())
		}
	}
}
