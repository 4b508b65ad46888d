package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// strands has the colour of each strand of the braid.
var strands = []uint32{0x18c8ff, 0x2a62ff, 0x8a3cff, 0xff2e88, 0xff7a1e}

// dart is a spike of three faces that points along -Z.
var dart = &renderer.Geometry{
	Positions: [][3]float32{{0, 0, -0.25}, {0, 0.035, 0.25}, {0.03, -0.018, 0.25}, {-0.03, -0.018, 0.25}},
	Indices:   []uint32{0, 1, 2, 0, 2, 3, 0, 3, 1},
}

// spawnMotes shares n motes out among the strands.
func spawnMotes(w *world.World, n int) {
	random := w.Rand()
	// Fewer motes are larger, so that any swarm gives about the same light.
	size := min(math.Sqrt(100_000/float64(n)), 6)
	for strand, color := range strands {
		glow := renderer.Material{Color: renderer.Hex(color), Unlit: true, Additive: true, Transparency: 0.5}
		prefab := entity.NewPrefab(Mote{}, transform.At(0, 0, 0).Scaled(size), render.Mesh{Geometry: dart, Material: glow})
		around := 2 * math.Pi * float64(strand) / float64(len(strands))

		w.SpawnMany((n+strand)/len(strands), prefab, func(_ int, e entity.Entity) {
			stray := 0.36 * math.Exp(0.75*random.NormFloat64()) // most keep close, and a few roam
			mote := Mote{
				Along:  2 * math.Pi * random.Float64(),
				Pace:   0.11 + 0.05*random.Float64(),
				Around: around + stray*random.NormFloat64()/2,
				Out:    2.2 + stray*random.NormFloat64(),
				Kick:   mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(16),
			}
			entity.Add(e, mote)
			entity.Get[transform.Transform](e).Position = mote.goal()
		})
	}
}
