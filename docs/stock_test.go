package docs_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// g3nnode is left out, since it needs cgo.
func TestEveryStockComponentIsListed(t *testing.T) {
	page, err := os.ReadFile("stock-components.md")
	require.NoError(t, err)
	w := worldtest.Config{Plugins: []world.Plugin{
		render.Plugin(), input.Plugin(), particles.Plugin(), tween.Plugin(), ui.Plugin(),
		audio.Plugin(), physics2d.Plugin(), physics3d.Plugin(),
	}}.New(t)

	registered := w.Store().Registered()
	require.NotEmpty(t, registered)
	for _, component := range registered {
		name := w.Store().NameOf(component)
		assert.True(t, strings.Contains(string(page), "`"+name+"`"), "the page lacks %s", name)
	}
}
