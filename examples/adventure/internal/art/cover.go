package art

import (
	"math"
	"math/rand/v2"
)

// sow calls plant for those of so many random spots within a radius that are dry and off the trails.
func sow(seed uint64, spots int, radius, offTrail float64, plant func(x, y, z float64, random *rand.Rand)) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range spots {
		x, z := math.Sincos(2 * math.Pi * random.Float64())
		out := radius * math.Pow(random.Float64(), 0.65)
		x, z = 5+x*out, 16+z*out
		if y := Height(x, z); y > 0.6 && toTrail(x, z) > offTrail {
			plant(x, y, z, random)
		}
	}
}

func inClearing(x, z float64) bool {
	for _, c := range clearings {
		if math.Hypot(x-c.x, z-c.z) < c.radius+2 {
			return true
		}
	}
	return false
}

// forest is the trees and the boulders.
func forest() *mesh {
	m, bark := &mesh{}, flat(0x6a4832)
	sow(3, 820, 135, 7, func(x, y, z float64, random *rand.Rand) {
		vista := x < 4 && x > -22 && z > 4 && z < 40 // from the camp to the lake
		if inClearing(x, z) || vista || noise(x, z, 17) < -0.35 {
			return
		}
		p := at(x, y-0.4, z).turn(7 * random.Float64()).scale(0.8 + 0.7*random.Float64())
		m.lathe(bark, p, 5, 0.3, 0, 0.12, 3.4)
		if math.Hypot(x, z) > 55 || random.IntN(5) < 2 {
			needles := brush{color: mix(rgb(0x245c48), rgb(0x4c8444), random.Float64()), rough: 0.12, mottle: 0.12}
			for tier := range 3 {
				t := float64(tier)
				m.lathe(needles, p.at(0, 1.5+1.4*t, 0).turn(t), 6, 0, 0.3, 1.9-0.48*t, 0, 0, 2.9)
			}
			return
		}
		hue := [...]uint32{0xe0782c, 0xeaa838, 0xc05830, 0x8cac3c}[random.IntN(4)]
		leaves := brush{color: rgb(hue).Mul(0.8), top: rgb(hue).Mul(1.15), rough: 0.25, mottle: 0.12}
		m.ball(leaves, p.at(0, 4.4, 0).size(1.8, 1.5, 1.8))
		for i := range 4 {
			m.ball(leaves, p.turn(1.6*float64(i)).at(1.4, 3.2+0.6*random.Float64(), 0).size(1.2, 0.95, 1.2))
		}
	})
	sow(9, 110, 48, 3.5, func(x, y, z float64, random *rand.Rand) {
		for i := range 3 {
			if bush := at(x, y+0.1, z).turn(2*float64(i)).at(0.5, 0, 0); !inClearing(x, z) {
				m.ball(ivy, bush.scale(0.4+0.45*random.Float64()))
			}
		}
	})
	sow(5, 170, 60, 3, func(x, y, z float64, random *rand.Rand) {
		if size := 0.3 + 1.2*math.Pow(random.Float64(), 3); !inClearing(x, z) {
			boulder := brush{color: rgb(0x9c98a0), top: rgb(0xb8b4a8), rough: 0.2 * size, mottle: 0.1}
			m.ball(boulder, at(x, y, z).turn(x).size(1.3*size, 0.9*size, size))
		}
	})
	return m
}

// grass is tufts and flowers. A vertex's U is how far the wind moves it.
func grass() *mesh {
	m, up := &mesh{}, vec{0, 1, 0}
	// Both sides of a blade face up, so that it is lit as the ground is.
	blade := func(root, tip vec, p, q, r vec) {
		i, j, k := m.vertex(p, up, root), m.vertex(q, up, root), m.vertex(r, up, tip)
		m.Indices, m.UVs = append(m.Indices, i, j, k, j, i, k), append(m.UVs, [2]float32{}, [2]float32{}, [2]float32{1, 0})
	}
	sow(7, 5200, 30, 1.2, func(x, y, z float64, random *rand.Rand) {
		if z < -8 || noise(x, z, 3) < -0.5 {
			return
		}
		color := meadow(x, z)
		for range 4 {
			p := at(x, y-0.06, z).turn(7*random.Float64()).at(0, 0, 0.1).scale(0.6 + 0.7*random.Float64())
			blade(color.Mul(0.8), color.Mul(1.9), p.of(vec{-0.055, 0, 0}), p.of(vec{0.055, 0, 0}), p.of(vec{0, 0.45, 0.16}))
		}
		if noise(x, z, 5) > 0.2 && random.IntN(3) == 0 {
			petal := rgb([...]uint32{0xfff6e8, 0xffd84c, 0xf08cb4}[random.IntN(3)])
			for i := range 3 {
				p := at(x, y+0.33, z).tip(0.5).turn(2.1 * float64(i))
				blade(petal, petal, p.of(vec{-0.05, 0.04, 0.08}), p.of(vec{0.05, 0.04, 0.08}), p.of(vec{}))
			}
		}
	})
	return m
}

// flagstones pave the trails.
func flagstones() *mesh {
	m := &mesh{}
	for i := range int64(40 * 56) {
		x, z := 0.75*float64(i%40)-9+0.2*hash(i, 0, 3), 0.75*float64(i/40)-8+0.2*hash(i, 0, 4)
		if toTrail(x, z) > 0.75+0.6*hash(i, 0, 5)+1.2*ramp(14, 10, z) || hash(i, 0, 6) > 0.55 {
			continue
		}
		lean := at(x, Height(x, z), z).roll(math.Atan(Height(x+0.5, z) - Height(x-0.5, z))).tip(math.Atan(Height(x, z-0.5) - Height(x, z+0.5)))
		slab := brush{color: rgb(0x989894).Mul(1 + 0.25*hash(i, 0, 7)), rough: 0.012}
		m.lathe(slab, lean.turn(float64(i)).size(1+0.2*hash(i, 0, 8), 1, 0.85), 5, 0.38, -0.1, 0.31, 0.03, 0, 0.035)
	}
	return m
}
