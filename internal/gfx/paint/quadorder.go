package paint

import (
	"math"
	"sort"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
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
	indices, spare []uint32
	// ranks and groups are by index. groups is not filled for a list that has only one.
	ranks  []uint32
	groups []int32
	// A rank is so many steps from the farthest depth.
	farthest, steps float32
}

func (o *quadOrder) sort(list *stage.QuadList, view *stage.View) {
	n := len(list.Heads)
	o.indices, o.spare, o.ranks = resized(o.indices, n), resized(o.spare, n), resized(o.ranks, n)
	if first := 0; len(list.Groups) > 1 {
		o.groups = resized(o.groups, n)
		for i := range list.Groups {
			fill(o.groups[first:list.Groups[i].End], int32(i))
			first = list.Groups[i].End
		}
	}
	o.measure(list, view)
	indices, spare, ranks := o.indices, o.spare, o.ranks
	var low, high [1 << digitBits]uint32
	for i, depth := range ranks {
		rank := o.rank(math.Float32frombits(depth))
		ranks[i] = rank
		low[rank&digitMask]++
		high[rank>>digitBits&digitMask]++
	}
	startsOf(&low)
	startsOf(&high)
	for i, rank := range ranks {
		next := &low[rank&digitMask]
		spare[*next] = uint32(i)
		*next++
	}
	for _, i := range spare {
		next := &high[ranks[i]>>digitBits&digitMask]
		indices[*next] = i
		*next++
	}
}

// measure leaves the bits of each quad's depth in place of its rank, and spreads the ranks over
// the depths that there are. A stray quad far out of sight does not cost the others their order.
func (o *quadOrder) measure(list *stage.QuadList, view *stage.View) {
	x, y, z := affine.Narrow(view.Forward).Elem()
	nearest, farthest := float32(math.Inf(1)), float32(math.Inf(-1))
	quads, ranks := list.Heads, o.ranks[:len(list.Heads)]
	for i := range quads {
		at := &quads[i].Position
		depth := at[0]*x + at[1]*y + at[2]*z
		ranks[i] = math.Float32bits(depth)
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

// startsOf turns how many there are of each digit into where the first of them goes.
func startsOf(counts *[1 << digitBits]uint32) {
	var sum uint32
	for i, count := range counts {
		counts[i], sum = sum, sum+count
	}
}

// behind returns how many quads are farther than a depth. It is 0 if they were not sorted.
func (o *quadOrder) behind(depth float32) int {
	rank := o.rank(depth)
	return sort.Search(len(o.indices), func(i int) bool { return o.ranks[o.indices[i]] >= rank })
}
