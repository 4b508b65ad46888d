package entity_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestADeadEntityReadsAsEmptyAndIgnoresWrites(t *testing.T) {
	w := worldtest.New(t)
	stale := w.Spawn(Position{X: 1}, entity.Tag("old"))
	stale.Destroy()
	heir := w.Spawn(Position{X: 2})

	for _, e := range []entity.Entity{stale, {}} {
		e.Add(Velocity{})
		e.AddTag("new")
		e.RemoveTag("old")
		e.SetActive(false)
		e.Destroy()
		scratch := entity.Add(e, Position{X: 9})

		assert.Equal(t, &Position{X: 9}, scratch)
		assert.ErrorIs(t, e.SetName("ghost"), entity.ErrDead)
		assert.ErrorIs(t, e.SetParent(heir), entity.ErrDead)
		assert.False(t, e.Alive() || e.Active() || e.HasTag("old") || entity.Remove[Position](e))
		assert.Nil(t, entity.Get[Position](e))
		assert.Nil(t, entity.ColumnOf[Position](w.Store()).Get(e))
		assert.Empty(t, e.Tags())
		assert.Empty(t, e.Types())
	}
	assert.Equal(t, entity.Types(Position{}), heir.Types())
	assert.Equal(t, Position{X: 2}, *entity.Get[Position](heir))
	assert.Zero(t, w.Entity(heir.ID()+1), "an ID that was never given")
}

func TestAnyValueTypeIsAComponent(t *testing.T) {
	type (
		Score  int8
		Label  string
		Path   []Position
		Table  map[string]int
		Odd    [3]byte
		Boxed  struct{ Value any }
		Hidden struct{ secret []int }
	)
	e := worldtest.New(t).Spawn(Score(-3), Label("x"), Path{{X: 1}}, Table{"a": 1}, Odd{1, 2, 3}, Boxed{7}, Hidden{[]int{4}}, Frozen{}, 2.5)

	assert.Equal(t, Score(-3), *entity.Get[Score](e))
	assert.Equal(t, Label("x"), *entity.Get[Label](e))
	assert.Equal(t, Path{{X: 1}}, *entity.Get[Path](e))
	assert.Equal(t, Table{"a": 1}, *entity.Get[Table](e))
	assert.Equal(t, Odd{1, 2, 3}, *entity.Get[Odd](e))
	assert.Equal(t, Boxed{7}, *entity.Get[Boxed](e))
	assert.Equal(t, Hidden{[]int{4}}, *entity.Get[Hidden](e))
	assert.Equal(t, 2.5, *entity.Get[float64](e))
	assert.NotNil(t, entity.Get[Frozen](e))
}

func TestThereIsNoLimitOnComponentTypes(t *testing.T) {
	w := worldtest.New(t)
	samples := make([]any, 1500)
	for i := range samples {
		samples[i] = reflect.Zero(reflect.StructOf([]reflect.StructField{{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[byte]()}})).Interface()
	}
	full, lacking := w.Spawn(samples...), w.Spawn(samples[:1499]...)
	entity.Add(full, Health{3})

	assert.Equal(t, []entity.Entity{full}, slices.Collect(w.Track(with(samples...)).All()))
	assert.Len(t, lacking.Types(), 1499)
	assert.Equal(t, 3, entity.Get[Health](full).Points)
}

func TestThousandsOfDistinctTags(t *testing.T) {
	w := worldtest.New(t)
	collector, last := w.Spawn(), w.Track(entity.Query{Tags: []string{"tag 2999"}})
	var each []entity.Entity
	for i := range 3000 {
		each = append(each, w.Spawn(Position{X: float64(i)}, entity.Tag(fmt.Sprint("tag ", i))))
		collector.AddTag(fmt.Sprint("tag ", i))
	}

	for i, e := range each {
		require.Equal(t, []string{fmt.Sprint("tag ", i)}, e.Tags())
		require.True(t, collector.HasTag(fmt.Sprint("tag ", i)))
	}
	assert.ElementsMatch(t, []entity.Entity{collector, each[2999]}, slices.Collect(last.All()))
	collector.RemoveTag("tag 2999")
	assert.Equal(t, 1, last.Len())
}

func TestAddOverwritesInPlaceAndRunsNoHook(t *testing.T) {
	w := worldtest.New(t)
	calls := 0
	count := func(entity.Entity) { calls++ }
	watch(t, w, with(Health{}), count, count)
	e := w.Spawn(Health{1}, Health{2})
	first := entity.Get[Health](e)
	assert.Equal(t, 2, first.Points, "the later of two counts")

	assert.Same(t, first, entity.Add(e, Health{3}))
	e.Add(Health{4})

	assert.Equal(t, 4, first.Points)
	assert.Equal(t, 1, calls)
}

