package entity_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestManyTagsAndManySetsStayTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	tag := func() string { return fmt.Sprint("t", random.IntN(60)) }
	w := worldtest.New(t)
	model, sets := map[entity.Entity]map[string]bool{}, map[*entity.Set]entity.Query{}
	var all []entity.Entity
	var tracked []*entity.Set
	for step := range 12_000 { // enough for the store to forget unused shapes more than once
		switch first := tag(); {
		case len(all) < 40:
			w.SpawnMany(100, entity.NewPrefab(Frozen{}), nil)
			e := w.Spawn(entity.NewPrefab(entity.Tag(first)))
			all, model[e] = append(all, e), map[string]bool{first: true}
		case step%40 == 0:
			q := entity.Query{Tags: []string{first, tag()}[:1+random.IntN(2)], ExcludedTags: []string{tag()}[:random.IntN(2)]}
			tracked = append(tracked, w.Track(q))
			if sets[tracked[len(tracked)-1]] = q; len(tracked) > 10 {
				tracked[0].Release()
				tracked = tracked[1:]
			}
		default:
			e := all[random.IntN(len(all))]
			if model[e][first] {
				e.RemoveTag(first)
				delete(model[e], first)
			} else {
				e.AddTag(first)
				model[e][first] = true
			}
			require.True(t, slices.Equal(slices.Sorted(maps.Keys(model[e])), e.Tags()))
		}
		for _, set := range tracked {
			for _, e := range all {
				has := func(tag string) bool { return model[e][tag] }
				lacks := func(tag string) bool { return !has(tag) }
				if step%40 == 0 && set.Has(e) != (!slices.ContainsFunc(sets[set].Tags, lacks) && !slices.ContainsFunc(sets[set].ExcludedTags, has)) {
					t.Fatalf("step %d: %v with %v in %v", step, e, e.Tags(), sets[set])
				}
			}
		}
	}
}
