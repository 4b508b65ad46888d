package entity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAToolGetsAndRemovesAsTheTypedFunctionsDo(t *testing.T) {
	w, health := worldtest.New(t), entity.TypeOf[Health]()
	e := w.Spawn(Frozen{})
	assert.True(t, e.Get(health) == nil, "an untyped nil, also for a type that the world has not met")
	assert.False(t, e.Remove(health))
	var last Health
	watch(t, w, with(Health{}), nil, func(e entity.Entity) { last = *e.Get(health).(*Health) })

	e.Add(w.Store().Default(health))
	e.Get(health).(*Health).Points = 4

	assert.Same(t, entity.Get[Health](e), e.Get(health))
	assert.Equal(t, &Frozen{}, e.Get(entity.TypeOf[Frozen]()))
	assert.True(t, e.Remove(health))
	assert.Equal(t, Health{4}, last)
	assert.Nil(t, e.Get(health))
}

func TestADeadEntityIsEmptyToATool(t *testing.T) {
	w, health := worldtest.New(t), entity.TypeOf[Health]()
	dead := w.Spawn(Health{1})
	dead.Destroy()
	heir := w.Spawn(Health{2})

	for _, e := range []entity.Entity{dead, {}} {
		assert.Nil(t, e.Get(health))
		assert.False(t, e.Remove(health))
	}
	assert.Equal(t, &Health{2}, heir.Get(health))
	assert.Contains(t, panicOf(func() { heir.Get(entity.Type{}) }), "Get got the zero Type")
}

func TestAToolFindsWhatIsRegistered(t *testing.T) {
	s := worldtest.New(t).Store()
	bag, before := entity.TypeOf[Inventory](), s.Registered()
	require.NoError(t, entity.Register(s, "A.Bag", Inventory{[]string{"map"}}, entity.FormerName("Sack"), entity.Alias("Pouch")))
	require.NoError(t, entity.Register(s, "Ice", Frozen{}, entity.Shorthand(func(Frozen) ([]any, error) { return nil, nil })))

	assert.Equal(t, append([]entity.Type{bag}, before...), s.Registered())
	assert.Equal(t, []string{"A.Bag", ""}, []string{s.NameOf(bag), s.NameOf(entity.TypeOf[Health]())})
	for _, name := range []string{"A.Bag", "Sack"} {
		found, err := s.TypeNamed(name)
		require.NoError(t, err)
		assert.Equal(t, bag, found)
	}
	for name, want := range map[string]string{
		"a.bag":  `unknown component "a.bag" (did you mean "A.Bag"?)`,
		"Pouch":  `(did you mean "A.Bag"?)`,
		"Ice":    `"Ice" is a shorthand`,
		"Body2D": "w.Use(physics2d.Plugin())",
	} {
		_, err := s.TypeNamed(name)
		assert.ErrorContains(t, err, want)
	}

	s.Default(bag).(Inventory).Items[0] = "ash"
	assert.Equal(t, Inventory{[]string{"map"}}, s.Default(bag))
	assert.Equal(t, Health{}, s.Default(entity.TypeOf[Health]()))
}
