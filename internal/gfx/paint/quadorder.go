package paint

import (
	"math"
	"sort"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// A quad's rank has two digits of digitBits. That tells depths apart about as well as a depth buffer.
const (
	digitBits = 11
	digitMask = 1<<digitBits - 1
	lastRank  = 1<<(2*digitBits) - 1
)

// quadOrder sorts quads far to near in linear time. Those of one depth keep their order.
type quadOrder struct {
	places, spare []quadPlace
	groups        []int32 // by index
	// A rank is so many steps from the farthest depth.
	farthest, steps float32
}

type quadPlace struct{ rank, index uint32 }

func (o *quadOrder) sort(list *stage.QuadList, view *stage.View) {
	n, first := len(list.Quads), 0
	o.places, o.spare, o.groups = resized(o.places, n), resized(o.spare, n), resized(o.groups, n)
	for i := range list.Groups {
		fill(o.groups[first:list.Groups[i].End], int32(i))
		first = list.Groups[i].End
	}
	o.measure(list, view)
	var low, high [1 << digitBits]uint32
	for i := range o.places {
		rank := o.rank(math.Float32frombits(o.places[i].rank))
		o.places[i].rank = rank
		low[rank&digitMask]++
		high[rank>>digitBits&digitMask]++
	}
	deal(o.spare, o.places, &low, 0)
	deal(o.places, o.spare, &high, digitBits)
}

// measure leaves the bits of each quad's depth in place of its rank, and spreads the ranks over
// the depths that there are. A stray quad far out of sight does not cost the others their order.
func (o *quadOrder) measure(list *stage.QuadList, view *stage.View) {
	x, y, z := narrow(view.Forward).Elem()
	nearest, farthest := float32(math.Inf(1)), float32(math.Inf(-1))
	for i := range list.Quads {
		at := &list.Quads[i].Position
		depth := at[0]*x + at[1]*y + at[2]*z
		o.places[i] = quadPlace{math.Float32bits(depth), uint32(i)}
		if depth < nearest {
			nearest = depth
		}
		if depth > farthest {
			farthest = depth
		}
	}
	near, far := view.Depths()
	eye := view.Eye.Dot(view.Forward)
	nearest, o.farthest = max(nearest, float32(eye+near-(far-near))), min(farthest, float32(eye+far))
	o.steps = (lastRank - 2) / max(o.farthest-nearest, 1e-3)
}

// rank is 0 for what is beyond all quads in sight, and for a NaN.
func (o *quadOrder) rank(depth float32) uint32 {
	switch rank := (o.farthest-depth)*o.steps + 1; {
	case rank >= lastRank:
		return lastRank
	case rank > 0:
		return uint32(int32(rank))
	}
	return 0
}

// deal orders places by one digit of their ranks, which has been counted.
func deal(to, from []quadPlace, counts *[1 << digitBits]uint32, shift uint) {
	var sum uint32
	for i, count := range counts {
		counts[i], sum = sum, sum+count
	}
	for _, place := range from {
		next := &counts[place.rank>>(shift&31)&digitMask]
		to[*next] = place
		*next++
	}
}

// behind returns how many quads are farther than a depth. It is 0 if they were not sorted.
func (o *quadOrder) behind(depth float32) int {
	rank := o.rank(depth)
	return sort.Search(len(o.places), func(i int) bool { return o.places[i].rank >= rank })
}
