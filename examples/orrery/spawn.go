package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/orrery/internal/art"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Body is the sun, a planet or a moon: what has a label and can be followed.
type Body struct {
	Fact   string
	Radius float64
	// Reach is the radius of the body with its rings and satellites.
	Reach float64
	Color renderer.Color
}

var (
	xAxis = mgl64.Vec3{1, 0, 0}
	halo  = art.Halo()
)

// spawnBody spawns a body and all that goes round it. Each entity moves only in its
// parent's space, and the hierarchy does the rest:
//
//	body            circles its parent, and has the label
//	├─ glow         faces the camera
//	└─ equator      is tilted
//	   ├─ globe     spins
//	   ├─ rings
//	   └─ body ...  one for each satellite
func spawnBody(w *world.World, e *entry, parent entity.Entity) (err error) {
	color := renderer.Hex(e.color)
	body := w.Spawn(entity.ChildOf(parent), transform.Transform{},
		render.Text{Text: e.name, Size: 14, Color: color, Shadow: true})
	equator := w.Spawn(entity.ChildOf(body), transform.Transform{}.Rotated(mgl64.Vec3{0.2, 0, 1}, e.tilt))

	skin := renderer.Material{Picture: e.surface, Specular: renderer.Black}
	if parent.Alive() {
		body.Add(Circling{Radius: e.distance, Angle: e.start, Speed: 2 * math.Pi / e.year})
	} else {
		skin.Unlit, skin.Shader = true, boiling
		body.Add(render.Light{Kind: renderer.PointLight, Color: renderer.Hex(0xfff2dc), Intensity: 1.5, Range: 400})
		spawnGlow(w, body, art.Corona(), e.radius, renderer.Hex(0x887468))
	}
	w.Spawn(entity.ChildOf(equator), transform.Transform{}, Spin{Speed: 0.5 / math.Sqrt(1+e.radius)},
		render.Mesh{Shape: renderer.Sphere, Diameter: 2 * e.radius, Segments: 56, Material: skin})

	if e.air {
		spawnGlow(w, body, halo, e.radius, color)
	}
	if e.rings[1] > 0 {
		w.Spawn(entity.ChildOf(equator), transform.Transform{}.Scaled(e.radius).Rotated(xAxis, -math.Pi/2), render.Mesh{
			Geometry: art.Rings(e.rings[0], e.rings[1]),
			Material: renderer.Material{Color: color, Unlit: true, DoubleSided: true, Transparency: 0.15, Shader: shaded},
		})
	}
	reach := e.radius * max(1.5, e.rings[1])
	for i := range e.satellites {
		err = errors.Join(err, spawnBody(w, &e.satellites[i], equator))
		reach = max(reach, e.satellites[i].distance)
	}
	body.Add(Body{Fact: e.fact, Radius: e.radius, Reach: reach, Color: color})
	return errors.Join(err, body.SetName(e.name))
}

func spawnGlow(w *world.World, body entity.Entity, shape *renderer.Geometry, radius float64, color renderer.Color) {
	w.Spawn(entity.ChildOf(body), transform.Transform{}.Scaled(radius), Billboard{}, render.Mesh{
		Geometry: shape, Unpickable: true, Material: renderer.Material{Color: color, Unlit: true, Additive: true},
	})
}

// spawnBelt fills the gap between Mars and Jupiter with asteroids.
func spawnBelt(w *world.World) {
	random := w.Rand()
	asteroid := entity.NewPrefab(transform.Transform{}, Circling{}, render.Mesh{
		Shape: renderer.Sphere, Segments: 6, Unpickable: true,
		Material: renderer.Material{Color: renderer.Hex(0xa08c78), Emissive: renderer.Hex(0x30281f), Specular: renderer.Black},
	})
	w.SpawnMany(1500, asteroid, func(_ int, e entity.Entity) {
		radius := 22.6 + 0.7*random.NormFloat64()
		entity.Add(e, Circling{Radius: radius, Angle: 2 * math.Pi * random.Float64(), Speed: 8 / math.Pow(radius, 1.5)})
		t := entity.Add(e, transform.At(0, 0.25*random.NormFloat64(), 0))
		t.Scale = mgl64.Vec3{1 + 0.6*random.Float64(), 0.7, 1}.Mul(0.06 + 0.17*math.Pow(random.Float64(), 4))
		t.Rotate(mgl64.Vec3{random.NormFloat64(), 1, random.NormFloat64()}, 2*math.Pi*random.Float64())
	})
}

func spawnSky(w *world.World) {
	const radius = 2000
	w.Spawn(
		// Clipping takes the sun through yellow to white, and leaves the faint nebula its colours.
		render.Environment{Sky: renderer.Sky{Hidden: true, NoLight: true}, Bloom: 0.8, ToneMapping: renderer.ToneClip},
		render.Light{Kind: renderer.HemisphericLight, Color: renderer.Hex(0xf4ecf0), GroundColor: renderer.Hex(0x60608c), Intensity: 0.16},
	)
	w.Spawn(render.Mesh{
		Shape: renderer.Sphere, Diameter: 2.2 * radius, Unpickable: true,
		Material: renderer.Material{Picture: sky, Unlit: true, DoubleSided: true},
	})
	w.Spawn(transform.Transform{}.Scaled(radius), render.Mesh{
		Geometry: art.Stars(w.Rand(), 9000), Unpickable: true, Material: renderer.Material{Unlit: true, Additive: true},
	})
}
