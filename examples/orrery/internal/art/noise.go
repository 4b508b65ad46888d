package art

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// noise varies smoothly through space, from 0 to 1, with features of about unit size.
func noise(p mgl64.Vec3) (sum float64) {
	var cell [3]uint32
	var weights [3][2]float64
	for i, x := range p {
		floor := math.Floor(x)
		t := smoothstep(0, 1, x-floor)
		cell[i], weights[i] = uint32(int32(floor)), [2]float64{1 - t, t}
	}
	for corner := range uint32(8) {
		x, y, z := corner&1, corner>>1&1, corner>>2
		h := (cell[0]+x)*0x9e3779b1 ^ (cell[1]+y)*0x85ebca77 ^ (cell[2]+z)*0xc2b2ae3d
		h = (h ^ h>>15) * 0x2c1b3c6d
		sum += float64(h^h>>13) / math.MaxUint32 * weights[0][x] * weights[1][y] * weights[2][z]
	}
	return sum
}

// rough is noise with finer and finer detail. It keeps near 0.5.
func rough(p mgl64.Vec3, frequency float64) (sum float64) {
	for _, weight := range [...]float64{0.45, 0.27, 0.17, 0.11} {
		p = mgl64.Vec3{p[0]*frequency + 7.3, p[1]*frequency + 1.9, p[2]*frequency + 4.1}
		sum, frequency = sum+weight*noise(p), 2.1
	}
	return sum
}

// smoothstep eases from 0 at from to 1 at to.
func smoothstep(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// ramp blends through the colours as t goes from 0 to 1.
func ramp(t float64, colors ...uint32) renderer.Color {
	t = mgl64.Clamp(t, 0, 1) * float64(len(colors)-1)
	i := min(int(t), len(colors)-2)
	return renderer.Hex(colors[i]).Lerp(renderer.Hex(colors[i+1]), t-float64(i))
}
