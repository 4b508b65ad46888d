package save_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	Owes    struct{ Sum int }
	Follows struct {
		entity.Exclusive
		Sum int
	}
	PartOf struct{ entity.Dependent }
)

// worldOf returns a world that knows R as "R", with three entities.
func worldOf[R any](t *testing.T, defaults R, opts ...entity.RegisterOption) (w *world.World, a, b, c entity.Entity) {
	t.Helper()
	w = worldtest.New(t).World
	require.NoError(t, entity.Register(w.Store(), "R", defaults, opts...))
	return w, w.Spawn(), w.Spawn(), w.Spawn()
}

// pairsIn lists the targets and the sources of every entity.
func pairsIn[R any](w *world.World) (list []string) {
	for e := range w.Entities() {
		for to, v := range entity.Targets[R](e) {
			list = append(list, fmt.Sprintf("%v→%v %v", e, to, *v))
		}
		for from := range entity.Sources[R](e) {
			list = append(list, fmt.Sprintf("%v←%v", e, from))
		}
	}
	return list
}

// debts returns a save in which the first entity owes the two others.
func debts(t *testing.T) []byte {
	t.Helper()
	w, a, b, c := worldOf(t, Owes{})
	entity.Relate(a, c, Owes{1})
	entity.Relate(a, b, Owes{2})
	return saved(t, w)
}

func TestPairsComeBackInBothOrdersOfRelating(t *testing.T) {
	w, a, b, c := worldOf(t, Owes{})
	for i, pair := range [][2]entity.Entity{{b, a}, {c, b}, {c, a}, {a, a}, {a, c}, {b, c}} {
		entity.Relate(pair[0], pair[1], Owes{i})
	}
	entity.Unrelate[Owes](b, a)
	entity.Relate(b, a, Owes{9})
	entity.Add(c, Owes{7})
	file := saved(t, w)
	loaded, old, _, _ := worldOf(t, Owes{})
	entity.Relate(old, old, Owes{-1})
	debtors := loaded.Track(entity.Query{Required: entity.Types(entity.Related[Owes]())})

	reload(t, loaded, file)

	assert.Equal(t, pairsIn[Owes](w), pairsIn[Owes](loaded))
	assert.Equal(t, 3, debtors.Len())
	assert.Equal(t, &Owes{7}, entity.Get[Owes](loaded.Entity(c.ID())))
	assert.Nil(t, entity.Pair[Owes](old, old))
	assert.Equal(t, file, saved(t, loaded))
}

func TestASaveWhosePairsHaveAllEndedIsOfVersionOne(t *testing.T) {
	w, a, b, _ := worldOf(t, Owes{})
	before := saved(t, w)
	entity.Relate(a, b, Owes{})
	assert.EqualValues(t, 2, saved(t, w)[8])
	entity.Unrelate[Owes](a, b)
	assert.Equal(t, before, saved(t, w))
}

func TestAnUnregisteredRelationIsRefusedBothWays(t *testing.T) {
	w := worldtest.New(t)
	e := w.Spawn()
	entity.Relate(e, e, Owes{})

	assert.ErrorContains(t, save.Write(w.World, new(bytes.Buffer)), "entity 0v1 has the unregistered relation save_test.Owes")
	err := save.Read(w.World, bytes.NewReader(debts(t)))
	require.ErrorIs(t, err, save.ErrIncompatible)
	assert.ErrorContains(t, err, `the relation "R", which is not registered`)
	assert.NotNil(t, entity.Pair[Owes](e, e))
}

func TestATransientRelationIsNeitherWrittenNorRead(t *testing.T) {
	w, a, b, _ := worldOf(t, Owes{}, entity.Transient())
	entity.Relate(a, b, Owes{})
	for _, file := range [][]byte{saved(t, w), debts(t)} {
		reload(t, w, file)
		assert.Empty(t, pairsIn[Owes](w))
	}
}

func TestARelationChangesAsAComponentDoes(t *testing.T) {
	type grown struct{ Sum, Interest int }
	w, _, _, _ := worldOf(t, grown{Interest: 5})
	reload(t, w, debts(t))
	assert.Equal(t, []string{"0v1→2v1 {1 5}", "0v1→1v1 {2 5}"}, pairsIn[grown](w)[:2])

	type cents float64
	w = worldtest.New(t).World
	require.NoError(t, entity.Register(w.Store(), "Cents", cents(0), entity.FormerName("R"),
		entity.Migrate(1, func(old Owes) (cents, error) { return cents(100 * old.Sum), nil })))
	reload(t, w, debts(t))
	assert.Equal(t, []string{"0v1→2v1 100", "0v1→1v1 200"}, pairsIn[cents](w)[:2])
}

func TestARelationMayBecomeExclusiveOnlyIfTheSaveFits(t *testing.T) {
	w, a, b, _ := worldOf(t, Owes{})
	entity.Relate(a, b, Owes{3})
	now, _, _, _ := worldOf(t, Follows{})
	reload(t, now, saved(t, w))

	err := save.Read(now, bytes.NewReader(debts(t)))

	require.ErrorIs(t, err, save.ErrIncompatible)
	assert.ErrorContains(t, err, "entity 0v1 has several targets of R, which is now entity.Exclusive")
	assert.Equal(t, 3, entity.Pair[Follows](now.Entity(a.ID()), now.Entity(b.ID())).Sum)
}

