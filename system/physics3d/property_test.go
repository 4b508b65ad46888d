package physics3d_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
	"github.com/orrery-ecs/orrery/system/transform"
)

var spaceSeeds = flag.Uint64("space.seeds", 6, "how many random worlds to ask")

// jumble is a random world that is edited at random.
type jumble struct {
	*lab
	*rand.Rand
	// tidy puts all on a lattice, so that ties and mere touches are common.
	tidy bool
}

func (j *jumble) point(reach float64) (v vec) {
	for i := range v {
		if v[i] = (2*j.Float64() - 1) * reach; j.tidy {
			v[i] = math.Round(v[i])
		}
	}
	return v
}

func (j *jumble) size() float64 {
	if j.tidy {
		return float64(1 + j.IntN(2))
	}
	return 0.2 + 2*j.Float64()
}

func (j *jumble) pose() transform.Transform {
	t := transform.Transform{Position: j.point(6)}
	if !j.tidy && j.IntN(2) == 0 {
		t.Rotate(j.point(1), 6*j.Float64())
	}
	if j.IntN(4) == 0 {
		t.Scale = vec{-j.size(), j.size(), j.size()}
	}
	return t
}

func (j *jumble) collider() physics3d.Collider {
	c := physics3d.Collider{
		Shape: physics3d.Shape(j.IntN(4)), Width: j.size(), Depth: j.size(), Diameter: j.size(), Geometry: tent,
		Layer: j.Uint32N(4), Mask: j.Uint32N(4), Sensor: j.IntN(6) == 0,
	}
	if c.Height = c.Diameter + j.size(); j.IntN(4) == 0 {
		c.Offset = j.point(2)
	}
	return c
}

func depthOf(e entity.Entity) (n int) {
	for ; e.Alive(); e = e.Parent() {
		n++
	}
	return n
}

func inLineage(e entity.Entity, is func(entity.Entity) bool) bool {
	return e.Alive() && (is(e) || inLineage(e.Parent(), is))
}

func isStatic(e entity.Entity) bool {
	return inLineage(e, func(e entity.Entity) bool { return e.Active() && entity.Has[transform.Static](e) })
}

func descends(e, from entity.Entity) bool {
	return inLineage(e, func(e entity.Entity) bool { return e == from })
}

func (j *jumble) anyOne() entity.Entity {
	all := slices.Collect(j.Entities())
	return all[j.IntN(len(all))]
}

func (j *jumble) edit() {
	e := j.anyOne()
	switch kind := j.IntN(12); {
	case kind < 2:
		j.Spawn(j.pose(), j.collider())
	case kind == 2 && depthOf(e) < 3:
		j.Spawn(j.pose(), j.collider(), entity.ChildOf(e))
	case kind == 3:
		e.Destroy()
	case kind == 4:
		e.SetActive(!e.Active())
	case kind == 5:
		_ = e.SetParent(j.anyOne()) // A cycle is refused.
	case kind == 6:
		if !entity.Remove[transform.Static](e) {
			e.Add(transform.Static{})
		}
	case kind == 7:
		entity.Remove[physics3d.Collider](e)
	case !isStatic(e) || e.Active():
		marked, wasStatic := entity.Remove[transform.Static](e), isStatic(e)
		if e.Add(j.pose()); kind%2 == 0 {
			e.Add(j.collider())
		}
		if marked || wasStatic {
			e.Add(transform.Static{})
		}
	}
}

// plainShape is a collider as brute force knows it.
type plainShape struct {
	entity.Entity
	physics3d.Collider
	solid  solid.Solid
	middle vec
}

func (j *jumble) plainShapes() (all []plainShape) {
	tentMesh, _ := solid.NewMesh(tent.Positions, tent.Indices)
	for e := range j.Entities() {
		c := entity.Get[physics3d.Collider](e)
		if c == nil || !e.Active() {
			continue
		}
		m := transform.WorldMatrix(e).Mul4(mgl64.Translate3D(c.Offset.Elem()))
		p := plainShape{Entity: e, Collider: *c, middle: m.Col(3).Vec3()}
		switch c.Shape {
		case physics3d.Box:
			p.solid, _ = solid.Box(&m, c.Width, c.Height, c.Depth)
		case physics3d.Sphere:
			p.solid, _ = solid.Sphere(&m, c.Diameter)
		case physics3d.Capsule:
			p.solid, _ = solid.Capsule(&m, c.Diameter, c.Height)
		case physics3d.Triangles:
			p.solid, _ = solid.Triangles(&m, tentMesh)
			p.middle = mgl64.TransformCoordinate(vec{0, 0.5, 0}, m)
		}
		all = append(all, p)
	}
	slices.SortFunc(all, func(a, b plainShape) int { return cmp.Compare(a.ID(), b.ID()) })
	return all
}

