package art

import "math"

// clearings are the level grounds that the buildings stand on: the camp, the court and the keep.
var clearings = [...]struct{ x, z, height, radius, rim float64 }{{8, 34, 7.5, 4, 13}, {5, 4, 2, 12, 11}, {14, -31, 8, 10, 9}}

// trails are worn into the grass, and nothing grows on them.
var trails = [...][][2]float64{
	{{7, 33}, {4, 26}, {5.5, 19}, {4, 12}, {4, 5}, {11, 0}, {14, -6}, {14, -31}},
	{{4, 5}, {-2, 2}, {-8, 2}},
}

// Height returns that of the ground. The lake's surface is at 0.
func Height(x, z float64) float64 {
	h := 3.5 + 2.6*noise(x, z, 19) + 0.7*noise(x, z, 7)
	h += ramp(35, 95, math.Hypot(x, z)) * (13 + 9*noise(x, z, 37)) * shelter(x, z)
	for _, lake := range [...][3]float64{{-29, -4, 25}, {-52, -40, 36}, {-95, -85, 48}} {
		h = lerp(-2.5, h, ramp(0.55, 1.15, math.Hypot(x-lake[0], z-lake[1])/lake[2]+0.08*noise(x, z, 9)))
	}
	for _, c := range clearings {
		h = lerp(c.height, h, ramp(c.radius, c.radius+c.rim, math.Hypot(x-c.x, z-c.z)))
	}
	underStairs := min(max(1.4+(-8-z)/2, 2), 8)
	return lerp(h, underStairs, ramp(7, 4, math.Abs(x-14))*ramp(-26, -23, z)*ramp(-2, -5, z))
}

// shelter is 0 where the valley opens toward the sun, and 1 on its other sides.
func shelter(x, z float64) float64 { return ramp(0.25, 1.1, math.Abs(math.Atan2(x, -z)+0.95)) }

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

var fresh, dry = rgb(0x488838), rgb(0x98a840)

func meadow(x, z float64) vec {
	return mix(fresh, dry, ramp(-0.6, 0.8, noise(x, z, 11)+0.4*noise(x, z, 4)))
}

// land is the valley. Its grid is fine in the middle, and coarser toward the rim.
func land() *mesh {
	const cells = 92
	var grid [cells + 1][cells + 1]vec
	for i := range grid {
		for j := range grid {
			u, v := (2*float64(i)+0.5*hash(int64(i), int64(j), 1))/cells-1, (2*float64(j)+0.5*hash(int64(i), int64(j), 2))/cells-1
			spread := 62 + 95*math.Pow(max(math.Abs(u), math.Abs(v)), 4)
			x, z := 3+u*spread, 5+v*spread
			grid[i][j] = vec{x, Height(x, z), z}
		}
	}
	m, earth, sand, rock := &mesh{}, rgb(0xb4a080), rgb(0xd0c098), rgb(0x888490)
	ground := func(p, q, r vec) {
		c, level := p.Add(q).Add(r).Mul(1.0/3), q.Sub(p).Cross(r.Sub(p)).Normalize()[1]
		color := mix(meadow(c[0], c[2]), earth, 0.7*ramp(1.6, 0.4, toTrail(c[0], c[2])))
		color = mix(color, sand, ramp(0.9, 0.4, c[1]))
		color = mix(color, rgb(0x3c7050), ramp(9, 20, c[1]))
		m.face(brush{color: mix(color, rock, ramp(0.72, 0.6, level)), mottle: 0.07}, p, q, r)
	}
	for i := range cells {
		for j := range cells {
			ground(grid[i][j], grid[i][j+1], grid[i+1][j+1])
			ground(grid[i][j], grid[i+1][j+1], grid[i+1][j])
		}
	}
	return m
}
