package broad

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func square(at cp.Vector, fixed bool) *cp.Shape {
	body := cp.NewBody(1, 1)
	if fixed {
		body.SetType(cp.BODY_STATIC)
	}
	body.SetPosition(at)
	return cp.NewBox(body, 1, 1, 0)
}

func (n *node) depth() int {
	if n == nil || n.leaf != nil {
		return 0
	}
	return 1 + max(n.children[0].depth(), n.children[1].depth())
}

func TestATreeStaysShallowInWhateverOrderItIsFilled(t *testing.T) {
	const size = 10_000
	for name, at := range map[string]func(i float64) cp.Vector{
		"rightward": func(i float64) cp.Vector { return cp.Vector{X: i} },
		"downward":  func(i float64) cp.Vector { return cp.Vector{Y: -i} },
		"diagonal":  func(i float64) cp.Vector { return cp.Vector{X: -i, Y: i} },
		"outward":   func(i float64) cp.Vector { return cp.Vector{X: i * math.Cos(i*math.Pi)} },
		"grid":      func(i float64) cp.Vector { return cp.Vector{X: math.Mod(i, 100), Y: math.Floor(i / 100)} },
	} {
		for _, fixed := range []bool{true, false} {
			x := New()
			var leaves []*Leaf
			for i := range size {
				leaves = append(leaves, x.Add(square(at(float64(i)), fixed)))
			}
			assert.LessOrEqual(t, leaves[0].tree.root.depth(), patientWork/size, name)

			for i, l := range leaves {
				l.Shape.Body().SetPosition(at(float64(size + i)))
				x.Moved(l)
			}
			assert.LessOrEqual(t, leaves[0].tree.root.depth(), patientWork/size, "%s, moved", name)
		}
	}
}

func TestEachTwoShapesThatMeetAreVisitedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	x := New()
	var leaves []*Leaf
	for round := range 60 {
		x.fixed.strict, x.moving.strict = round > 20, round > 20
		for i := range 30 {
			leaves = append(leaves, x.Add(square(cp.Vector{X: float64(round*30+i) / 2}, i%2 == 0)))
		}
		leaves = slices.DeleteFunc(leaves, func(l *Leaf) bool {
			body, chance := l.Shape.Body(), random.IntN(100)
			if chance < 20 {
				body.SetPosition(body.Position().Add(cp.Vector{X: random.NormFloat64(), Y: random.NormFloat64()}.Mult(0.2)))
				if l.tree == &x.fixed || chance < 10 {
					x.Moved(l)
				}
			} else if chance == 99 {
				x.Remove(l)
			}
			return l.Shape == nil
		})

		var want, got [][2]cp.HashValue
		note := func(list *[][2]cp.HashValue, a, b *cp.Shape) {
			if a.BB().Intersects(b.BB()) {
				*list = append(*list, [2]cp.HashValue{min(a.HashId(), b.HashId()), max(a.HashId(), b.HashId())})
			}
		}
		x.Pairs(func(a, b *cp.Shape, _ uint32) uint32 {
			note(&got, a, b)
			return 0
		})
		for i, a := range leaves {
			for _, b := range leaves[i+1:] {
				if a.tree == &x.moving || b.tree == &x.moving {
					note(&want, a.Shape, b.Shape)
				}
			}
		}
		slices.SortFunc(got, func(a, b [2]cp.HashValue) int { return slices.Compare(a[:], b[:]) })
		require.Equal(t, want, got, "round %d", round)
	}
	assert.LessOrEqual(t, max(x.fixed.root.depth(), x.moving.root.depth()), 2*fairDepth(len(leaves)), "they have been balanced on the way")
}

func TestPairsComeInTheEnginesOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	x, space := New(), cp.NewSpace()
	var want, got [][2]cp.HashValue
	space.NewCollisionHandler(0, 0).PreSolveFunc = func(arb *cp.Arbiter, _ *cp.Space, _ any) bool {
		a, b := arb.Shapes()
		want = append(want, [2]cp.HashValue{a.HashId(), b.HashId()})
		return false
	}
	twins := map[int]*Leaf{}
	var theirs []*cp.Shape
	for round := range 100 {
		for range 3 {
			at, fixed := cp.Vector{X: 12 * random.Float64(), Y: 12 * random.Float64()}, random.IntN(3) == 0
			ours, twin := square(at, fixed), square(at, fixed)
			if v := (cp.Vector{X: random.NormFloat64(), Y: random.NormFloat64()}); !fixed {
				ours.Body().SetVelocityVector(v)
				twin.Body().SetVelocityVector(v)
			}
			space.AddBody(twin.Body())
			twins[len(theirs)], theirs = x.Add(ours), append(theirs, space.AddShape(twin))
		}
		if i := random.IntN(len(theirs)); twins[i] != nil {
			x.Remove(twins[i])
			space.RemoveShape(theirs[i])
			delete(twins, i)
		}

		space.Step(0.02)
		for _, l := range twins {
			cp.BodyUpdatePosition(l.Shape.Body(), 0.02)
		}
		x.Pairs(func(a, b *cp.Shape, _ uint32) uint32 {
			if a.BB().Intersects(b.BB()) {
				got = append(got, [2]cp.HashValue{a.HashId(), b.HashId()})
			}
			return 0
		})

		require.Equal(t, want, got, "round %d", round)
		want, got = nil, nil
	}
}
