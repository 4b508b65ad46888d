package broad

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

func (t *tree) near(found []int32, b box, tags Tags) []int32 {
	if len(t.waiting) > 0 {
		t.admit()
	}
	stack := append(t.stack[:0], t.root)
	for len(stack) > 0 {
		at := &t.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		for at.tags&tags != 0 && at.low[0] <= b.high[0] && at.high[0] >= b.low[0] &&
			at.low[2] <= b.high[2] && at.high[2] >= b.low[2] && at.low[1] <= b.high[1] && at.high[1] >= b.low[1] {
			if at.left == 0 {
				found = append(found, at.right)
				break
			}
			stack, at = append(stack, at.right), &t.nodes[at.left]
		}
	}
	t.stack = stack
	return found
}

// visit is a node that a path enters at a distance.
type visit struct {
	node     int32
	distance float64
}

// slabs tells where a path enters boxes.
type slabs struct {
	start   box
	inverse mgl64.Vec3
	tags    Tags
}

// entry is infinite for a node that the path misses.
func (s *slabs) entry(n *node, length float64) float64 {
	if n.tags&s.tags == 0 {
		return math.Inf(1)
	}
	enter, leave := 0.0, length
	for i := range 3 {
		a, b := (n.low[i]-s.start.high[i])*s.inverse[i], (n.high[i]-s.start.low[i])*s.inverse[i]
		if a > b {
			a, b = b, a
		}
		if a > enter { // false for the NaN of a path that lies in a face
			enter = a
		}
		if b < leave {
			leave = b
		}
	}
	if enter > leave {
		return math.Inf(1)
	}
	return enter
}

func (t *tree) along(p *path, tags Tags, found func(int32) float64) {
	if t.empty() {
		return
	}
	if len(t.waiting) > 0 {
		t.admit()
	}
	s := slabs{boxOf(&p.Bounds), mgl64.Vec3{1 / p.direction[0], 1 / p.direction[1], 1 / p.direction[2]}, tags}
	visits := append(t.visits[:0], visit{t.root, s.entry(&t.nodes[t.root], p.length)})
	for len(visits) > 0 {
		next := visits[len(visits)-1]
		visits = visits[:len(visits)-1]
		for next.distance <= p.length {
			at := &t.nodes[next.node]
			if at.left == 0 {
				p.length = found(at.right)
				break
			}
			other := visit{at.right, s.entry(&t.nodes[at.right], p.length)}
			if next = (visit{at.left, s.entry(&t.nodes[at.left], p.length)}); other.distance < next.distance {
				next, other = other, next
			}
			if other.distance <= p.length {
				visits = append(visits, other)
			}
		}
	}
	t.visits = visits
}
