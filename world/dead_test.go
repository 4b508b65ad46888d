package world_test

import (
	"errors"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/goroutine"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/stats"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// advised returns a world, and what it reports. All of that must be advice.
func advised(t *testing.T) (*world.World, *[]string) {
	reports := new([]string)
	w := world.New(world.WithErrorHandler(func(err error) {
		e, _ := errors.AsType[*world.Error](err)
		assert.True(t, e.Advice && e.Level == world.LevelWarning, err)
		*reports = append(*reports, e.Code+": "+e.Err.Error())
	}))
	t.Cleanup(func() { assert.NoError(t, w.Close()) })
	return w, reports
}

type lantern struct{ Lit, Retuned int }

func (l *lantern) OnStart(system.Self)       { l.Lit++ }
func (l *lantern) OnReconfigure(system.Self) { l.Retuned++ }

type torch struct{}

func (*torch) OnUpdate(system.Self, float64) {}
func (*torch) OnShutdown()                   {}
func (*torch) OnReconfigure()                {}

type deaf struct{ system.Base }

func (*deaf) OnEntityRemoved(entity.Entity) {}

type blind struct{ system.Base }

func (s *blind) OnInitialize() error { s.Entities(); return nil }
func (s *blind) OnUpdate(float64)    { s.Entities() }

type hearing struct{ deaf }

func (*hearing) Query() entity.Query { return entity.Query{} }

func TestAnAspectWithNoSystemIsWarnedOfOnce(t *testing.T) {
	w, reports := advised(t)
	require.NoError(t, entity.Register(w.Store(), "Torch", torch{}))
	require.NoError(t, w.Update(0))
	assert.Empty(t, *reports, "no entity has one")

	for range 3 {
		w.Spawn(torch{}, lantern{})
		_ = w.AddSystem(system.Aspect[lantern]())
		require.NoError(t, w.Update(0))
	}

	assert.Equal(t, []string{
		"aspect.missing: the hooks of world_test.torch never run; add its system with w.AddSystem(system.Aspect[world_test.torch]())",
	}, *reports)
}

func TestAnAspectIsReconfiguredAndToldOfHooksThatAreNotItsOwn(t *testing.T) {
	w, reports := advised(t)
	lanterns := system.Aspect[lantern]()
	require.NoError(t, errors.Join(w.AddSystem(lanterns), w.AddSystem(system.Aspect[torch]())))
	a, b := w.Spawn(lantern{}), w.Spawn(lantern{})

	require.NoError(t, w.Reconfigure(lanterns, world.Priority(1)))

	assert.Equal(t, []lantern{{1, 1}, {1, 1}}, []lantern{*entity.Get[lantern](a), *entity.Get[lantern](b)})
	require.Len(t, *reports, 2)
	assert.Contains(t, (*reports)[0], "make it OnReconfigure(self system.Self)")
	assert.Contains(t, (*reports)[1], "the OnShutdown of the aspect world_test.torch never runs; make it OnEnd(")
}

func TestASystemThatNeedsAQueryIsWarnedOfOnce(t *testing.T) {
	w, reports := advised(t)
	for _, sys := range []world.System{&deaf{}, &blind{}, &hearing{}, &jumper{}} {
		require.NoError(t, w.AddSystem(sys))
	}
	require.NoError(t, errors.Join(w.Update(0), w.Update(0)))

	const rest = ", but no Query, so its set is always empty; give it the method Query() entity.Query"
	assert.Equal(t, []string{
		"query.missing: world_test.deaf has OnEntityRemoved" + rest,
		"query.missing: world_test.blind calls Entities" + rest,
	}, *reports)
}

func TestARelationThatAQueryTakesForAComponentIsWarnedOfOnce(t *testing.T) {
	type livesIn struct{ entity.Exclusive }
	type partOf struct{ entity.Dependent }
	type worksAt struct{ entity.Exclusive }
	w, reports := advised(t)
	w.Track(entity.Query{Required: entity.Types(entity.Related[livesIn](), entity.Related[partOf](), lantern{})})
	require.Empty(t, *reports)

	homeless := entity.Query{Excluded: entity.Types(livesIn{})}
	require.NoError(t, w.AddSystem(system.ForEach("housing", homeless, world.Update, func(entity.Entity, float64) {})))
	require.Len(t, *reports, 1)
	w.Track(entity.Query{AnyOf: entity.Types(livesIn{}, partOf{})})
	require.NoError(t, w.AddSystem(system.Func("foreman", func(s *system.Setup) error {
		s.Track(entity.Query{Required: entity.Types(worksAt{})})
		return nil
	})))

	assert.Equal(t, []string{
		"query.relation: a query has world_test.livesIn, which there means a component; for its pairs, write entity.Related[world_test.livesIn]()",
		"query.relation: a query has world_test.partOf, which there means a component; for its pairs, write entity.Related[world_test.partOf]()",
		"query.relation: a query has world_test.worksAt, which there means a component; for its pairs, write entity.Related[world_test.worksAt]()",
	}, *reports)
}

func TestAPluginThatIsPassedOverWithOtherSettingsIsWarnedOfOnce(t *testing.T) {
	keys := func(key renderer.Key) world.Plugin { return input.Plugin(input.Bindings{"jump": {key}}) }
	needs := func(p world.Plugin) world.Plugin { return world.Plugin{Name: "game", Requires: []world.Plugin{p}} }
	for name, c := range map[string]struct {
		uses     [][]world.Plugin
		warnings int
	}{
		"other bindings":           {[][]world.Plugin{{keys(renderer.KeyA)}, {keys(renderer.KeyB)}, {keys(renderer.KeyC)}}, 1},
		"in one call":              {[][]world.Plugin{{keys(renderer.KeyA), keys(renderer.KeyB)}}, 1},
		"after a bare one":         {[][]world.Plugin{{input.Plugin()}, {keys(renderer.KeyB)}}, 1},
		"as a requirement":         {[][]world.Plugin{{keys(renderer.KeyA)}, {needs(keys(renderer.KeyB))}}, 1},
		"physics":                  {[][]world.Plugin{{physics2d.Plugin()}, {physics2d.Plugin(physics2d.WithPlane(physics2d.XZ))}}, 1},
		"stats":                    {[][]world.Plugin{{stats.Plugin()}, {stats.Plugin(stats.WithKey(renderer.KeyF1))}}, 1},
		"the same bindings":        {[][]world.Plugin{{keys(renderer.KeyA)}, {keys(renderer.KeyA)}}, 0},
		"a bare one after":         {[][]world.Plugin{{keys(renderer.KeyA)}, {input.Plugin()}}, 0},
		"in a requirement's place": {[][]world.Plugin{{needs(keys(renderer.KeyB)), keys(renderer.KeyA)}}, 0},
	} {
		w, reports := advised(t)
		for _, plugins := range c.uses {
			require.NoError(t, w.Use(plugins...))
		}
		require.Len(t, *reports, c.warnings, name)
		for _, report := range *reports {
			assert.Contains(t, report, "give it all to the first", name)
		}
	}
}

func TestAdviceFailsNoTest(t *testing.T) {
	w := worldtest.New(t, &deaf{})

	assert.NoError(t, w.CatchErrors(func() { w.Advise("note", "it may be meant") }))
}

func TestAWorkerThatEndsItsGoroutineIsReported(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	gone := make(chan struct{})
	w := worldtest.New(t, system.Func("crowd", func(s *system.Setup) error {
		all, own := s.Track(entity.Query{}), goroutine.ID()
		s.On(world.Update, func(float64) {
			all.Parallel(func(entity.Chunk) {
				if goroutine.ID() != own {
					close(gone)
					runtime.Goexit()
				}
				<-gone
			})
		})
		return nil
	}))
	w.SpawnMany(1000, entity.NewPrefab(), nil)

	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "crowd, frame 1, Update: panic in OnUpdate: a worker ended its goroutine")
}
