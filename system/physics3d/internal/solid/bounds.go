package solid

import "github.com/go-gl/mathgl/mgl64"

// Bounds is a box along the world's axes.
type Bounds struct{ Min, Max mgl64.Vec3 }

func around(centre, reach vec) Bounds {
	return Bounds{centre.sub(reach).out(), centre.add(reach).out()}
}

// Meets reports whether the two touch or overlap.
func (b Bounds) Meets(o Bounds) bool {
	return b.Min[0] <= o.Max[0] && o.Min[0] <= b.Max[0] &&
		b.Min[2] <= o.Max[2] && o.Min[2] <= b.Max[2] &&
		b.Min[1] <= o.Max[1] && o.Min[1] <= b.Max[1]
}

// Holds reports whether all of o is in b.
func (b Bounds) Holds(o Bounds) bool {
	return b.Min[0] <= o.Min[0] && o.Max[0] <= b.Max[0] &&
		b.Min[2] <= o.Min[2] && o.Max[2] <= b.Max[2] &&
		b.Min[1] <= o.Min[1] && o.Max[1] <= b.Max[1]
}

// Union returns the least bounds that hold both.
func (b Bounds) Union(o Bounds) Bounds {
	return Bounds{from(b.Min).least(from(o.Min)).out(), from(b.Max).most(from(o.Max)).out()}
}

// Grown returns b with each side moved outward.
func (b Bounds) Grown(by float64) Bounds {
	return Bounds{from(b.Min).sub(all(by)).out(), from(b.Max).add(all(by)).out()}
}

// Swept returns the bounds of all that b passes through in a move.
func (b Bounds) Swept(move mgl64.Vec3) Bounds {
	m := from(move)
	return Bounds{from(b.Min).add(m.least(vec{})).out(), from(b.Max).add(m.most(vec{})).out()}
}

func (b *Bounds) centre() vec { return from(b.Min).add(from(b.Max)).mul(0.5) }
func (b *Bounds) reach() vec  { return from(b.Max).sub(from(b.Min)).mul(0.5) }
