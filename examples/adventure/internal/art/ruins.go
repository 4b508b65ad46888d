package art

import "math"

var (
	stone = brush{color: rgb(0xc8bca8), top: rgb(0xd0c8b4), rough: 0.03, mottle: 0.12}
	mossy = brush{color: rgb(0xa89c88), top: rgb(0x7c9c48), rough: 0.04, mottle: 0.12}
	ivy   = brush{color: rgb(0x488440), top: rgb(0x80b048), rough: 0.12, mottle: 0.15}
	tiles = flat(0x1c7898)
	wood  = flat(0x80502c)
	iron  = flat(0x3c3840)
	gold  = flat(0xffc040)
)

// masonry lays a wall along X, in courses of 0.7. The wall is as high as top says at each X.
func (m *mesh) masonry(p place, length, depth float64, top func(x float64) float64) {
	for course := range 20 {
		y := 0.7*float64(course) - 0.7
		for from := -length/2 - 0.7*float64(course%2); from < length/2-0.01; from += 1.4 {
			left, right := max(from, -length/2), min(from+1.4, length/2)
			x, b := (left+right)/2, stone
			if y >= top(x) {
				continue
			}
			if y+0.7 >= top(x) || course < 2 {
				b = mossy
			}
			m.box(b, p.at(x, y, 0), right-left+0.02, 0.72, depth+0.06*scatter(p.of(vec{x, y, 0}))[0])
		}
	}
}

// pillar stacks drums of 0.8 on a plinth, and returns the place on top.
func (m *mesh) pillar(p place, drums int) place {
	m.box(mossy, p.at(0, -0.6, 0), 1.3, 1, 1.3)
	for i := range drums {
		m.lathe(stone, p.at(0, 0.4+0.8*float64(i), 0), 8, 0.42, 0, 0.48, 0.06, 0.47, 0.74, 0.41, 0.8, 0, 0.8)
	}
	return p.at(0, 0.4+0.8*float64(drums), 0)
}

// vault spans an arch of wedges over a place.
func (m *mesh) vault(p place, radius, depth float64) {
	const wedges = 9
	for i := range wedges {
		b, angle := stone, math.Pi*((float64(i)+0.5)/wedges-0.5)
		if i%3 == 1 {
			b = mossy
		}
		m.box(b, p.roll(angle).at(0, radius-0.4, 0), (radius+0.3)*math.Pi/wedges, 0.85, depth+0.08*float64(i%2))
	}
}

func (m *mesh) creeper(p place, length int) {
	for i := range length {
		t := float64(i)
		m.ball(ivy, p.at(0.2*math.Sin(2*t), -0.4*t, 0).scale(0.5-0.3*t/float64(length)))
	}
}

func column() *mesh {
	m := &mesh{}
	top := m.pillar(at(0, 0, 0), 4)
	m.box(mossy, top, 1.25, 0.35, 1.25)
	m.creeper(top.at(0.3, 0.3, 0.4), 4)
	return m
}

// stump is a column that has fallen.
func stump() *mesh {
	m := &mesh{}
	m.pillar(at(0, 0, 0), 1)
	m.rod(mossy, at(1.2, 0.35, 0.4).turn(0.5).roll(-math.Pi/2), 8, 0.47, 0.47, 1.5)
	return m
}

func arch() *mesh {
	m := &mesh{}
	for _, x := range [...]float64{-2.3, 2.3} {
		m.box(stone, m.pillar(at(x, 0, 0), 3), 1.25, 0.3, 1.25)
	}
	m.vault(at(0, 3.1, 0), 2.3, 0.95)
	m.creeper(at(-1.7, 5, 0.4), 6)
	m.creeper(at(1, 5.6, 0.3), 2)
	return m
}

func brokenWall() *mesh {
	m := &mesh{}
	m.masonry(at(0, 0, 0), 5.6, 0.8, func(x float64) float64 { return 2.8 - 0.6*math.Abs(x+1) })
	m.creeper(at(-1.2, 2.7, 0.35), 4)
	return m
}

// flight climbs toward -Z, in steps of 0.25 by 0.5.
func (m *mesh) flight(p place, steps int, width float64) {
	even := stone
	even.rough = 0.008
	for i := range steps {
		step := p.at(0, 0.25*float64(i+1)-3, -0.5*float64(i)-0.25)
		m.box(even, step, width, 3, 0.52)
		if i%2 == 0 {
			m.box(mossy, step.at(-width/2-0.3, 0, -0.25), 0.6, 3.6, 1)
			m.box(mossy, step.at(width/2+0.3, 0, -0.25), 0.6, 3.6, 1)
		}
	}
}

