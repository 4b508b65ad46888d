package sky

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/texture"
)

const (
	mirrorRows = 512 // at most, in the first of Light.Levels
	chalkRows  = 8   // in the level for a roughness of 1
)

// Light is a panorama as surfaces reflect it.
type Light struct {
	// Levels is a texture of Size and all its mipmaps. The first is for a mirror, and
	// level Chalk + 2·log₂(roughness) for any other surface.
	Levels [][]Pixel
	Size   image.Point
	Chalk  int
	// Matt is what a white, matt surface shows, as the factors of 1, x, y, z, xy, yz, xz,
	// 3z² − 1 and x² − y² of its normal.
	Matt [9]mgl32.Vec3
	// Haze is the mean colour around the horizon.
	Haze mgl32.Vec3
}

// grid is a panorama in floats. Its width is a power of two.
type grid struct {
	size   image.Point
	pixels []mgl32.Vec3
}

// Blur takes some tens of milliseconds, whatever the size.
func Blur(p *Panorama) *Light {
	rows := min(max(1<<bits.Len(uint(p.Size.Y-1)), 4*chalkRows), mirrorRows)
	size := image.Pt(2*rows, rows)
	if p.Size.X == 1 {
		size.X = 1
	}
	sharp := []grid{resized(p.Size, size, func(i int) mgl32.Vec3 { return p.Pixels[i].Light() })}
	for g := sharp[0]; g.size != image.Pt(1, 1); g = sharp[len(sharp)-1] {
		sharp = append(sharp, resized(g.size, image.Pt(max(g.size.X/2, 1), max(g.size.Y/2, 1)), func(i int) mgl32.Vec3 { return g.pixels[i] }))
	}
	l := &Light{Size: size, Chalk: bits.Len(uint(rows/chalkRows)) - 1}
	for level, g := range sharp {
		if level > 0 && level <= l.Chalk {
			g = blurred(sharp[:l.Chalk+1], g.size)
		}
		pixels := make([]Pixel, len(g.pixels))
		for i, c := range g.pixels {
			pixels[i] = Pack(c)
		}
		l.Levels = append(l.Levels, pixels)
	}
	l.gather(&sharp[l.Chalk-2])
	return l
}

// polar returns the angle from straight up to the middle of a row.
func polar(y, rows int) float64 { return math.Pi * (float64(y) + 0.5) / float64(rows) }

// resized gives each new pixel the mean of the old ones, by the area that they share with it.
func resized(from, to image.Point, pixel func(i int) mgl32.Vec3) grid {
	g, columns := grid{to, make([]mgl32.Vec3, to.X*to.Y)}, texture.Taps(from.X, to.X)
	for y, rows := range texture.Taps(from.Y, to.Y) {
		row, area := g.pixels[y*to.X:][:to.X], float32(0)
		for _, old := range rows {
			weight := old.Weight * float32(math.Sin(polar(old.At, from.Y)))
			area += weight
			for x, column := range columns {
				for _, tap := range column {
					addScaled(&row[x], pixel(old.At*from.X+tap.At), weight*tap.Weight)
				}
			}
		}
		for x := range row {
			row[x] = row[x].Mul(1 / area)
		}
	}
	return g
}

func addScaled(sum *mgl32.Vec3, c mgl32.Vec3, weight float32) {
	sum[0], sum[1], sum[2] = sum[0]+weight*c[0], sum[1]+weight*c[1], sum[2]+weight*c[2]
}

// halfway returns number i of n normals of microscopic facets, spread about Z as GGX has them.
func halfway(i, n int, alpha float64) mgl64.Vec3 {
	share := (float64(i) + 0.5) / float64(n)
	cosine := math.Sqrt((1 - share) / (1 + (alpha*alpha-1)*share))
	sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
	sine := math.Sqrt(1 - cosine*cosine)
	return mgl64.Vec3{sine * cos, sine * sin, cosine}
}

