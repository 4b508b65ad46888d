package entity_test

import (
	"fmt"
	"iter"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type owes struct{ Sum int }

func othersOf[R any](pairs iter.Seq2[entity.Entity, *R]) (list []entity.Entity) {
	for e := range pairs {
		list = append(list, e)
	}
	return list
}

func spawnCrowd(w *worldtest.World, n int) []entity.Entity {
	crowd := make([]entity.Entity, n)
	for i := range crowd {
		crowd[i] = w.Spawn()
	}
	return crowd
}

func TestRelatingAgainOverwritesInPlaceAndKeepsTheOrder(t *testing.T) {
	w := worldtest.New(t)
	a, b := w.Spawn(), w.Spawn()
	first := entity.Relate(a, b, owes{1})
	entity.Relate(a, a, owes{2})

	assert.Same(t, first, entity.Relate(a, b, owes{3}))
	assert.Equal(t, owes{3}, *first)
	assert.Equal(t, []entity.Entity{b, a}, othersOf(entity.Targets[owes](a)))
	assert.Nil(t, entity.Pair[owes](b, a))
}

func TestADeadSideOfAPairReadsAsEmptyAndIgnoresWrites(t *testing.T) {
	w := worldtest.New(t)
	living, dead := w.Spawn(), w.Spawn()
	dead.Destroy()
	heir := w.Spawn() // in the same slot
	entity.Relate(living, heir, owes{1})
	entity.Relate(heir, living, owes{2})

	for _, gone := range []entity.Entity{dead, {}} {
		assert.Equal(t, &owes{5}, entity.Relate(living, gone, owes{5}))
		assert.Equal(t, &owes{5}, entity.Relate(gone, living, owes{5}))
		assert.False(t, entity.Unrelate[owes](living, gone) || entity.Unrelate[owes](gone, living))
		assert.Nil(t, entity.Pair[owes](living, gone))
		assert.Nil(t, entity.Pair[owes](gone, living))
		assert.Empty(t, append(othersOf(entity.Targets[owes](gone)), othersOf(entity.Sources[owes](gone))...))
		target, value := entity.Target[owes](gone)
		assert.True(t, target == entity.Entity{} && value == nil)
	}
	assert.Equal(t, &owes{1}, entity.Pair[owes](living, heir))
	assert.Equal(t, &owes{2}, entity.Pair[owes](heir, living))
}

func TestAnExclusiveRelationIgnoresADeadTarget(t *testing.T) {
	w := worldtest.New(t)
	ship, station := w.Spawn(), w.Spawn()
	entity.Relate(ship, station, DockedAt{})
	entity.Relate(ship, entity.Entity{}, DockedAt{})
	assert.Equal(t, []entity.Entity{station}, othersOf(entity.Targets[DockedAt](ship)))
}

func TestEntitiesOfTwoWorldsCannotBeRelated(t *testing.T) {
	w := worldtest.New(t)
	a, stranger := w.Spawn(), worldtest.New(t).Spawn()
	entity.Relate(a, a, owes{})

	assert.Contains(t, panicOf(func() { entity.Relate(a, stranger, owes{}) }), "different worlds")
	assert.Nil(t, entity.Pair[owes](a, stranger))
	assert.False(t, entity.Unrelate[owes](a, stranger))
}

func TestAPointerOrAnInterfaceIsNoRelation(t *testing.T) {
	e := worldtest.New(t).Spawn()
	for _, misuse := range []func(){
		func() { entity.Relate(e, e, &owes{}) },
		func() { entity.Relate(entity.Entity{}, e, &owes{}) },
		func() { entity.Unrelate[*owes](e, e) },
		func() { entity.Pair[*owes](e, e) },
		func() { entity.Target[*owes](e) },
		func() { othersOf(entity.Sources[*owes](e)) },
		func() { entity.Related[*owes]() },
	} {
		assert.Contains(t, panicOf(misuse), "without its star, entity_test.owes")
	}
	assert.Contains(t, panicOf(func() { entity.Relate[any](e, e, 1) }), "use a concrete type")
}

func TestARelationHasItsKindHoweverTheMarkerIsEmbedded(t *testing.T) {
	type defined entity.Exclusive
	type nested struct{ DockedAt }
	type holder struct{ Last DockedAt }
	w := worldtest.New(t)
	from := w.Spawn()
	for _, to := range spawnCrowd(w, 2) {
		entity.Relate(from, to, defined{})
		entity.Relate(from, to, nested{})
		entity.Relate(from, to, holder{})
		entity.Relate(from, to, 0.5)
	}
	assert.Len(t, othersOf(entity.Targets[defined](from)), 1)
	assert.Len(t, othersOf(entity.Targets[nested](from)), 1)
	assert.Len(t, othersOf(entity.Targets[holder](from)), 2)
	assert.Len(t, othersOf(entity.Targets[float64](from)), 2)
}

func TestOneTypeCanBeAComponentAndARelation(t *testing.T) {
	w := worldtest.New(t)
	having, related := w.Track(with(owes{})), w.Track(with(entity.Related[owes]()))
	a, b := w.Spawn(), w.Spawn(owes{1})
	entity.Relate(a, b, owes{2})
	assert.True(t, having.Has(b) && !having.Has(a) && related.Has(a) && !related.Has(b))
	assert.False(t, entity.Has[owes](a) || entity.Remove[owes](a))

	entity.Add(a, owes{3})
	assert.Equal(t, &owes{2}, entity.Pair[owes](a, b))
	entity.Unrelate[owes](a, b)
	assert.Equal(t, &owes{3}, entity.Get[owes](a))
}

func TestRelatedServesInEveryClauseAndNowhereElse(t *testing.T) {
	w := worldtest.New(t)
	added := worldtest.Collect(w, world.ComponentAdded)
	related := entity.Related[owes]()
	a, b, c := w.Spawn(), w.Spawn(), w.Spawn(Frozen{})
	entity.Relate(a, b, owes{})
	required, excluded := w.Track(with(related)), w.Track(entity.Query{Excluded: entity.Types(related)})
	either := w.Track(entity.Query{AnyOf: entity.Types(related, Frozen{})})

	assert.True(t, required.Len() == 1 && required.Has(a))
	assert.True(t, excluded.Len() == 2 && !excluded.Has(a))
	assert.True(t, either.Len() == 2 && either.Has(a) && either.Has(c))
	assert.Equal(t, related, entity.Related[owes]())
	assert.Equal(t, "Related[entity_test.owes]", related.String())
	assert.Empty(t, a.Types())
	assert.Len(t, *added, 1)
	assert.Contains(t, panicOf(func() { othersOf(entity.Each[owes](required)) }), "does not require; Related gives no component")
	assert.Contains(t, panicOf(func() { entity.TrackChanges[owes](required) }), "use Target or Targets")
	for _, misuse := range []func(){
		func() { a.Get(related) }, func() { a.Remove(related) }, func() { w.Store().Default(related) },
		func() { a.Add(related) }, func() { w.Spawn(Frozen{}, related) }, func() { w.Spawn(entity.NewPrefab(related)) },
	} {
		assert.Contains(t, panicOf(misuse), "Related[entity_test.owes], which is not a component")
	}

	a.SetActive(false)
	assert.Zero(t, required.Len())
	assert.Equal(t, []entity.Entity{a}, othersOf(entity.Sources[owes](b)))
}

func TestAnExclusiveSourceStaysInItsSetsWhenItChangesItsTarget(t *testing.T) {
	w, hooks := worldtest.New(t), 0
	count := func(entity.Entity) { hooks++ }
	watch(t, w, with(entity.Related[DockedAt]()), count, count)
	ship := w.Spawn()
	for _, station := range spawnCrowd(w, 3) {
		entity.Relate(ship, station, DockedAt{})
	}
	assert.Equal(t, 1, hooks)
}

func TestOnlyASourceThatDiesLeavesItsSetsAsDestroyed(t *testing.T) {
	w := worldtest.New(t)
	causes := map[entity.Entity]entity.Cause{}
	var s *watcher
	s = watch(t, w, with(entity.Related[owes]()), nil, func(e entity.Entity) { causes[e] = s.Cause() })
	bank, survivor, victim, part := w.Spawn(Frozen{}), w.Spawn(), w.Spawn(Frozen{}), w.Spawn()
	for _, e := range []entity.Entity{survivor, victim, part} {
		entity.Relate(e, bank, owes{})
	}
	entity.Relate(part, victim, PartOf{})

	w.Track(with(Frozen{})).DestroyAll()

	assert.Equal(t, map[entity.Entity]entity.Cause{survivor: entity.Changed, victim: entity.Destroyed, part: entity.Destroyed}, causes)
}

func TestDestroyAllOfARelatedSetTakesExactlyItsMembers(t *testing.T) {
	for _, q := range []entity.Query{with(entity.Related[owes]()), {Excluded: entity.Types(entity.Related[owes]())}} {
		w := worldtest.New(t)
		chain := spawnCrowd(w, 5)
		for i := range 4 {
			entity.Relate(chain[i+1], chain[i], owes{})
		}
		set := w.Track(q)
		left := 5 - set.Len()
		set.DestroyAll()
		assert.Equal(t, left, w.EntityCount())
	}
}

func TestTheDyingKeepTheirPairsAndTheLivingDoNotListThem(t *testing.T) {
	w := worldtest.New(t)
	bank, other, debtor, stayer := w.Spawn(Frozen{}), w.Spawn(), w.Spawn(Frozen{}), w.Spawn()
	entity.Relate(debtor, bank, owes{1})
	entity.Relate(debtor, other, owes{2})
	entity.Relate(stayer, bank, owes{3})
	entity.Relate(stayer, other, owes{4})
	hooks := 0
	watch(t, w, with(Frozen{}), nil, func(entity.Entity) {
		hooks++
		assert.Equal(t, []entity.Entity{debtor, stayer}, othersOf(entity.Sources[owes](bank)))
		assert.Equal(t, []entity.Entity{bank, other}, othersOf(entity.Targets[owes](debtor)))
		assert.Equal(t, []entity.Entity{stayer}, othersOf(entity.Sources[owes](other)))
		assert.Equal(t, []entity.Entity{other}, othersOf(entity.Targets[owes](stayer)))
		assert.Equal(t, &owes{3}, entity.Pair[owes](stayer, bank))
		assert.False(t, entity.Unrelate[owes](stayer, bank))
	})

	w.Track(with(Frozen{})).DestroyAll()

	assert.Equal(t, 2, hooks)
}

func TestAPairThatAHookRestoresHasItsAddressAndComesLast(t *testing.T) {
	w := worldtest.New(t)
	bank, a, b := w.Spawn(), w.Spawn(), w.Spawn()
	old := entity.Relate(a, bank, owes{1})
	entity.Relate(b, bank, owes{2})
	world.PairRemoved.Once(w.Events(), func(world.PairEvent) { entity.Relate(a, bank, owes{3}) })

	assert.True(t, entity.Unrelate[owes](a, bank))

	assert.Same(t, old, entity.Pair[owes](a, bank))
	assert.Equal(t, owes{3}, *old)
	assert.Equal(t, []entity.Entity{b, a}, othersOf(entity.Sources[owes](bank)))
}

func TestAPairThatAHookEndsAtOnceGivesAScratchPointer(t *testing.T) {
	w := worldtest.New(t)
	a, b := w.Spawn(), w.Spawn()
	world.PairAdded.Once(w.Events(), func(world.PairEvent) { entity.Unrelate[owes](a, b) })

	scratch := entity.Relate(a, b, owes{1})
	entity.Relate(b, a, owes{2})

	assert.Equal(t, owes{1}, *scratch)
}

func TestAnEndedPairKeepsItsValueUntilTheFrameEnds(t *testing.T) {
	w := worldtest.New(t)
	a, b := w.Spawn(), w.Spawn()
	kept := entity.Relate(a, b, Inventory{Items: []string{"rope"}})
	inFrame(t, w, func() {
		entity.Unrelate[Inventory](a, b)
		entity.Relate(b, a, Inventory{})
		assert.Equal(t, []string{"rope"}, kept.Items)
	})
	assert.Nil(t, kept.Items, "then it lets go of what it pointed at")
	inFrame(t, w, func() { assert.Same(t, kept, entity.Relate(a, a, Inventory{}), "and its place is used again") })
}

func TestADeathTakesALongRingOfDependentsAndChildren(t *testing.T) {
	w := worldtest.New(t)
	bystander, ring := w.Spawn(), spawnCrowd(w, 100_000)
	for i, e := range ring {
		if next := ring[(i+1)%len(ring)]; i%3 == 0 {
			require.NoError(t, next.SetParent(e))
		} else {
			entity.Relate(next, e, PartOf{})
		}
	}
	entity.Relate(ring[9], bystander, PartOf{})

	ring[500].Destroy()

	assert.Equal(t, 1, w.EntityCount())
	assert.Empty(t, othersOf(entity.Sources[PartOf](bystander)))
}

func TestUnrelatingADependentLetsItLive(t *testing.T) {
	w := worldtest.New(t)
	whole, part := w.Spawn(), w.Spawn()
	entity.Relate(part, whole, PartOf{})
	entity.Unrelate[PartOf](part, whole)
	whole.Destroy()
	assert.True(t, part.Alive())
}

func TestAPersistentDependentOutlivesItsTargetsScene(t *testing.T) {
	w := worldtest.New(t)
	outsider := w.Spawn()
	require.NoError(t, w.AddScene(world.Scene{Name: "level"}))
	require.NoError(t, w.PushScene("level"))
	ship, hero := w.Spawn(), w.Spawn(world.Persistent{})
	hat := w.Spawn(entity.ChildOf(hero))
	for _, e := range []entity.Entity{outsider, hero, hat} {
		entity.Relate(e, ship, PartOf{})
	}
	entity.Relate(hat, hero, owes{})
	parts := w.Track(with(entity.Related[PartOf]()))

	require.NoError(t, w.PopScene())

	assert.True(t, hero.Alive() && hat.Alive() && !outsider.Alive())
	assert.Zero(t, parts.Len())
	assert.NotNil(t, entity.Pair[owes](hat, hero))

	boat := w.Spawn()
	entity.Relate(hero, boat, PartOf{})
	boat.Destroy()
	assert.False(t, hero.Alive())
}

func TestAPersistentChildOutlivesAParentThatDependsOnAnotherScene(t *testing.T) {
	w := worldtest.New(t)
	cart := w.Spawn()
	seat := w.Spawn(entity.ChildOf(cart))
	hero, cushion := w.Spawn(world.Persistent{}, entity.ChildOf(seat)), w.Spawn()
	require.NoError(t, w.AddScene(world.Scene{Name: "mine"}))
	require.NoError(t, w.PushScene("mine"))
	entity.Relate(cart, w.Spawn(), PartOf{})
	entity.Relate(cushion, seat, PartOf{})
	deaths := worldtest.Collect(w, world.EntityDestroyed)

	require.NoError(t, w.PopScene())

	assert.True(t, hero.Alive())
	assert.Zero(t, hero.Parent())
	assert.Equal(t, 1, w.EntityCount())
	assert.Len(t, *deaths, 4)
	for _, death := range *deaths {
		assert.Equal(t, entity.Teardown, death.Cause)
	}
}

func TestHooksListTheLivingAmongManyPairsThatHaveJustEnded(t *testing.T) {
	w := worldtest.New(t)
	bank := w.Spawn()
	var living []entity.Entity
	for i := range 1<<17 - 50 { // the list soon outgrows its room, and moves
		e := w.Spawn()
		if entity.Relate(e, bank, owes{}); i < 2 || i == 9 || i == 69_000 {
			living = append(living, e)
		} else {
			e.Add(Frozen{})
		}
	}
	heard, wrong := 0, 0
	world.PairRemoved.On(w.Events(), func(world.PairEvent) {
		if heard++; heard%700 == 0 {
			entity.Unrelate[owes](living[1], bank)
			entity.Relate(living[1], bank, owes{})
			living = append(slices.Concat(living[:1], living[2:]), living[1])
		}
		if !slices.Equal(living, othersOf(entity.Sources[owes](bank))) {
			wrong++
		}
	})

	w.Track(with(Frozen{})).DestroyAll()

	assert.Greater(t, heard, 1<<17-50)
	assert.Zero(t, wrong)
}

func TestManyPairsOfOneEntityAreFoundAndEndedInAnyOrder(t *testing.T) {
	w := worldtest.New(t)
	hub, crowd := w.Spawn(), spawnCrowd(w, 50_000)
	for i, e := range crowd {
		entity.Relate(hub, e, owes{i})
		entity.Relate(e, hub, owes{-i})
	}
	var left []entity.Entity
	for i := range crowd {
		i = i * 7919 % len(crowd)
		if e := crowd[i]; entity.Pair[owes](hub, e).Sum != i || entity.Pair[owes](e, hub).Sum != -i {
			t.Fatalf("the pairs of entity %d have the wrong values", i)
		} else if i%1000 != 0 {
			entity.Unrelate[owes](hub, e)
			entity.Unrelate[owes](e, hub)
		}
	}
	for i := 0; i < len(crowd); i += 1000 {
		left = append(left, crowd[i])
	}
	assert.Equal(t, left, othersOf(entity.Targets[owes](hub)))
	assert.Equal(t, left, othersOf(entity.Sources[owes](hub)))
}

func TestALoopOverPairsEndsThoughItsBodyRelatesEachAnew(t *testing.T) {
	w := worldtest.New(t)
	bank, crowd := w.Spawn(), spawnCrowd(w, 100)
	for _, e := range crowd {
		entity.Relate(e, bank, owes{})
	}
	var visited []entity.Entity
	for e := range entity.Sources[owes](bank) {
		visited = append(visited, e)
		entity.Unrelate[owes](e, bank)
		entity.Relate(e, bank, owes{})
	}
	assert.Equal(t, crowd, visited)

	visited = nil
	for e := range entity.Sources[owes](bank) {
		visited = append(visited, e)
		bank.Destroy()
		entity.Relate(e, w.Spawn(), owes{})
	}
	assert.Equal(t, crowd[:1], visited)
}

func TestPairsCanBeReadInParallelButNotChanged(t *testing.T) {
	w := worldtest.New(t)
	bank := w.Spawn()
	for _, e := range spawnCrowd(w, 2000) {
		entity.Relate(e, bank, owes{1})
	}
	set := w.Track(with(entity.Related[owes]()))
	var sum atomic.Int64
	set.Parallel(func(c entity.Chunk) {
		for i := range c.Len() {
			to, debt := entity.Target[owes](c.Entity(i))
			debt.Sum++
			sum.Add(int64(entity.Pair[owes](c.Entity(i), to).Sum + len(othersOf(entity.Sources[DockedAt](to)))))
		}
	})
	assert.EqualValues(t, 4000, sum.Load())

	for op, change := range map[string]func(entity.Entity){
		"Relate":   func(e entity.Entity) { entity.Relate(e, bank, owes{}) },
		"Unrelate": func(e entity.Entity) { entity.Unrelate[owes](e, bank) },
	} {
		assert.Contains(t, panicOf(func() { set.Parallel(func(c entity.Chunk) { change(c.Entity(0)) }) }), op+" inside Set.Parallel")
	}
}

func TestRelationsAllocateNothingOnceWarm(t *testing.T) {
	w, sum := worldtest.New(t), 0
	watch(t, w, with(entity.Related[owes]()), nil, func(entity.Entity) {})
	world.PairRemoved.On(w.Events(), func(world.PairEvent) {})
	crowd := spawnCrowd(w, 50)
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		bank := w.Spawn()
		for _, e := range crowd {
			entity.Relate(e, bank, owes{1})
			entity.Relate(bank, e, owes{1})
		}
		for e, debt := range entity.Sources[owes](bank) {
			_, first := entity.Target[owes](e)
			sum += debt.Sum + first.Sum
		}
		for e := range entity.Targets[owes](bank) {
			entity.Unrelate[owes](bank, e)
		}
		bank.Destroy()
	}))
	assert.Equal(t, 21*100, sum)
}

func TestADeathEndsPairsInTheSameOrderWhicheverRelationCameFirst(t *testing.T) {
	play := func(relate ...func(entity.Entity)) string {
		w := worldtest.New(t)
		removed, e := worldtest.Collect(w, world.PairRemoved), w.Spawn()
		relate[0](e)
		relate[1](e)
		e.Destroy()
		require.Len(t, *removed, 2)
		return fmt.Sprint(*removed)
	}
	owe, dock := func(e entity.Entity) { entity.Relate(e, e, owes{}) }, func(e entity.Entity) { entity.Relate(e, e, DockedAt{}) }
	assert.Equal(t, play(owe, dock), play(dock, owe))
}
