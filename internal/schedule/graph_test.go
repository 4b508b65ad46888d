package schedule_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/schedule"
)

func TestTheGraphRefusesJustWhatCannotBeSorted(t *testing.T) {
	types := []reflect.Type{
		reflect.TypeFor[bytes.Buffer](), reflect.TypeFor[strings.Reader](), reflect.TypeFor[strings.Builder](), reflect.TypeFor[int](),
		reflect.TypeFor[io.Reader](), reflect.TypeFor[io.Writer](),
	}
	random := rand.New(rand.NewPCG(1, 2))
	refs := func() (list []schedule.Ref) {
		for range random.IntN(5) / 2 {
			ref := schedule.Ref{Name: fmt.Sprint(random.IntN(12))}
			if random.IntN(8) == 0 {
				ref = schedule.Ref{Type: types[random.IntN(len(types))]}
				if random.IntN(3) == 0 {
					ref = schedule.Ref{TypeName: schedule.NameOf(ref.Type)}
				}
			}
			list = append(list, ref)
		}
		return list
	}
	var graph schedule.Graph
	var in []*schedule.Node
	outcomes := map[bool]int{}
	for range 5000 {
		n := &schedule.Node{Name: fmt.Sprint(random.IntN(12)), Type: types[random.IntN(4)], After: refs(), Before: refs()}
		if i := slices.IndexFunc(in, func(other *schedule.Node) bool { return other.Name == n.Name }); i >= 0 {
			graph.Remove(in[i])
			in = slices.Delete(in, i, i+1)
		}
		nodes := []schedule.Node{*n}
		for _, other := range in {
			nodes = append(nodes, *other)
		}
		_, err := schedule.Sort(nodes)

		added := graph.Add(n)

		require.Equal(t, err == nil, added, nodes)
		if outcomes[added]++; added {
			in = append(in, n)
		}
	}
	require.Greater(t, min(outcomes[true], outcomes[false]), 1000)
}