// question is the arguments of all queries.
type question struct {
	from, to       vec
	radius, height float64
	n              int
	filter         physics3d.Filter
	except         entity.ID
}

func (j *jumble) question() question {
	q := question{from: j.point(8), to: j.point(8), radius: j.size(), n: 1 + j.IntN(6)}
	q.height, q.filter = 2*q.radius+j.size(), physics3d.Filter{Mask: j.Uint32N(4), Sensors: j.IntN(2) == 0}
	if j.IntN(2) == 0 {
		q.except = j.anyOne().ID()
	}
	return q
}

func (q *question) pills() [3]solid.Pill {
	half := vec{0, q.height/2 - q.radius, 0}
	return [3]solid.Pill{{A: q.from, B: q.from}, {A: q.from, B: q.from, Radius: q.radius}, {A: q.from.Sub(half), B: q.from.Add(half), Radius: q.radius}}
}

type answers struct {
	hits            [3]physics3d.Hit
	overlaps        [4][]entity.Entity
	within, nearest []entity.Entity
}

func (l *lab) ask(q question) (a answers) {
	f := q.filter
	f.Except = l.Entity(q.except)
	a.hits[0], _ = l.Raycast(q.from, q.to, f)
	a.hits[1], _ = l.SphereCast(q.from, q.to, q.radius, f)
	a.hits[2], _ = l.CapsuleCast(q.from, q.to, q.radius, q.height, f)
	a.overlaps = [4][]entity.Entity{l.AtPoint(q.from, f), l.InSphere(q.from, q.radius, f), l.InCapsule(q.from, q.radius, q.height, f), l.InBox(q.from, q.to, f)}
	a.within, a.nearest = visited(l.Within(q.from, 3*q.radius, f)), visited(l.Nearest(q.from, 4*q.radius, q.n, f))
	return a
}

// String has all bits of the numbers, and IDs in place of handles.
func (a answers) String() (s string) {
	for _, h := range a.hits {
		s += fmt.Sprintln(h.Entity, h.Point, h.Normal, h.Distance)
	}
	return s + fmt.Sprint(a.overlaps, a.within, a.nearest)
}

func (j *jumble) bruteForce(q question, all []plainShape) (a answers) {
	all = slices.DeleteFunc(slices.Clone(all), func(p plainShape) bool {
		return p.Sensor && !q.filter.Sensors || cmp.Or(p.Layer, 1)&cmp.Or(q.filter.Mask, 3) == 0 || descends(p.Entity, j.Entity(q.except))
	})
	move, between := q.to.Sub(q.from), mgl64.Translate3D(q.from.Add(q.to).Mul(0.5).Elem())
	box, _ := solid.Box(&between, math.Abs(move[0])+1e-9, math.Abs(move[1])+1e-9, math.Abs(move[2])+1e-9)
	distance := func(p plainShape) float64 { return p.middle.Sub(q.from).Len() }
	for _, p := range all {
		for i, pill := range q.pills() {
			h, ok := p.solid.Cast(pill, move, 1)
			if far := h.Fraction * move.Len(); ok && move != (vec{}) && (!a.hits[i].Entity.Alive() || far < a.hits[i].Distance) {
				a.hits[i] = physics3d.Hit{Entity: p.Entity, Point: h.Point, Normal: h.Normal, Distance: far}
			}
			if shape := pill.Solid(); solid.Overlap(&shape, &p.solid, 1e-6) {
				a.overlaps[i] = append(a.overlaps[i], p.Entity)
			}
		}
		if solid.Overlap(&box, &p.solid, 1e-6) {
			a.overlaps[3] = append(a.overlaps[3], p.Entity)
		}
		if distance(p) <= 3*q.radius {
			a.within = append(a.within, p.Entity)
		}
	}
	slices.SortStableFunc(all, func(a, b plainShape) int { return cmp.Compare(distance(a), distance(b)) })
	for _, p := range all[:min(q.n, len(all))] {
		if distance(p) <= 4*q.radius {
			a.nearest = append(a.nearest, p.Entity)
		}
	}
	return a
}

