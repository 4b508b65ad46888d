// Package walk moves a capsule among solids as a person walks. Up is +Y. It remembers nothing from one step
// to the next, and no result depends on what was asked before.
//
// The capsule rests a thin skin away from what it touches, and every move is a cast that may use up half of
// that skin. So a move along a wall or a floor meets none of its seams, and nothing is ever passed through.
package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
)

type vec = mgl64.Vec3

var up = vec{0, 1, 0}

func level(v vec) vec { return vec{v[0], 0, v[2]} }

const (
	// skinShare is the skin's thickness, as a share of the radius.
	skinShare = 1.0 / 200
	// none is a distance that is not worth moving.
	none = 1e-9
	// mostStrides is how many parts a step is cut into, at most.
	mostStrides = 64
)

// Walker moves one capsule at a time.
type Walker struct {
	// Gather appends the pieces whose bounds meet within, in an order that depends only on the world.
	Gather func(pieces []Piece, within solid.Bounds) []Piece

	shape  solid.Pill // about the origin
	at     vec
	skin   float64
	step   float64
	cosine float64 // of the steepest slope
	rise   float64 // its tangent

	contacts []contact
	pieces   []Piece
	covered  solid.Bounds // pieces has all within it
	margin   float64
	ignored  []uint64 // owners that are passed through
}

// Begin takes up a capsule, which climbs steps of a height and slopes of an angle below π/2. It is expected to
// go about so far.
func (w *Walker) Begin(capsule solid.Pill, stepHeight, maxSlope, far float64) {
	w.at = capsule.A.Add(capsule.B).Mul(0.5)
	w.shape, w.skin, w.step = capsule.Moved(w.at.Mul(-1)), capsule.Radius*skinShare, stepHeight
	w.cosine, w.rise = math.Cos(maxSlope)-1e-6, math.Tan(maxSlope)
	w.margin = min(far, capsule.Radius) + 8*w.skin
	w.covered, w.ignored = solid.Bounds{Min: up}, w.ignored[:0]
	w.cover(capsule.Bounds().Swept(up.Mul(-stepHeight - min(far*w.rise, capsule.Radius))))
}

// At returns where the middle of the capsule now is.
func (w *Walker) At() vec { return w.at }

// Foot returns where the middle of its lower cap now is.
func (w *Walker) Foot() vec {
	if w.shape.B[1] < w.shape.A[1] {
		return w.at.Add(w.shape.B)
	}
	return w.at.Add(w.shape.A)
}

// Carry moves the capsule along with the owner that carries it, as far as all else lets it.
func (w *Walker) Carry(move vec, owner uint64) {
	if start := w.at; move != (vec{}) && move.Len() < w.shape.Radius { // too short to pass through anything
		// A cast would stumble on what has moved along with the owner.
		w.at = start.Add(move)
		if _, taken := w.deepest(); !taken {
			return
		}
		w.at = start
	}
	w.ignored = append(w.ignored, owner)
	w.slide(move)
	w.ignored = w.ignored[:len(w.ignored)-1]
}

// Settle goes down to the ground, if that is within a step.
func (w *Walker) Settle() Ground { return w.settle(w.step + 4*w.skin) }

// Move goes by move. From the ground it follows that, unless the move leads up. It returns the ground that it
// ends on, and whether a ceiling stopped it.
func (w *Walker) Move(move vec, ground Ground) (_ Ground, bumped bool) {
	if move[1] > 0 {
		ground = Ground{}
	}
	strides := min(max(math.Ceil(level(move).Len()/(w.shape.Radius/2)), 1), mostStrides)
	along, down := level(move).Mul(1/strides), move[1]/strides
	for range int(strides) {
		switch {
		case ground.Found():
			ground = w.stride(along, ground)
		case down > 0:
			bumped = bumped || w.ascend(down)
			w.advance(along, up)
		default:
			w.advance(along, up)
			ground = w.descend(-down)
		}
	}
	return ground, bumped
}

// ascend reports whether a ceiling ends the rise. The capsule slips past one that it only brushes.
func (w *Walker) ascend(by float64) (bumped bool) {
	hit, ok := w.sweep(up.Mul(by))
	if !ok {
		return false
	}
	if hit.normal[1] < -math.Sqrt2/2 {
		return true
	}
	from, rest := w.at[1], by*(1-hit.fraction)
	w.slide(up.Mul(rest))
	return w.at[1]-from < rest/4
}

// descend falls, and slides down whatever is too steep to stand on.
func (w *Walker) descend(by float64) Ground {
	var walls planes
	for move := up.Mul(-by); ; {
		hit, ok := w.sweep(move)
		if ground := w.Ground(); ground.Found() || !ok || !walls.add(hit.normal) {
			return ground
		}
		by *= 1 - hit.fraction
		move = walls.allow(up.Mul(-by))
	}
}

// stride walks no more than about half a radius, and stays on the ground if there is any within a step.
func (w *Walker) stride(along vec, ground Ground) Ground {
	length := along.Len()
	if length < none {
		return ground
	}
	start := w.at
	blocked := w.advance(along, ground.Normal)
	plain := w.at
	if blocked && w.step > 0 {
		w.at = start
		w.sweep(up.Mul(w.step + 2*w.skin))
		w.advance(along, up)
		if w.at.Sub(plain).Dot(along) > length*length/1000 {
			above := w.settle(w.at[1] - start[1] + 4*w.skin)
			if above.Found() && (above.gap.Point[1]-ground.gap.Point[1] <= w.step+w.skin || w.isStair(above.gap)) {
				return above
			}
		}
		w.at = plain
	}
	return w.settle(w.step + length*w.rise + max(plain[1]-start[1], 0) + 4*w.skin)
}

// settle goes down to the ground, if it is within reach, and otherwise stays.
func (w *Walker) settle(reach float64) Ground {
	start := w.at
	if _, ok := w.sweep(up.Mul(-reach)); ok {
		if ground := w.Ground(); ground.Found() {
			return ground
		}
	}
	w.at = start
	return w.Ground()
}

// advance goes by a level move, along a floor, up gentle slopes and along walls. It reports whether it met a wall.
func (w *Walker) advance(along, floor vec) (blocked bool) {
	var met planes
	move := along
	for range 2 * len(met.normals) {
		move[1] = -level(move).Dot(floor) / floor[1]
		hit, ok := w.sweep(move)
		if !ok {
			break
		}
		along = along.Mul(1 - hit.fraction)
		if hit.normal[1] >= w.cosine {
			floor = hit.normal
		} else if blocked = true; !met.add(hit.normal) {
			break
		}
		walls := met.seenFrom(floor)
		move = walls.allow(along)
	}
	return blocked
}

// slide goes by move, and along whatever is in the way.
func (w *Walker) slide(move vec) {
	var met planes
	for rest := move; ; move = met.allow(rest) {
		hit, ok := w.sweep(move)
		if !ok || !met.add(hit.normal) {
			return
		}
		rest = rest.Mul(1 - hit.fraction)
	}
}
