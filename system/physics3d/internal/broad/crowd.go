package broad

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// restTicks is how long a thing must lie still to count as resting.
	restTicks = 32
	// few things are scanned faster than a grid finds them.
	few = 48
	// gridCost is about how many scans of the crowd it costs to sort it into a grid.
	gridCost = 8
)

// ball is a thing as a search reads it.
type ball struct {
	Spot
	tags   Tags
	radius float32 // rounded up
	id     int32
}

// crowd is the things that move.
type crowd struct {
	balls   []ball
	members []member
	places  []int32 // by id, from 1
	now     uint32

	// grid is good while sorted is set. waste is the work that a better one would have saved.
	grid   grid
	sorted bool
	waste  int
	// moves counts those since the last search, and served the searches of the last grid, up to a limit.
	moves, served int
}

type member struct {
	moved uint32 // in which tick
	// Its copy in a grid, and how far it has come since it was sorted.
	copy  int32
	grid  *grid
	drift float64
}

func (c *crowd) has(id int32) bool { return int(id) < len(c.places) && c.places[id] != 0 }

func (c *crowd) put(id int32, key uint64, middle *mgl64.Vec3, radius float64, tags Tags) {
	if !c.has(id) {
		c.balls, c.members = append(c.balls, ball{id: id}), append(c.members, member{})
		*slot(&c.places, id) = int32(len(c.balls))
		c.unsort()
	}
	i := c.places[id] - 1
	at, m := &c.balls[i], &c.members[i]
	if m.moved = c.now; c.sorted {
		m.drift += max(math.Abs(middle[0]-at.Middle[0]), math.Abs(middle[1]-at.Middle[1]), math.Abs(middle[2]-at.Middle[2]))
		c.moves++
	}
	at.Middle[0], at.Middle[1], at.Middle[2], at.Key = middle[0], middle[1], middle[2], key
	at.radius, at.tags = float32(radius*(1+1e-6)), tags
	if c.sorted && (c.moves > few+len(c.balls)/8 || !m.grid.update(m.copy, at, m.drift)) {
		c.unsort()
	}
}

// unsort gives up the grid. If that has paid well, the next search makes another.
func (c *crowd) unsort() {
	if c.sorted, c.waste = false, 0; c.served > 8*gridCost {
		c.waste = gridCost * len(c.balls)
	}
}

func (c *crowd) remove(id int32) {
	if !c.has(id) {
		return
	}
	i, last := c.places[id]-1, len(c.balls)-1
	if m := &c.members[i]; c.sorted {
		m.grid.balls[m.copy].tags = 0
	}
	c.balls[i], c.members[i] = c.balls[last], c.members[last]
	c.places[c.balls[i].id], c.places[id] = i+1, 0
	c.balls, c.members = c.balls[:last], c.members[:last]
}

func (c *crowd) tick(rested []int32) []int32 {
	if c.now++; c.now%restTicks == 0 {
		for i := range c.members {
			if c.now-c.members[i].moved > restTicks {
				rested = append(rested, c.balls[i].id)
			}
		}
	}
	return rested
}

// spend notes wasted work, and once there has been enough makes a grid for searches of a reach.
func (c *crowd) spend(work int, reach float64) {
	if c.waste += work; len(c.balls) > few && c.waste > gridCost*len(c.balls) {
		c.grid.sort(c.balls, reach, c)
		c.sorted, c.waste, c.served = true, 0, 0
	}
}

func (c *crowd) near(p *probe) {
	reach := p.Half[longest(&p.Half)]
	if c.moves = 0; !c.sorted {
		c.spend(len(c.balls), reach)
		p.scan(c.balls)
		return
	}
	c.served = min(c.served+1, 9*gridCost)
	before := len(p.ids) + len(p.spots)
	if work := c.grid.near(p); !c.grid.suits(reach) {
		c.spend(max(work-gridCost*(len(p.ids)+len(p.spots)-before), work/8), reach)
	}
}

// scan adds the balls that are found. It does not branch on that, since a guess is often wrong.
func (p *probe) scan(balls []ball) {
	x, y, z, radius, tags := p.Middle[0], p.Middle[1], p.Middle[2], p.Radius, p.tags
	if p.middles {
		n, square := len(p.spots), radius*radius
		found := slices.Grow(p.spots, len(balls))[:n+len(balls)]
		for i := range balls {
			b := &balls[i]
			found[n] = b.Spot
			n += bit(b.Square(x, y, z) <= square) & bit(b.tags&tags != 0)
		}
		p.spots = found[:n]
		return
	}
	n := len(p.ids)
	found := slices.Grow(p.ids, len(balls))[:n+len(balls)]
	for i := range balls {
		b := &balls[i]
		found[n] = b.id
		r := float64(b.radius) + radius
		n += bit(b.Square(x, y, z) <= r*r) & bit(b.tags&tags != 0)
	}
	p.ids = found[:n]
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// along is Index.Along. It returns its scratch list.
func (c *crowd) along(found []int32, p *path, tags Tags, visit func(int32) float64) []int32 {
	if c.moves = 0; !c.sorted {
		c.spend(len(c.balls), anyReach)
	}
	stride := 2 * c.grid.side
	if !c.sorted || p.length*few > stride*float64(len(c.balls)) {
		for i := range c.balls {
			if b := &c.balls[i]; b.tags&tags != 0 && p.meets(b) {
				p.length = visit(b.id)
			}
		}
		return found
	}
	for from := 0.0; from <= p.length; from += stride {
		half := min(stride, p.length-from) / 2
		piece := probe{Bounds: Bounds{p.Middle.Add(p.direction.Mul(from + half)), p.Half, p.Radius + half}, tags: tags, ids: found[:0]}
		for i, d := range p.direction {
			piece.Half[i] += math.Abs(d) * half
		}
		c.grid.near(&piece)
		found = piece.ids
		for _, id := range found {
			if p.meets(&c.balls[c.places[id]-1]) {
				p.length = visit(id)
			}
		}
	}
	return found
}

func (p *path) meets(b *ball) bool {
	d := &p.direction
	x, y, z := b.Middle[0]-p.Middle[0], b.Middle[1]-p.Middle[1], b.Middle[2]-p.Middle[2]
	along, r := x*d[0]+y*d[1]+z*d[2], float64(b.radius)+p.Radius
	x, y, z = x-along*d[0], y-along*d[1], z-along*d[2]
	return x*x+y*y+z*z <= r*r && along >= -r && along <= p.length+r
}
