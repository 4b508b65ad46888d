package broad

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// grid is balls, sorted by the cells of their middles. It repeats along each axis, so one that strays
// far off costs nothing. Those that are much larger than the rest are in a coarser grid.
type grid struct {
	balls   []ball
	starts  []int32 // in balls, by cell; a row of cells lies along X
	cells   [3]int  // powers of two
	side    float64
	inverse float64
	// overhang is the greatest radius, and drift how far a middle may have left its cell.
	overhang, drift float64

	coarser *grid
	large   []ball
	homes   []int32
}

// anyReach asks for a grid with a few balls in each cell, whatever is searched for.
const anyReach = -1

// sort fills g for searches of a reach, and tells the members where their copies are.
func (g *grid) sort(balls []ball, reach float64, owner *crowd) {
	var sum float64
	for i := range balls {
		sum += float64(balls[i].radius)
	}
	largest := max(2*sum/float64(len(balls)), reach/4)
	g.overhang, g.drift, g.large = 0, 0, g.large[:0]
	for i := range balls {
		if b := &balls[i]; float64(b.radius) > largest {
			g.large = append(g.large, *b)
		} else if float64(b.radius) > g.overhang {
			g.overhang = float64(b.radius)
		}
	}
	g.layOut(extent(balls), len(balls), reach)
	g.fill(balls, largest, owner)
	if len(g.large) > 0 {
		if g.coarser == nil {
			g.coarser = new(grid)
		}
		g.coarser.sort(g.large, reach, owner)
	}
}

// extent returns the size of the box that holds most of the balls.
func extent(balls []ball) (size mgl64.Vec3) {
	const samples = 32
	var at [samples]float64
	for axis := range size {
		for i := range at {
			at[i] = balls[i*len(balls)/samples].Middle[axis]
		}
		slices.Sort(at[:])
		size[axis] = (at[samples-2] - at[1]) * 1.2
	}
	return size
}

func (g *grid) layOut(size mgl64.Vec3, balls int, reach float64) {
	g.side = max(max(reach, 0)+g.overhang, 1e-4)
	for reach == anyReach && 4*(size[0]/g.side+1)*(size[1]/g.side+1)*(size[2]/g.side+1) > float64(max(balls, few)) {
		g.side *= 1.5
	}
	g.inverse, g.cells = 1/g.side, [3]int{1, 1, 1}
	for cells := 1; cells < 2*balls; cells *= 2 {
		axis := longest(&size)
		if size[axis] <= g.side {
			break
		}
		size[axis] /= 2
		g.cells[axis] *= 2
	}
}

func (g *grid) cell(x float64, axis int) int {
	return int(int64(math.Floor(x*g.inverse)) & int64(g.cells[axis]-1))
}

func (g *grid) fill(balls []ball, largest float64, owner *crowd) {
	cells := g.cells[0] * g.cells[1] * g.cells[2]
	// The room is for any layout of so many balls, so that a crowd which spreads allocates nothing.
	g.starts = slices.Grow(g.starts[:0], 4*len(balls)+2)[:cells+2]
	g.homes, g.balls = slices.Grow(g.homes[:0], len(balls))[:len(balls)], slices.Grow(g.balls[:0], len(balls))[:len(balls)-len(g.large)]
	clear(g.starts)
	for i := range balls {
		if b := &balls[i]; float64(b.radius) <= largest {
			home := (g.cell(b.Middle[1], 1)*g.cells[2]+g.cell(b.Middle[2], 2))*g.cells[0] + g.cell(b.Middle[0], 0)
			g.homes[i] = int32(home)
			g.starts[home+2]++
		}
	}
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	for i := range balls {
		if b := &balls[i]; float64(b.radius) <= largest {
			next, m := &g.starts[g.homes[i]+1], &owner.members[owner.places[b.id]-1]
			g.balls[*next], m.grid, m.copy, m.drift = *b, g, *next, 0
			*next++
		}
	}
}

// update overwrites the copy of a ball that has drifted so far, and reports whether g is still of use.
func (g *grid) update(copy int32, b *ball, drift float64) bool {
	g.balls[copy], g.overhang, g.drift = *b, max(g.overhang, float64(b.radius)), max(g.drift, drift)
	return g.overhang+g.drift <= 3*g.side
}

func (g *grid) suits(reach float64) bool {
	reach += g.overhang
	return reach > g.side/2 && reach < 2*g.side && g.drift < g.side/8
}

// span returns the first cell of a place along an axis, and how many it has.
func (g *grid) span(place *probe, axis int) (first, count int) {
	if g.cells[axis] == 1 {
		return 0, 1
	}
	reach := place.Half[axis] + g.drift
	if !place.middles {
		reach += g.overhang
	}
	low, high := math.Floor((place.Middle[axis]-reach)*g.inverse), math.Floor((place.Middle[axis]+reach)*g.inverse)
	if cells := g.cells[axis]; high-low >= float64(cells-1) {
		return 0, cells
	}
	return int(int64(low) & int64(g.cells[axis]-1)), int(high-low) + 1
}

// near does a search. work is how many balls and rows it has looked at.
func (g *grid) near(place *probe) (work int) {
	if len(g.large) > 0 {
		work = g.coarser.near(place)
	}
	x, xs := g.span(place, 0)
	y, ys := g.span(place, 1)
	z, zs := g.span(place, 2)
	wrapped := max(x+xs-g.cells[0], 0)
	for j := y; j < y+ys; j++ {
		for k := z; k < z+zs; k++ {
			row := g.starts[(j&(g.cells[1]-1)*g.cells[2]+k&(g.cells[2]-1))*g.cells[0]:]
			balls := g.balls[row[x]:row[x+xs-wrapped]]
			place.scan(balls)
			if work += len(balls) + 4; wrapped > 0 {
				place.scan(g.balls[row[0]:row[wrapped]])
			}
		}
	}
	return work
}
