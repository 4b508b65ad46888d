// Package broad finds the things that may be near a place or a line.
//
//	var index broad.Index
//	index.Put(id, key, &bounds, tags) // and Move, for what is likely to move again
//	ids = index.Near(ids[:0], &place, tags)
//
// What rests is in a tree of boxes. What moves is in a plain list, which costs next to nothing to keep,
// and is sorted into a grid only once enough searches have paid for that.
//
// Near and Along give all that they should, and perhaps more, in no order. Both depend on the
// index's history, so an exact test and a sort must follow.
package broad

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Bounds is the part of a box along the axes that lies in a ball about the same middle.
type Bounds struct {
	Middle, Half mgl64.Vec3
	Radius       float64
}

// Between returns the bounds of a box.
func Between(low, high mgl64.Vec3) Bounds {
	half := high.Sub(low).Mul(0.5)
	return Bounds{low.Add(half), half, half.Len()}
}

// Grown returns bounds that hold all within a distance of b.
func (b *Bounds) Grown(by float64) Bounds {
	return Bounds{b.Middle, mgl64.Vec3{b.Half[0] + by, b.Half[1] + by, b.Half[2] + by}, b.Radius + by}
}

// Slack is more than rounding can have taken from b, or from a test of a shape in it.
func (b *Bounds) Slack() float64 {
	return 1e-7 + 1e-12*(math.Abs(b.Middle[0])+math.Abs(b.Middle[1])+math.Abs(b.Middle[2])+b.Radius)
}

// Tags is bits. A search finds the things that share one with it.
type Tags uint64

// Index holds things, each under a small id. All numbers given to it must be finite. The zero Index is empty.
type Index struct {
	tree    tree
	crowd   crowd
	found   []int32
	resting []Spot // by id
}

// Put adds a thing that is likely to stay, or puts it elsewhere.
func (x *Index) Put(id int32, key uint64, b *Bounds, tags Tags) {
	*slot(&x.resting, id) = Spot{b.Middle, key}
	x.Remove(id)
	x.tree.add(id, boxOf(b), tags)
}

// Move is Put for a thing that is likely to move again, and lies in a ball.
func (x *Index) Move(id int32, key uint64, middle *mgl64.Vec3, radius float64, tags Tags) {
	if !x.crowd.has(id) {
		x.tree.remove(id)
	}
	x.crowd.put(id, key, middle, radius, tags)
}

// Moving reports whether a thing was last given to Move.
func (x *Index) Moving(id int32) bool { return x.crowd.has(id) }

// Movers counts the things that are Moving.
func (x *Index) Movers() int { return len(x.crowd.balls) }

// RestingEdits counts how often a thing has come to rest, or has left it.
func (x *Index) RestingEdits() uint64 { return x.tree.edits }

// Remove takes a thing out, if it is there.
func (x *Index) Remove(id int32) {
	x.tree.remove(id)
	x.crowd.remove(id)
}

// Tick passes a moment, and appends the things that have not moved for many. Put suits those better.
func (x *Index) Tick(rested []int32) []int32 { return x.crowd.tick(rested) }

// Near appends, once each, the things whose bounds may meet the place.
func (x *Index) Near(found []int32, place *Bounds, tags Tags) []int32 {
	grown := place.Grown(place.Slack())
	if !x.tree.empty() {
		found = x.tree.near(found, boxOf(&grown), tags)
	}
	p := probe{Bounds: grown, tags: tags, ids: found}
	x.crowd.near(&p)
	return p.ids
}

// Spot is where the middle of a thing is, and what its owner calls it.
type Spot struct {
	Middle mgl64.Vec3
	Key    uint64
}

// Square returns that of the distance to a point. The conversions keep it the same wherever it is inlined.
func (s *Spot) Square(x, y, z float64) float64 {
	x, y, z = s.Middle[0]-x, s.Middle[1]-y, s.Middle[2]-z
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// Middles appends exactly the things whose middles are in a ball, in no order.
func (x *Index) Middles(found []Spot, centre *mgl64.Vec3, radius float64, tags Tags) []Spot {
	p := probe{tags: tags, middles: true, spots: found}
	p.Middle, p.Radius = *centre, radius
	reach := radius + p.Slack()
	p.Half[0], p.Half[1], p.Half[2] = reach, reach, reach
	if !x.tree.empty() {
		x.found = x.tree.near(x.found[:0], boxOf(&p.Bounds), tags)
		for _, id := range x.found {
			if at := &x.resting[id]; at.Square(centre[0], centre[1], centre[2]) <= radius*radius {
				p.spots = append(p.spots, *at)
			}
		}
	}
	x.crowd.near(&p)
	return p.spots
}

// probe is a search of the crowd, and what it has found: spots if it is for middles, and else ids.
type probe struct {
	Bounds
	tags    Tags
	middles bool
	ids     []int32
	spots   []Spot
}

// Along visits the things that bounds may meet as they move along a unit direction, roughly from near to
// far and perhaps more than once. visit returns how far the search is still to go, and must not use the index.
func (x *Index) Along(start *Bounds, direction mgl64.Vec3, length float64, tags Tags, visit func(id int32) float64) {
	path := path{Bounds: start.Grown(start.Slack() + 1e-12*length), direction: direction, length: length}
	x.tree.along(&path, tags, visit)
	x.found = x.crowd.along(x.found, &path, tags, visit)
}

// path is bounds that move.
type path struct {
	Bounds
	direction mgl64.Vec3
	length    float64
}

// slot returns the place of an id in a table, which grows as needed.
func slot[T any](table *[]T, id int32) *T {
	for int(id) >= len(*table) {
		*table = append(*table, *new(T))
	}
	return &(*table)[id]
}
