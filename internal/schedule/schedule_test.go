package schedule_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/schedule"
)

// plainSort is the rule of order, word for word. It is short of nodes on a cycle.
func plainSort(nodes []schedule.Node) []int {
	order := []int{}
	refers := func(refs []schedule.Ref, from, to int) bool {
		return slices.Contains(refs, schedule.Ref{Name: nodes[to].Name}) ||
			from != to && slices.Contains(refs, schedule.Ref{Type: nodes[to].Type})
	}
	for {
		best := -1
		for i, n := range nodes {
			free := !slices.Contains(order, i)
			for j, other := range nodes {
				free = free && (slices.Contains(order, j) || !refers(n.After, i, j) && !refers(other.Before, j, i))
			}
			if free && (best < 0 || n.Priority < nodes[best].Priority) {
				best = i
			}
		}
		if best < 0 {
			return order
		}
		order = append(order, best)
	}
}

func TestSortFollowsTheRuleOnRandomSchedules(t *testing.T) {
	r, cycles := rand.New(rand.NewPCG(1, 2)), 0
	someType := func() reflect.Type { return reflect.ArrayOf(r.IntN(8), reflect.TypeFor[int]()) }
	someRefs := func() []schedule.Ref {
		return [6][]schedule.Ref{{{Name: fmt.Sprint(r.IntN(10))}}, {{Type: someType()}}}[r.IntN(6)]
	}
	for range 1000 {
		nodes := make([]schedule.Node, r.IntN(10))
		for i := range nodes {
			nodes[i] = schedule.Node{Name: fmt.Sprint(i), Type: someType(), Priority: r.IntN(3), After: someRefs(), Before: someRefs()}
		}
		got, err := schedule.Sort(nodes)
		if want := plainSort(nodes); len(want) == len(nodes) {
			require.Equal(t, want, got)
		} else {
			require.ErrorIs(t, err, schedule.ErrCycle)
			cycles++
		}
	}
	require.InDelta(t, 500, cycles, 400, "both outcomes are tried")
}
