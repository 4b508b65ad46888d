package hookcheck_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/hookcheck"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type Careless struct{ system.Base }

func (*Careless) OnUpdte(float64)           {}
func (*Careless) FixedUpdate(float64)       {}
func (*Careless) OnEntityAdd(entity.Entity) {}
func (*Careless) OnInit() error             { return nil }
func (*Careless) Querry() entity.Query      { return entity.Query{} }

type Lamp struct{}

func (*Lamp) OnStart(system.Self)          {}
func (*Lamp) OnUpdat(system.Self, float64) {}

func TestAMisspeltHookIsReportedWithItsRightName(t *testing.T) {
	w := worldtest.New(t)
	err := w.CatchErrors(func() {
		require.NoError(t, w.AddSystem(&Careless{}))
		require.NoError(t, w.AddSystem(system.Aspect[Lamp]()))
	})

	for method, hook := range map[string]string{
		"OnUpdte": "OnUpdate", "FixedUpdate": "OnFixedUpdate", "OnEntityAdd": "OnEntityAdded",
		"OnInit": "OnInitialize", "Querry": "Query", "OnUpdat": "OnUpdate",
	} {
		assert.ErrorContains(t, err, "the method "+method+", which is no hook; name it "+hook+",")
	}
}

type Careful struct {
	system.Base
	turns int
}

func (s *Careful) OnUpdate(dt float64) { s.Update(dt) }
func (s *Careful) Update(float64)      { s.turns++ }
func (*Careful) Render() string        { return "another signature" }
func (*Careful) OnDamage(float64)      {}

type (
	Heir           struct{ Careful }
	Generic[T any] struct{ system.Base }
)

func (*Generic[T]) OnUpdate(float64) {}
func (*Generic[T]) Update(float64)   {}

func TestHelpersAndListenersAreNotTakenForHooks(t *testing.T) {
	w := worldtest.New(t)
	assert.NoError(t, w.CatchErrors(func() {
		for _, sys := range []world.System{&Careful{}, &Heir{}, &Generic[int]{}} {
			require.NoError(t, w.AddSystem(sys))
		}
	}))
}

func TestEveryHookOfASystemCanBeAskedAbout(t *testing.T) {
	type asking struct{ world.System }
	for _, hook := range hookcheck.Methods(reflect.TypeFor[world.System]()) {
		assert.Equal(t, hook.IsExported(), hookcheck.Writes(reflect.TypeFor[asking](), hook.Name), hook.Name)
	}
}