// checkSensors plays a step, and compares who is inside with brute force.
func (j *jumble) checkSensors(inside map[physics3d.Overlap]bool) {
	j.Step(1)
	all, count := j.plainShapes(), 0
	for _, a := range all {
		for i := 0; a.Sensor && i < len(all); i++ {
			b := &all[i]
			key := physics3d.Overlap{Sensor: a.ID(), Other: b.ID()}
			may := cmp.Or(a.Layer, 1)&cmp.Or(b.Mask, 3) != 0 && cmp.Or(b.Layer, 1)&cmp.Or(a.Mask, 3) != 0 &&
				!descends(a.Entity, b.Entity) && !descends(b.Entity, a.Entity) && (!isStatic(a.Entity) || !isStatic(b.Entity))
			if inside[key] {
				count++
				require.True(j.t, may && solid.Overlap(&a.solid, &b.solid, 0.0051), "%v has not ended", key)
			} else if may && solid.Overlap(&a.solid, &b.solid, 1e-6) {
				require.Fail(j.t, "an overlap has not begun", key)
			}
		}
	}
	require.Len(j.t, inside, count)
}

func newJumble(t *testing.T, seed uint64) *jumble {
	j := &jumble{newLab(t), rand.New(rand.NewPCG(seed, 3)), seed%2 == 1}
	for range 130 {
		j.Spawn(j.pose(), j.collider())
	}
	return j
}

// stir edits some entities, and nudges a crowd.
func (j *jumble) stir() {
	for range j.IntN(8) {
		j.edit()
	}
	for e := range j.Entities() {
		if e.ID()%4 != 0 && !isStatic(e) && j.IntN(3) == 0 {
			entity.Get[transform.Transform](e).Translate(j.point(0.6))
		}
	}
}

func TestAllQueriesAndSensorsAgreeWithBruteForce(t *testing.T) {
	for seed := range *spaceSeeds {
		j, inside := newJumble(t, seed), map[physics3d.Overlap]bool{}
		physics3d.OverlapBegan.On(j.Events(), func(o physics3d.Overlap) { inside[o] = true })
		physics3d.OverlapEnded.On(j.Events(), func(o physics3d.Overlap) { delete(inside, o) })
		for round := range 14 {
			j.stir()
			all := j.plainShapes()
			for range 5 {
				q := j.question()
				want, got := j.bruteForce(q, all), j.ask(q)
				for i, w := range want.hits {
					if g := got.hits[i]; math.Abs(w.Distance-g.Distance) < 1e-6 && w.Entity == g.Entity &&
						(j.tidy || w.Point.Sub(g.Point).Len()+w.Normal.Sub(g.Normal).Len() < 1e-3) {
						want.hits[i] = g // Matrices are multiplied in another order, and a capsule may touch along a line.
					}
				}
				require.Equal(t, want.String(), got.String(), "seed %d, round %d: %+v", seed, round, q)
			}
			j.checkSensors(inside)
			if round == 7 {
				j.Step(70) // All comes to rest.
			}
		}
	}
}

func TestAnswersAndEventsAreTheSameBitForBitAfterALoadOrARewind(t *testing.T) {
	for seed := range *spaceSeeds {
		j := newJumble(t, seed)
		for range 10 {
			j.stir()
			j.Step(1)
		}
		snapshot, file, fresh := j.snapshot(), j.saved(), newLab(t)
		play := func(l *lab) (log []string) {
			again := &jumble{l, rand.New(rand.NewPCG(seed, 9)), j.tidy}
			for l.log = nil; len(log) < 40; log = append(log, fmt.Sprint(l.heard())) {
				for range 4 {
					log = append(log, l.ask(again.question()).String())
				}
				again.stir()
			}
			return log
		}
		want := play(j.lab)

		j.restore(snapshot)
		fresh.load(file)

		require.Equal(t, want, play(j.lab), "seed %d, rewound", seed)
		require.Equal(t, want, play(fresh), "seed %d, loaded", seed)
	}
}
