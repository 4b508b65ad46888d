package frozen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// A relation of each kind.
type (
	likes struct {
		Much int
		Via  entity.ID
	}
	dockedAt struct {
		entity.Exclusive
		Bay int
	}
	partOf struct{ entity.Dependent }
	aboard struct {
		entity.Exclusive
		entity.Dependent
		Seat string
	}
)

func registerRelations(s *entity.Store) error {
	return errors.Join(
		entity.Register(s, "Likes", likes{Much: 1}), entity.Register(s, "DockedAt", dockedAt{}),
		entity.Register(s, "PartOf", partOf{}), entity.Register(s, "Aboard", aboard{}),
	)
}

// pairsOf tells of the pairs that e is in, on either side, in their order.
func pairsOf(e entity.Entity) (lines []string) {
	lines = append(lines, sides(e, "likes", "liked by", func(l *likes) any { return l.Much })...)
	lines = append(lines, sides(e, "docked at", "the dock of", func(d *dockedAt) any { return d.Bay })...)
	lines = append(lines, sides(e, "part of", "made of", func(*partOf) any { return "-" })...)
	return append(lines, sides(e, "aboard", "carries", func(a *aboard) any { return a.Seat })...)
}

func sides[R any](e entity.Entity, to, from string, value func(*R) any) (lines []string) {
	tell := func(verb string, other entity.Entity, pair *R) {
		lines = append(lines, fmt.Sprint(verb, " ", cmp.Or(other.Name(), fmt.Sprint(uint64(other.ID()))), " ", fmt.Sprint(value(pair))))
	}
	for target, pair := range entity.Targets[R](e) {
		tell(to, target, pair)
	}
	for source, pair := range entity.Sources[R](e) {
		tell(from, source, pair)
	}
	return lines
}

func relatingWorld(t *testing.T) *worldtest.World {
	w := worldtest.New(t)
	require.NoError(t, registerRelations(w.Store()))
	return w
}

func relationsOfToday(t *testing.T) []byte {
	w := relatingWorld(t)
	spawn := func(name string) entity.Entity {
		e := w.Spawn()
		require.NoError(t, e.SetName(name))
		return e
	}
	ann, bob, cat, ship, mast, pier, wreck := spawn("ann"), spawn("bob"), spawn("cat"), spawn("ship"), spawn("mast"), spawn("pier"), spawn("wreck")
	entity.Relate(ann, cat, likes{Much: 3})
	entity.Relate(bob, cat, likes{Much: -2, Via: ann.ID()})
	entity.Relate(ann, bob, likes{Much: 5})
	entity.Relate(ann, wreck, likes{Much: 6})
	entity.Relate(cat, cat, likes{Much: 99})
	entity.Unrelate[likes](ann, cat)
	entity.Relate(ann, cat, likes{Much: 9}) // now the last, from both sides
	ann.Add(likes{Much: 4})                 // a component, and no pair
	entity.Relate(ship, wreck, dockedAt{Bay: 1})
	entity.Relate(ship, pier, dockedAt{Bay: 2})
	entity.Relate(mast, ship, partOf{})
	entity.Relate(ship, mast, partOf{})
	entity.Relate(bob, ship, aboard{Seat: "bow"})
	bob.SetActive(false)
	wreck.Destroy()
	return written(t, w.World)
}

func TestV2SaveBringsBackPairsOfEveryKind(t *testing.T) {
	file := frozenFile(t, "v2.relations.save", func() []byte { return relationsOfToday(t) })
	w := relatingWorld(t)
	docked := w.Track(entity.Query{Required: entity.Types(entity.Related[dockedAt]())})
	pairs := func() map[string][]string {
		all := map[string][]string{}
		for e := range w.Entities() {
			all[e.Name()] = pairsOf(e)
		}
		return all
	}

	require.NoError(t, save.Read(w.World, bytes.NewReader(file)))

	assert.Equal(t, map[string][]string{
		"ann":  {"likes bob 5", "likes cat 9"},
		"bob":  {"likes cat -2", "liked by ann 5", "aboard ship bow"},
		"cat":  {"likes cat 99", "liked by bob -2", "liked by cat 99", "liked by ann 9"},
		"ship": {"docked at pier 2", "part of mast -", "made of mast -", "carries bob bow"},
		"mast": {"part of ship -", "made of ship -"},
		"pier": {"the dock of ship 2"},
	}, pairs())
	assert.Equal(t, w.Find("ann").ID(), entity.Pair[likes](w.Find("bob"), w.Find("cat")).Via)
	assert.Equal(t, &likes{Much: 4}, entity.Get[likes](w.Find("ann")))
	assert.Equal(t, w.Find("ship"), docked.First())
	assert.Equal(t, file, written(t, w.World))
	assert.Equal(t, file, relationsOfToday(t))

	entity.Relate(w.Find("ship"), w.Find("cat"), dockedAt{Bay: 7})
	assert.Empty(t, pairsOf(w.Find("pier")), "a ship has one dock")
	w.Find("mast").Destroy()
	assert.Equal(t, map[string][]string{
		"ann": {"likes cat 9"}, "cat": {"likes cat 99", "liked by cat 99", "liked by ann 9"}, "pier": nil,
	}, pairs(), "the ship goes with its mast, and bob with the ship")
}
