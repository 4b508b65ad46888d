// Package shadowmap decides which shadow maps a frame has: what each one sees, and where it
// lies in their common texture.
//
//	plan.Make(scene, lamps, 8192)
//	for _, m := range plan.Maps {
//		// draw what is in m.Volume into m.Tile
//	}
package shadowmap

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

const (
	// MaxMaps is enough for a sun and six point lights.
	MaxMaps = 40
	// Core is the share of a cascade's radius within which it alone counts.
	Core = 0.85

	cascades = 4
	// margin is the pixels around a map that only the filter reads.
	margin = 4
	// widestSpot is the widest cone that one map covers well. A wider one takes six.
	widestSpot = 2 * math.Pi / 3
)

// Plan is the maps of a frame. Those of a lamp are neighbours.
type Plan struct {
	Maps []Map
	// Size holds all the tiles.
	Size image.Point

	order []int
}

// Map is one view from a lamp.
type Map struct {
	Lamp        int
	Tile        image.Rectangle
	WorldToClip mgl64.Mat4
	Volume      stage.Volume
	// Pixel is the width of one in the world: for a point or spot light, at a depth of 1.
	Pixel float64
	// Middle and Radius are the ball that a sun's cascade covers. Each lies within the next.
	Middle mgl64.Vec3
	Radius float64
}

// Make plans for as many of the lamps as fit, the first first. Maps shrink to fit a
// texture of at most side pixels each way.
func (p *Plan) Make(scene *stage.Stage, lamps []stage.Source, side int) {
	p.Maps = p.Maps[:0]
	for i := range lamps {
		if n := mapsFor(&lamps[i], scene.View()); len(p.Maps)+n <= MaxMaps {
			for range n {
				p.Maps = append(p.Maps, Map{Lamp: i})
			}
		}
	}
	for halvings := 0; !p.pack(lamps, halvings, side); halvings++ {
	}
	turn := 0
	for i := range p.Maps {
		m := &p.Maps[i]
		if turn++; i == 0 || p.Maps[i-1].Lamp != m.Lamp {
			turn = 0
		}
		if lamp := &lamps[m.Lamp]; lamp.Range == 0 {
			m.aimCascade(lamp, turn, scene)
		} else {
			m.aimLamp(lamp, turn)
		}
		m.Volume = stage.VolumeOf(m.WorldToClip, false)
	}
}

func mapsFor(lamp *stage.Source, view *stage.View) int {
	switch {
	case !lamp.Shadows:
		return 0
	case lamp.Range == 0:
		return cascades
	case !view.Sees(affine.Widen(lamp.Position), float64(lamp.Range)):
		return 0
	case narrowSpot(lamp):
		return 1
	default:
		return len(cubeFaces)
	}
}

func narrowSpot(lamp *stage.Source) bool { return lamp.Angle > 0 && lamp.Angle <= widestSpot }

// pack lays the tiles in rows, the largest first, and reports whether they fit.
func (p *Plan) pack(lamps []stage.Source, halvings, side int) bool {
	sideOf := func(i int) int { return max(lamps[p.Maps[i].Lamp].ShadowSize>>halvings&^1, 4*margin) }
	area, width := 0.0, 0
	p.order = p.order[:0]
	for i := range p.Maps {
		p.order, area, width = append(p.order, i), area+math.Pow(float64(sideOf(i)), 2), max(width, sideOf(i))
	}
	slices.SortStableFunc(p.order, func(a, b int) int { return sideOf(b) - sideOf(a) })
	for float64(width)*float64(width) < area {
		width *= 2
	}
	var at image.Point
	p.Size = at
	for _, i := range p.order {
		if at.X > 0 && at.X+sideOf(i) > min(width, side) {
			at = image.Pt(0, p.Size.Y)
		}
		tile := image.Rectangle{at, at.Add(image.Pt(sideOf(i), sideOf(i)))}
		p.Maps[i].Tile, at.X, p.Size = tile, tile.Max.X, image.Pt(max(p.Size.X, tile.Max.X), max(p.Size.Y, tile.Max.Y))
	}
	return max(p.Size.X, p.Size.Y) <= max(side, MaxMaps*4*margin)
}
