package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// GlossSide is the side of the table that [Gloss] returns.
const GlossSide = 24

// Gloss returns how much of an even light a GGX surface reflects: red times its reflectance
// head on, plus green. Columns go by the cosine of the view, and rows by roughness, each from
// 0 in the first to 1 in the last.
func Gloss() (table []Pixel) {
	const rays = 256
	var facets [rays]mgl64.Vec3
	for row := range GlossSide {
		alpha := math.Pow(float64(row)/(GlossSide-1), 2)
		for i := range facets {
			facets[i] = halfway(i, rays, alpha)
		}
		slant := func(cosine float64) float64 { return math.Sqrt(cosine*cosine*(1-alpha*alpha) + alpha*alpha) }
		for column := range GlossSide {
			facing := max(float64(column)/(GlossSide-1), 0.01)
			eye, sum := mgl64.Vec3{math.Sqrt(1 - facing*facing), 0, facing}, mgl32.Vec3{}
			for _, h := range facets {
				cosine := eye.Dot(h)
				if lit := 2*cosine*h[2] - facing; lit > 0 {
					weight := 2 * lit * cosine / (h[2] * (lit*slant(facing) + facing*slant(lit)))
					rim := 1 - cosine
					rim *= rim * rim * rim * rim
					addScaled(&sum, mgl32.Vec3{float32(1 - rim), float32(rim)}, float32(weight/rays))
				}
			}
			table = append(table, Pack(sum))
		}
	}
	return table
}
