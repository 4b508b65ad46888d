package octree

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
)

func scatter(random *rand.Rand, reach float64) mgl64.Vec3 {
	return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(reach)
}

func randomBox(random *rand.Rand) (b Box) {
	switch random.IntN(40) {
	case 0:
		return Everywhere
	case 1, 2, 3, 4, 5, 6:
		return Box{} // many in one point
	}
	reach := []float64{0.01, 30, 30, 30, 30, 1e6, 1e14, 1e25}[random.IntN(8)]
	for axis, x := range scatter(random, reach) {
		b.Middle[axis], b.Half[axis] = float32(x), float32(random.ExpFloat64()*random.ExpFloat64())
	}
	return b
}

func (f *Forest) liveNodes() int {
	live := len(f.nodes) - 1
	for at := f.spare; at != 0; at = f.nodes[at].parent {
		live--
	}
	return live
}

func TestSearchesFindWhatTestingEveryBoxDoes(t *testing.T) {
	const ids = 1500
	random := rand.New(rand.NewPCG(1, 2))
	var forest Forest
	var trees [2]Tree
	var boxes [ids]Box
	var homes [ids]*Tree
	for range 150 {
		for range 100 {
			id := random.Uint32N(ids)
			switch action := random.IntN(6); {
			case action == 0:
				forest.Remove(id)
				homes[id] = nil
				continue
			case action < 3 && homes[id] != nil:
				boxes[id].Middle[random.IntN(3)] += float32(random.NormFloat64())
			default:
				boxes[id], homes[id] = randomBox(random), &trees[random.IntN(2)]
			}
			forest.Put(homes[id], id, boxes[id])
		}
		planes := []Plane{scatter(random, 1).Vec4(5), scatter(random, 1).Vec4(-5), scatter(random, 1).Vec4(0)}
		ray := Ray{Origin: scatter(random, 5), Direction: scatter(random, 1), Far: 100}
		ray.Direction[random.IntN(3)] *= float64(random.IntN(2))
		var within, crossed, visited []uint32
		for id := range uint32(ids) {
			if b := &boxes[id]; homes[id] == &trees[0] && !b.Outside(planes) {
				within = append(within, id)
			}
			if b := &boxes[id]; homes[id] == &trees[0] && ray.crosses(affine.Widen(b.Middle), affine.Widen(b.Half)) {
				crossed = append(crossed, id)
			}
		}
		forest.Along(trees[0], &ray, func(id uint32) { visited = append(visited, id) })
		require.Equal(t, within, slices.Sorted(slices.Values(forest.Within(trees[0], planes, nil))))
		require.Equal(t, crossed, slices.Sorted(slices.Values(visited)))
	}
	for id := range uint32(ids) {
		forest.Remove(id)
	}
	forest.Fell(&trees[0])
	forest.Fell(&trees[1])
	assert.Zero(t, forest.liveNodes())
}

func TestBoxesThatWereHugeSinkIntoSmallCellsAgain(t *testing.T) {
	var forest Forest
	var tree Tree
	for _, size := range []float32{1e30, 1e12, 1} {
		for id := range uint32(10_000) {
			place := mgl32.Vec3{float32(id % 100), 0, float32(id / 100)}
			forest.Put(&tree, id, Box{place.Mul(size), mgl32.Vec3{size, size, size}.Mul(0.4)})
		}
	}

	for _, n := range forest.nodes {
		held := 0
		for at := n.first; at != 0; at = forest.items[at-1].next {
			held++
		}
		require.LessOrEqual(t, held, capacity)
	}
}

func TestATreeShrinksWhenAStrayBoxComesBack(t *testing.T) {
	var forest Forest
	var tree Tree
	for id, x := range []float32{0, 1, 2, 1e12} {
		forest.Put(&tree, uint32(id), Box{mgl32.Vec3{x}, mgl32.Vec3{1, 1, 1}})
	}
	require.Greater(t, forest.liveNodes(), 30)

	forest.Put(&tree, 3, Box{})

	assert.Less(t, forest.liveNodes(), 5)
}
