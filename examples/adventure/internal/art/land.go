package art

import (
	"math"
	"math/rand/v2"
)

// clearings are the level grounds that the buildings stand on: the camp, the court and the keep.
var clearings = [...]struct{ x, z, height, radius, rim float64 }{{8, 34, 7.5, 4, 13}, {5, 4, 2, 12, 11}, {14, -31, 8, 10, 9}}

// trails are worn into the grass, and nothing grows on them.
var trails = [...][][2]float64{
	{{7, 33}, {4, 26}, {5.5, 19}, {4, 12}, {4, 5}, {11, 0}, {14, -6}, {14, -31}},
	{{4, 5}, {-2, 2}, {-8, 2}},
}

// Height returns that of the ground. The lake's surface is at 0.
func Height(x, z float64) float64 {
	out := math.Hypot(x, z)
	gap := ramp(0.25, 1.1, math.Abs(math.Atan2(x, -z)+0.95)) // the valley opens toward the sun
	h := 3.5 + 2.6*noise(x, z, 19) + 0.7*noise(x, z, 7)
	h += ramp(35, 95, out) * (13 + 9*noise(x, z, 37)) * gap
	h += ramp(110, 270, out) * (lerp(48, 88, gap) - 62*math.Abs(noise(x, z, 83)) + 13*noise(x, z, 29))
	for _, lake := range [...][3]float64{{-29, -4, 25}, {-52, -40, 36}, {-95, -85, 48}} {
		h = lerp(-2.5, h, ramp(0.55, 1.15, math.Hypot(x-lake[0], z-lake[1])/lake[2]+0.08*noise(x, z, 9)))
	}
	for _, c := range clearings {
		h = lerp(c.height, h, ramp(c.radius, c.radius+c.rim, math.Hypot(x-c.x, z-c.z)))
	}
	underStairs := min(max(1.4+(-8-z)/2, 2), 8)
	return lerp(h, underStairs, ramp(7, 4, math.Abs(x-14))*ramp(-26, -23, z)*ramp(-2, -5, z))
}

// toTrail returns the distance to the nearest trail.
func toTrail(x, z float64) float64 {
	nearest := math.Inf(1)
	for _, trail := range trails {
		for i, to := range trail[1:] {
			dx, dz, px, pz := to[0]-trail[i][0], to[1]-trail[i][1], x-trail[i][0], z-trail[i][1]
			along := min(max((px*dx+pz*dz)/(dx*dx+dz*dz), 0), 1)
			nearest = min(nearest, math.Hypot(px-along*dx, pz-along*dz))
		}
	}
	return nearest
}

var fresh, dry = rgb(0x4c9444), rgb(0x9cb448)

func meadow(x, z float64) vec {
	return mix(fresh, dry, ramp(-0.6, 0.8, noise(x, z, 11)+0.4*noise(x, z, 4)))
}

// land is the valley. Its grid is fine in the middle, and coarse among the mountains.
func land() *mesh {
	const cells = 104
	var grid [cells + 1][cells + 1]vec
	for i := range grid {
		for j := range grid {
			u, v := (2*float64(i)+0.5*hash(int64(i), int64(j), 1))/cells-1, (2*float64(j)+0.5*hash(int64(i), int64(j), 2))/cells-1
			spread := 66 + 290*math.Pow(max(math.Abs(u), math.Abs(v)), 4)
			x, z := 3+u*spread, 5+v*spread
			grid[i][j] = vec{x, Height(x, z), z}
		}
	}
	m, earth, sand, rock, snow := &mesh{}, rgb(0xb4a080), rgb(0xd0c098), rgb(0x606488), rgb(0xf4f0ff)
	ground := func(p, q, r vec) {
		c, level := p.Add(q).Add(r).Mul(1.0/3), q.Sub(p).Cross(r.Sub(p)).Normalize()[1]
		color := mix(meadow(c[0], c[2]), earth, 0.7*ramp(1.6, 0.4, toTrail(c[0], c[2])))
		color = mix(color, sand, ramp(0.9, 0.4, c[1]))
		color = mix(color, rgb(0x3c7050), ramp(9, 20, c[1]))
		color = mix(color, rock, max(ramp(0.8, 0.7, level), ramp(24, 40, c[1])))
		m.face(brush{color: mix(color, snow, ramp(62, 70, c[1])), mottle: 0.07}, p, q, r)
	}
	for i := range cells {
		for j := range cells {
			ground(grid[i][j], grid[i][j+1], grid[i+1][j+1])
			ground(grid[i][j], grid[i+1][j+1], grid[i+1][j])
		}
	}
	return m
}

// sow calls plant for those of so many random spots within a radius that are dry and off the trails.
func sow(seed uint64, spots int, radius, offTrail float64, plant func(x, y, z float64, random *rand.Rand)) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range spots {
		x, z := math.Sincos(2 * math.Pi * random.Float64())
		out := radius * math.Pow(random.Float64(), 0.65)
		x, z = 5+x*out, 16+z*out
		if y := Height(x, z); y > 0.6 && y < 34 && toTrail(x, z) > offTrail {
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
	sow(3, 760, 135, 7, func(x, y, z float64, random *rand.Rand) {
		vista := x < 4 && x > -22 && z > 4 && z < 40 // from the camp to the lake
		if inClearing(x, z) || vista || noise(x, z, 17) < -0.35 {
			return
		}
		p := at(x, y-0.4, z).turn(7 * random.Float64()).scale(0.8 + 0.7*random.Float64())
		m.lathe(bark, p, 5, 0.36, 0, 0.2, 0.9, 0.14, 3.2)
		if math.Hypot(x, z) > 55 || random.IntN(5) < 2 {
			needles := brush{color: mix(rgb(0x245c48), rgb(0x4c8444), random.Float64()), rough: 0.12, mottle: 0.12}
			for tier := range 4 {
				t := float64(tier)
				m.lathe(needles, p.at(0, 1.5+1.15*t, 0).turn(t), 6, 0, 0.3, 1.9-0.38*t, 0, 0, 2.3)
			}
			return
		}
		hue := [...]uint32{0xe0782c, 0xeaa838, 0xcc4c30, 0x8cac3c}[random.IntN(4)]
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
		for _, corner := range [...]vec{p, q, r, q, p, r} {
			color, sway := root, float32(0)
			if corner == r {
				color, sway = tip, 1
			}
			m.vertex(corner, up, color)
			m.UVs = append(m.UVs, [2]float32{sway, 0})
		}
	}
	sow(7, 5200, 30, 1.2, func(x, y, z float64, random *rand.Rand) {
		if z < -8 || noise(x, z, 3) < -0.25 {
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
		slab := brush{color: rgb(0xb0a898).Mul(1 + 0.25*hash(i, 0, 7)), rough: 0.012}
		m.lathe(slab, lean.turn(float64(i)).size(1+0.2*hash(i, 0, 8), 1, 0.85), 5, 0.42, -0.1, 0.34, 0.04, 0, 0.045)
	}
	return m
}

// clouds lie in a ring about the valley.
func clouds() *mesh {
	m, random := &mesh{}, rand.New(rand.NewPCG(11, 0))
	for i := range 16 {
		p := at(0, 0, 0).turn(0.39*float64(i)).at(0, 62+45*random.Float64(), 230+60*random.Float64()).scale(1.3)
		for puff := range 5 {
			size := (9 - 2.2*math.Abs(float64(puff-2))) * (0.7 + 0.5*random.Float64())
			m.ball(soft(0xffffff), p.at(8*float64(puff-2), 0.45*size, 6*random.Float64()).size(1.3*size, 0.6*size, size))
		}
	}
	return m
}