func TestTwoRelationsMergeUnlessTheyShareAPair(t *testing.T) {
	w, a, b, c := worldOf(t, Owes{})
	require.NoError(t, entity.Register(w.Store(), "Follows", Follows{}))
	entity.Relate(a, b, Owes{1})
	entity.Relate(a, c, Follows{Sum: 2})
	merged, _, _, _ := worldOf(t, Owes{}, entity.FormerName("Follows"))
	reload(t, merged, saved(t, w))
	assert.Len(t, pairsIn[Owes](merged), 4)

	entity.Relate(a, b, Follows{})
	assert.ErrorContains(t, save.Read(merged, bytes.NewReader(saved(t, w))), "the pair from 0v1 to 1v1 under two names of R")
}

func TestAnUnsavedEntityTakesItsPairsAndDependentsOutOfASave(t *testing.T) {
	w, a, b, unsaved := worldOf(t, Owes{})
	require.NoError(t, entity.Register(w.Store(), "PartOf", PartOf{}))
	entity.Add(unsaved, world.Unsaved{})
	entity.Relate(a, unsaved, Owes{1})
	entity.Relate(unsaved, b, Owes{2})
	entity.Relate(b, a, Owes{3})
	part, hero, partOfChild := w.Spawn(), w.Spawn(world.Persistent{}), w.Spawn()
	entity.Relate(part, unsaved, PartOf{})
	entity.Relate(hero, unsaved, PartOf{})
	entity.Relate(partOfChild, w.Spawn(entity.ChildOf(part)), PartOf{})
	debtors := w.Track(entity.Query{Required: entity.Types(entity.Related[Owes]())})

	reload(t, w, saved(t, w))

	assert.Equal(t, []string{"0v1←1v1", "1v1→0v1 {3}"}, pairsIn[Owes](w))
	assert.Equal(t, 1, debtors.Len())
	assert.Equal(t, 3, w.EntityCount())
	assert.True(t, w.Entity(hero.ID()).Alive())
}

func TestAPersistentChildOfADependentThatIsLeftOutIsSaved(t *testing.T) {
	w, cart, hero, track := worldOf(t, PartOf{})
	entity.Add(track, world.Unsaved{})
	hero.Add(world.Persistent{}, entity.ChildOf(cart))
	entity.Relate(cart, track, PartOf{})

	reload(t, w, saved(t, w))

	assert.Equal(t, 1, w.EntityCount())
	assert.True(t, w.Entity(hero.ID()).Alive())
}

func TestPairsAndComponentsShareWhatTheyPointAt(t *testing.T) {
	type shares struct{ Sum *int }
	w, a, b, _ := worldOf(t, shares{})
	entity.Relate(a, b, *entity.Add(a, shares{new(int)}))
	reload(t, w, saved(t, w))
	a, b = w.Entity(a.ID()), w.Entity(b.ID())
	assert.Same(t, entity.Get[shares](a).Sum, entity.Pair[shares](a, b).Sum)

	require.NoError(t, entity.Register(w.Store(), "Owes", Owes{}))
	entity.Pair[shares](a, b).Sum = &entity.Relate(b, a, Owes{}).Sum
	assert.ErrorContains(t, save.Write(w, new(bytes.Buffer)), "the pair from 0v1 to 1v1: R.Sum")
}

func TestALoopOverPairsEndsWithALoad(t *testing.T) {
	w, _, _, _ := worldOf(t, Owes{})
	reload(t, w, debts(t))
	visits := 0
	for range entity.Targets[Owes](slices.Collect(w.Entities())[0]) {
		visits++
		reload(t, w, debts(t))
	}
	assert.Equal(t, 1, visits)
}

func TestDamagedPairsAreRefusedOrLoadWhole(t *testing.T) {
	file, start := debts(t), len("ORRERYSV")+4
	for range 2 {
		start += 4 + int(binary.LittleEndian.Uint32(file[start:])) + 4
	}
	w, _, _, _ := worldOf(t, Owes{})
	var refusals string
	for at := start + 4; at < len(file)-4; at++ {
		for _, b := range []byte{0, 1, 2, 3, 127} {
			spoilt := slices.Clone(file)
			spoilt[at] = b
			binary.LittleEndian.PutUint32(spoilt[len(file)-4:], crc32.ChecksumIEEE(spoilt[start+4:len(file)-4]))
			before := pairsIn[Owes](w)
			if err := save.Read(w, bytes.NewReader(spoilt)); err != nil {
				refusals += err.Error()
				require.Equal(t, before, pairsIn[Owes](w))
			}
		}
	}
	for _, cause := range []string{"belongs to no entity", "the pair from 0v1 to 1v1 twice", "2 sources and 1 targets"} {
		assert.Contains(t, refusals, cause)
	}
}