func TestNamesAreUnique(t *testing.T) {
	w := worldtest.New(t)
	a, b := w.Spawn(), w.Spawn()
	require.NoError(t, a.SetName("hero"))
	require.NoError(t, b.SetName("villain"))

	err := b.SetName("hero")

	assert.ErrorIs(t, err, entity.ErrNameTaken)
	assert.ErrorContains(t, err, `"hero"`)
	assert.Equal(t, b, w.Find("villain"))
	require.NoError(t, a.SetName(""))
	assert.Zero(t, w.Find("hero"))
	assert.Zero(t, w.Find(""))
}

func TestASuccessorTakesTheNameOfADyingEntity(t *testing.T) {
	w := worldtest.New(t)
	var successor entity.Entity
	watch(t, w, with(Health{}), nil, func(e entity.Entity) {
		successor = w.Spawn()
		assert.NoError(t, successor.SetName(e.Name()))
	})
	king := w.Spawn(Health{})
	require.NoError(t, king.SetName("king"))

	king.Destroy()

	assert.Equal(t, successor, w.Find("king"))
}

func TestAnInactiveEntityIsInNoSetButCanBeRead(t *testing.T) {
	w := worldtest.New(t)
	parent := w.Spawn(Position{X: 1})
	child := w.Spawn(entity.ChildOf(parent))
	require.NoError(t, parent.SetName("parent"))

	parent.SetActive(false)

	assert.Equal(t, []entity.Entity{child}, slices.Collect(w.Track(entity.Query{}).All()))
	assert.Equal(t, 1.0, entity.Get[Position](w.Find("parent")).X)
}

func TestWorldsDoNotShareEntities(t *testing.T) {
	a, b := worldtest.New(t), worldtest.New(t)
	inA, inB := a.Spawn(Position{}), b.Spawn(Position{})
	require.Equal(t, inA.ID(), inB.ID())

	assert.NotEqual(t, inA, inB)
	assert.False(t, a.Track(with(Position{})).Has(inB))
	assert.Nil(t, entity.ColumnOf[Position](a.Store()).Get(inB))
	assert.ErrorContains(t, inA.SetParent(inB), "another world")
}

func TestMisuseNamesTheFix(t *testing.T) {
	w := worldtest.New(t)
	e := w.Spawn(Position{})
	set := w.Track(with(Position{}))
	own := watch(t, w, entity.None(), nil, nil).Entities()
	cases := map[string]func(){
		"Spawn got a *entity_test.Position; pass the value, entity_test.Position{...}": func() { w.Spawn(Velocity{}, &Position{}) },
		"Add got a *entity_test.Position":                                              func() { entity.Add(e, &Position{}) },
		"without its star, as in Get[entity_test.Position]":                            func() { entity.Get[*Position](e) },
		"the interface type fmt.Stringer":                                              func() { entity.Add[fmt.Stringer](e, e.ID()) },
		"Spawn got nil":                                                                func() { w.Spawn(nil) },
		"spread it with ...":                                                           func() { w.Spawn([]any{Position{}}) },
		"entity.ChildOf(e)":                                                            func() { w.Spawn(e) },
		"Query.Tags":                                                                   func() { entity.Types(entity.Tag("ship")) },
		"a query got nil":                                                              func() { w.Track(entity.Query{AnyOf: []entity.Type{{}}}) },
		"nil prefab":                                                                   func() { w.SpawnMany(1, nil, nil) },
		"got a prefab":                                                                 func() { entity.Add(e, entity.NewPrefab()) },
		"pass 0 or more":                                                               func() { w.SpawnMany(-1, entity.NewPrefab(), nil) },
		"remove the system instead":                                                    own.Release,
		"Each of entity_test.Velocity":                                                 func() { entity.Each[Velocity](set)(nil) },
		"Each2 of entity_test.Velocity":                                                func() { entity.Each2[Position, Velocity](set)(nil) },
		"add it to Query.Required":                                                     func() { entity.Slice[Velocity](slices.Collect(set.Chunks())[0]) },
		"on a chunk of 1":                                                              func() { slices.Collect(set.Chunks())[0].Entity(1) },
	}
	for want, misuse := range cases {
		assert.Contains(t, panicOf(misuse), want)
	}
	assert.Equal(t, 1, w.EntityCount(), "nothing is left half made")
}

func panicOf(fn func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	fn()
	return
}

func TestThingsPrintReadably(t *testing.T) {
	e := worldtest.New(t).Spawn()
	assert.Equal(t, "0v1 0v1 none", fmt.Sprint(e, e.ID(), entity.Entity{}))
	require.NoError(t, e.SetName("hero"))
	assert.Equal(t, `"hero" (0v1)`, e.String())
	assert.Equal(t, "entity_test.Position", entity.TypeOf[Position]().String())
	assert.Equal(t, "Spawned Teardown Cause(0)", fmt.Sprint(entity.Spawned, entity.Teardown, entity.Cause(0)))
}