// blurred returns the level of a size. Each ray reads a copy that is as coarse as the rays are
// far apart, so that a small sun leaves no spots. A ray goes the same way for a whole row.
func blurred(sharp []grid, size image.Point) grid {
	alpha, rays := chalkRows/float64(size.Y), max(4096/size.Y, (1<<17)/(size.Y*size.Y))
	g := grid{size, make([]mgl32.Vec3, size.X*size.Y)}
	for y := range size.Y {
		row, total := g.pixels[y*size.X:][:size.X], 0.0
		sin, cos := math.Sincos(polar(y, size.Y))
		for i := range rays {
			h := halfway(i, rays, alpha)
			ray := h.Mul(2 * h[2]).Sub(mgl64.Vec3{0, 0, 1})
			if ray[2] <= 0 {
				continue
			}
			spread := 2 * math.Sqrt(math.Pi/float64(rays)) * (h[2]*h[2]*(alpha*alpha-1) + 1) / alpha // in radians
			level := int(math.Ceil(math.Log2(spread * float64(sharp[0].size.Y) / math.Pi)))
			height, ahead := ray[2]*cos+ray[1]*sin, ray[2]*sin-ray[1]*cos
			turn, down := math.Atan2(ray[0], ahead)/(2*math.Pi), math.Acos(mgl64.Clamp(height, -1, 1))/math.Pi
			sharp[min(max(level, 0), len(sharp)-1)].addTo(row, turn, down, float32(ray[2]))
			total += ray[2]
		}
		for x := range row {
			row[x] = row[x].Mul(float32(1 / total))
		}
	}
	return g
}

// addTo adds to each pixel of a row what g has a share of a turn to its right, and a share of the way down.
func (g *grid) addTo(row []mgl32.Vec3, turn, down float64, weight float32) {
	width, y := g.size.X, mgl64.Clamp(down*float64(g.size.Y)-0.5, 0, float64(g.size.Y)-1.001)
	upper, lower := g.pixels[int(y)*width:][:width], g.pixels[(int(y)+1)*width:][:width]
	below := weight * float32(y-math.Floor(y))
	step := float32(width) / float32(len(row))
	start := float32((turn+2)*float64(width)) + step/2 - 0.5
	for i := range row {
		x := start + float32(i)*step
		left, right, beside := int(x)&(width-1), (int(x)+1)&(width-1), x-float32(int(x))
		for part := range 3 {
			a, b, c, d := upper[left][part], upper[right][part], lower[left][part], lower[right][part]
			row[i][part] += (weight-below)*(a+(b-a)*beside) + below*(c+(d-c)*beside)
		}
	}
}

// gather works out Matt, by spherical harmonics, and Haze.
func (l *Light) gather(g *grid) {
	// Each is the square of a harmonic's scale, times 4π and the share of it that a cosine passes.
	factors := [9]float32{1, 2, 2, 2, 15.0 / 4, 15.0 / 4, 15.0 / 4, 5.0 / 16, 15.0 / 16}
	rows, columns := g.size.Y, 2*g.size.Y
	for i := range rows * columns {
		row, column := i/columns, i%columns
		c := g.pixels[row*g.size.X+column%g.size.X]
		sin, cos := math.Sincos(polar(row, rows))
		aside, ahead := math.Sincos(polar(column, rows) - math.Pi)
		x, y, z := float32(sin*aside), float32(cos), float32(-sin*ahead)
		share := float32(sin * math.Pi / 2 / float64(rows*columns))
		for k, term := range [9]float32{1, x, y, z, x * y, y * z, x * z, 3*z*z - 1, x*x - y*y} {
			addScaled(&l.Matt[k], c, share*factors[k]*term)
		}
	}
	horizon := slices.Clone(g.pixels[(rows/2-1)*g.size.X:][:g.size.X])
	slices.SortFunc(horizon, func(a, b mgl32.Vec3) int { return cmp.Compare(a.LenSqr(), b.LenSqr()) })
	horizon = horizon[:len(horizon)-len(horizon)/8] // A low sun is no haze.
	for _, c := range horizon {
		addScaled(&l.Haze, c, 1/float32(len(horizon)))
	}
}
