package stock_test

import (
	"context"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/stock"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

func TestEveryStockNameLeadsToThePluginOfItsType(t *testing.T) {
	w := world.New()
	require.NoError(t, w.Use(render.Plugin(), input.Plugin(), physics2d.Plugin()))

	for _, entry := range bridge.Of(w).Store().Components().Entries() {
		if plugin := stock.PluginOf(entry.Type); entry.Type.PkgPath() != reflect.TypeFor[world.World]().PkgPath() {
			require.NotEmpty(t, plugin, entry.Name)
			assert.Contains(t, stock.RemedyForName(entry.Name)+stock.PluginHint(entry.Name), "w.Use("+plugin+".Plugin())",
				"register it as %q", plugin+"."+entry.Name)
		}
	}
}

func TestAQualifiedNameLeadsToItsPluginWithNoList(t *testing.T) {
	const hint = "if weather is a plugin, mount it with w.Use(weather.Plugin())"
	_, err := scenefile.Load(world.New(), strings.NewReader(`{"entities": {"A": {"components": {"weather.Rain": {}}}}}`), scenefile.Strict())
	assert.ErrorContains(t, err, hint)

	type rain struct{}
	var file strings.Builder
	w := world.New()
	require.NoError(t, entity.Register(w.Store(), "weather.Rain", rain{}))
	w.Spawn(rain{})
	require.NoError(t, save.Write(w, &file))
	assert.ErrorContains(t, save.Read(world.New(), strings.NewReader(file.String())), hint)

	_, err = scenefile.Load(w, strings.NewReader(`{"entities": {"A": {"components": {"weather.Rian": {}}}}}`), scenefile.Strict())
	assert.NotContains(t, err.Error(), "plugin", "a slip of the pen")

	for _, name := range []string{"Rain", ".Rain", "Big Weather.Rain", "a/b.Rain"} {
		assert.Empty(t, stock.PluginHint(name), name)
	}
	assert.Empty(t, stock.PluginOf(reflect.TypeFor[rain]()))
}

func TestFilesAndSavesNameTheForgottenPlugin(t *testing.T) {
	const remedy = "w.Use(physics2d.Plugin())"
	w := world.New()
	_, err := scenefile.Load(w, strings.NewReader(`{"entities": {"A": {"components": {"Body2D": {}}}}}`), scenefile.Strict())
	assert.ErrorContains(t, err, remedy)

	w.Spawn(physics2d.Body{})
	assert.ErrorContains(t, scenefile.Write(w, io.Discard), remedy)
	assert.ErrorContains(t, save.Write(w, io.Discard), remedy)

	var file strings.Builder
	require.NoError(t, w.Use(physics2d.Plugin()))
	require.NoError(t, save.Write(w, &file))
	other := world.New()
	require.NoError(t, other.Use(transform.Plugin()))
	assert.ErrorContains(t, save.Read(other, strings.NewReader(file.String())), remedy)
}

// run spawns stock components in each of three frames, and returns what was reported.
func run(t *testing.T, plugins []world.Plugin, opts ...world.Option) (reported []string) {
	w := world.New(append(opts, world.WithErrorHandler(func(err error) { reported = append(reported, err.Error()) }))...)
	require.NoError(t, w.Use(plugins...))
	require.NoError(t, w.AddSystem(system.Func("spawner", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			w.Spawn(transform.Transform{}, render.Mesh{}, render.Light{}, physics2d.Body{})
			if w.Frame() == 3 {
				w.Quit()
			}
		})
		return nil
	})))
	require.NoError(t, w.Run(context.Background()))
	return reported
}

func TestRunWarnsOnceOfEachForgottenPlugin(t *testing.T) {
	assert.Equal(t, []string{
		"frame 1: plugin.missing: render.Mesh does nothing; mount its plugin with w.Use(render.Plugin())",
		"frame 1: plugin.missing: physics2d.Body does nothing; mount its plugin with w.Use(physics2d.Plugin())",
	}, run(t, nil, world.WithRenderer(mock.New())))
	assert.Empty(t, run(t, []world.Plugin{render.Plugin(), physics2d.Plugin()}, world.WithRenderer(mock.New())))
}

func TestAHeadlessWorldNeedsNoRenderPlugin(t *testing.T) {
	assert.Empty(t, run(t, []world.Plugin{physics2d.Plugin()}))
}
