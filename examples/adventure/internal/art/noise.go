package art

import "math"

// hash returns a number from -1 to 1 that looks random.
func hash(x, y, z int64) float64 {
	h := uint64(x)*0x9e3779b97f4a7c15 ^ uint64(y)*0xc2b2ae3d27d4eb4f ^ uint64(z)*0x165667b19e3779f9
	h = (h ^ h>>31) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>29) * 0x94d049bb133111eb
	return float64(h>>11)/(1<<52) - 1
}

// scatter returns three such numbers, the same for the same point.
func scatter(p vec) vec {
	x, y, z := int64(math.Round(p[0]*97)), int64(math.Round(p[1]*97)), int64(math.Round(p[2]*97))
	return vec{hash(x, y, z), hash(x+7919, y, z), hash(x, y+7919, z)}
}

// noise rolls between -1 and 1, with hills about size apart.
func noise(x, z, size float64) float64 {
	x, z = x/size, z/size
	i, j := int64(math.Floor(x)), int64(math.Floor(z))
	u, v := ramp(0, 1, x-float64(i)), ramp(0, 1, z-float64(j))
	row := func(j int64) float64 { return lerp(hash(i, j, int64(size)), hash(i+1, j, int64(size)), u) }
	return lerp(row(j), row(j+1), v)
}

func lerp(a, b, share float64) float64 { return a + (b-a)*share }

// ramp goes smoothly from 0 to 1 as x goes from one value to another.
func ramp(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}