// stairs rise by 6 over 12, to a landing.
func stairs() *mesh {
	m := &mesh{}
	m.flight(at(0, 0, 0), 24, 4)
	m.box(stone, at(0, 3, -14.5), 8, 3.02, 5)
	return m
}

// pier rises by 1.5, and ends 7 from its foot.
func pier() *mesh {
	m := &mesh{}
	m.flight(at(0, 0, 0), 6, 2.6)
	m.box(stone, at(0, 1, -5), 3.8, 0.5, 4)
	m.box(mossy, at(0, -5, -4.8), 3, 6, 3.2)
	return m
}

// ferry is a floating slab, whose top is at 0.
func ferry() *mesh {
	m := &mesh{}
	m.rod(stone, at(0, -0.35, 0), 8, 1.85, 1.85, 0.35)
	m.lathe(brush{color: rgb(0x787084), rough: 0.15, mottle: 0.15}, at(0, -1.9, 0), 7, 0, 0, 0.9, 0.7, 1.6, 1.45)
	return m
}

// shrine is a crag with a floor at 6, and an arch on that.
func shrine() *mesh {
	m := &mesh{}
	crag := brush{color: rgb(0x84808c), top: rgb(0x7c9c48), rough: 0.4, mottle: 0.15}
	m.lathe(crag, at(0, 0, 0), 9, 5.5, -2, 4.6, 0.6, 3.3, 1.4, 3, 3.5, 2.8, 5.3, 0, 5.3)
	m.rod(stone, at(0, 5.2, 0), 12, 3.2, 3.5, 0.8)
	for _, z := range [...]float64{-2.2, 2.2} {
		m.pillar(at(-0.8, 6, z), 3)
	}
	m.vault(at(-0.8, 8.8, 0).turn(math.Pi/2), 2.2, 0.9)
	m.creeper(at(1.5, 5.7, 3), 7)
	m.creeper(at(-0.4, 10.8, 1.3), 4)
	return m
}

func (m *mesh) tower(p place, radius float64, courses int) {
	for i := range courses {
		m.lathe(stone, p.at(0, float64(i-2), 0).turn(0.3*float64(i)), 10, radius-0.2, 0, radius, 0.02, radius-0.03, 1, radius-0.3, 1)
	}
	top := p.at(0, float64(courses-2), 0)
	m.lathe(stone, top, 10, radius-0.1, -0.5, radius+0.35, 0, radius+0.35, 0.5)
	m.lathe(tiles, top.at(0, 0.5, 0), 10, 0, 0, radius+0.75, 0, 0.55*radius, 0.8*radius, 0, 2.3*radius)
	m.rod(gold, top.at(0, 2.2*radius, 0), 4, 0.12, 0, 1.6)
	for i := range 5 {
		m.box(iron, top.turn(1.26*float64(i)).at(0, -2.2, radius-0.12), 0.4, 1.1, 0.3)
	}
}

// keep is a walled yard, 14 square, with its gate toward +Z and a dais in the middle.
func keep() *mesh {
	m := &mesh{}
	battlements := func(x float64) float64 { return 4 + 0.7*float64(int(math.Abs(x)/1.4+0.5)%2) }
	for side := 1.0; side < 4; side++ {
		m.masonry(at(0, 0, 0).turn(side*math.Pi/2).at(0, 0, 7), 14, 1, battlements)
	}
	for _, side := range [...]float64{-1, 1} {
		m.masonry(at(4.4*side, 0, 7), 5.6, 1, battlements)
		m.masonry(at(2.3*side, 0, 7.2), 1.4, 1.7, func(float64) float64 { return 6.2 })
		m.tower(at(7*side, 0, 7), 1.7, 9)
		m.tower(at(7*side, 0, -7), 2.3-0.4*side, 14-int(3*side))
		m.creeper(at(4.6*side, 4, 7.5), 6+2*int(side))
	}
	m.box(stone, at(0, 4, 7.2), 3.3, 1.7, 1.3)
	m.vault(at(0, 2.6, 7.7), 2, 1)
	for step := range 3 {
		m.rod(stone, at(0, -0.5, 0), 12, 3.6-0.6*float64(step), 3.6-0.6*float64(step), 0.72+0.22*float64(step))
	}
	return m
}

// door is 3.2 wide and 4 high.
func door() *mesh {
	m := &mesh{}
	for i := range 8 {
		m.box(wood, at(0.4*float64(i)-1.4, 0, 0), 0.38, 4, 0.2)
	}
	for _, y := range [...]float64{0.6, 2.8} {
		m.box(iron, at(0, y, 0), 3.2, 0.22, 0.3)
	}
	m.rod(gold, at(0, 1.6, 0.1).tip(math.Pi/2), 8, 0.42, 0.36, 0.1)
	m.box(iron, at(0, 1.4, 0.2), 0.12, 0.38, 0.05)
	return m
}
