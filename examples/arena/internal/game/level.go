package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/assets"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// ArenaRadius is how far from the middle a fighter can go.
const ArenaRadius = 14.0

const deckY = -0.6

var pillar = model{
	entity.NewPrefab(transform.At(0, deckY+0.15, 0), drum(2.1, 0.3, renderer.Material{Color: Steel})),
	entity.NewPrefab(transform.At(0, deckY+0.4, 0), drum(1.85, 0.2, Bright(Cyan))),
	entity.NewPrefab(transform.At(0, deckY+1.1, 0), drum(1.7, 1.2, renderer.Material{Color: Steel})),
	entity.NewPrefab(transform.At(0, deckY+1.72, 0), drum(0.8, 0.06, Bright(Cyan))),
	glow(renderer.Hex(0x2f7dff), 6),
}

// SpawnLevel builds all that never moves: the lights, the deck, its pillars and the stars.
func SpawnLevel(w *world.World) {
	w.Spawn(render.ClearColor{Color: Night})
	w.Spawn(render.Light{Direction: mgl64.Vec3{-2, -3, -1}, Intensity: 0.85})
	w.Spawn(render.Light{Kind: renderer.HemisphericLight, Color: Mist, GroundColor: Night, Intensity: 0.45})

	const deck = 2*ArenaRadius + 0.6
	w.Spawn(
		transform.At(0, deckY, 0).Rotated(mgl64.Vec3{1, 0, 0}, -math.Pi/2),
		render.Mesh{Shape: renderer.Disc, Segments: 96, Diameter: deck, Material: renderer.Material{Texture: assets.Floor, Unlit: true}},
	)
	w.Spawn(
		transform.At(0, deckY+0.05, 0),
		render.Mesh{Shape: renderer.Torus, Segments: 96, Diameter: deck, Thickness: 0.14, Material: Bright(Cyan)},
	)

	const plates = 36
	for i := range plates {
		place := transform.Transform{Position: Around(2*math.Pi*float64(i)/plates, deck/2+0.6)}.LookingAt(mgl64.Vec3{})
		place.Position[1] = deckY - 0.15
		w.Spawn(place, box(2.3, 0.7, 0.8, renderer.Material{Color: Steel.Lerp(Night, 0.3)}))
	}

	for i := range 4 {
		at := Around(math.Pi/4+math.Pi/2*float64(i), 7.8)
		pillar.spawn(w, transform.Transform{Position: at}, Obstacle{Radius: 1})
	}

	// Stepping by the golden angle scatters the stars with no random numbers.
	const goldenAngle = 2.399963
	for i := range 260 {
		n := float64(i)
		at := Around(n*goldenAngle, 16+n*0.16).Add(Up.Mul(math.Mod(n*7.3, 14+n*0.07) - 18))
		w.Spawn(transform.Transform{Position: at}.Scaled(0.05+math.Mod(n*0.037, 0.08)), box(1, 1, 1, Bright(Steel.Lerp(Ice, math.Mod(n*0.31, 1)))))
	}
}
