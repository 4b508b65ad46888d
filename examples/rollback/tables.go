package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	// tableX is how far each table's middle is from the window's, and wireX each end of the wires.
	tableX, wireX = 5.6, tableX - halfWidth - 0.3
	shownPackets  = 40 // each way, at most
)

var (
	colors = [2]renderer.Color{renderer.Hex(0x2fb8ff), renderer.Hex(0xff8a2a)}
	night  = renderer.Hex(0x070a16)
	steel  = renderer.Hex(0x44568c)
	ice    = renderer.Hex(0xe6f4ff)
)

// Shown puts an entity of the window where a disc is on one side's machine.
type Shown struct {
	Side int
	Name string
}

// Blip shows the Nth of the packets that are on their way from a side.
type Blip struct{ Side, N int }

// Tables draws what each machine believes, and the packets between them.
type Tables struct {
	system.Base
	match *Match
	blips *entity.Set
}

func (*Tables) Query() entity.Query {
	return entity.Query{Required: entity.Types(Shown{}, transform.Transform{})}
}

func (s *Tables) OnInitialize() error {
	w := s.World()
	s.blips = s.Track(entity.Query{Required: entity.Types(Blip{}, render.Mesh{}, transform.Transform{})})
	w.Spawn(render.Camera{Position: mgl64.Vec3{0, 21, 14}, Target: mgl64.Vec3{0, 0, 0.95}, FieldOfView: 0.53})
	w.Spawn(render.ClearColor{Color: night}, render.Environment{
		Bloom: 0.7, Sky: renderer.Sky{Hidden: true, Zenith: renderer.Hex(0x8fa0d0), Horizon: steel, Ground: night},
	})
	w.Spawn(render.Light{Direction: mgl64.Vec3{-0.5, -1.3, -0.9}, Intensity: 1.2, ShadowDistance: 35})
	for side := range names {
		spawnTable(w, side)
		w.Spawn(transform.At(0, 0, wireZ(side)), render.Mesh{Width: 2 * wireX, Height: 0.03, Depth: 0.03, Material: paint(steel)})
		for n := range shownPackets {
			w.Spawn(Blip{side, n}, transform.Transform{}, render.Mesh{Shape: renderer.Sphere, Segments: 8, Diameter: 0.17, Material: lamp(colors[side])})
		}
	}
	return nil
}

func (s *Tables) OnUpdate(float64) {
	for shown, place := range entity.Each2[Shown, transform.Transform](s.Entities()) {
		at := disc(s.match.peers[shown.Side].World, shown.Name).At
		place.Position = mgl64.Vec3{at.X(), 0, at.Y()}
	}
	for e, blip := range entity.Each[Blip](s.blips) {
		flying, mesh := s.match.links[blip.Side].flying, entity.Get[render.Mesh](e)
		if mesh.Hidden = blip.N >= len(flying); !mesh.Hidden {
			f := flying[blip.N]
			share := (s.match.now() - f.sent) / max(f.due-f.sent, frameSeconds)
			entity.Get[transform.Transform](e).Position = mgl64.Vec3{ends[blip.Side] * wireX * (2*share - 1), 0, wireZ(blip.Side)}
		}
	}
}

func wireZ(side int) float64 { return 0.35 * ends[side] }

func spawnTable(w *world.World, machine int) {
	table := w.Spawn(transform.At(-tableX*ends[machine], 0, 0))
	add := func(to entity.Entity, x, y, z float64, mesh render.Mesh) {
		w.Spawn(entity.ChildOf(to), transform.At(x, y, z), mesh)
	}
	box := func(x, y, z, width, height, depth float64, material renderer.Material) {
		add(table, x, y, z, render.Mesh{Width: width, Height: height, Depth: depth, Material: material})
	}
	piece := func(name string, radius float64, body, rim renderer.Material) entity.Entity {
		e := w.Spawn(entity.ChildOf(table), Shown{machine, name}, transform.Transform{})
		add(e, 0, 0.08, 0, render.Mesh{Shape: renderer.Cylinder, Diameter: 2*radius - 0.08, Height: 0.16, Material: body})
		add(e, 0, 0.14, 0, render.Mesh{Shape: renderer.Torus, Diameter: 2*radius - 0.08, Thickness: 0.08, Material: rim})
		return e
	}

	const rail, corner = 0.3, halfWidth - halfGoal
	box(0, -0.3, 0, 2*(halfWidth+rail), 0.6, 2*(halfLength+rail), paint(renderer.Hex(0x1c2a55)))
	box(0, 0, 0, 2*halfWidth, 0.02, 0.05, lamp(steel))
	add(table, 0, 0, 0, render.Mesh{Shape: renderer.Torus, Segments: 48, Diameter: 2.2, Thickness: 0.05, Material: lamp(steel)})
	piece("puck", puckRadius, lamp(ice), lamp(ice))
	for side, end := range ends {
		color := colors[side]
		mallet := piece(names[side], malletRadius, paint(color), lamp(color))
		add(mallet, 0, 0.3, 0, render.Mesh{Shape: renderer.Capsule, Diameter: 0.42, Height: 0.7, Material: paint(color)})
		box(0, 0, end*halfLength, 2*halfGoal, 0.03, 0.1, lamp(color))
		for _, x := range []float64{-1, 1} {
			box(x*(halfWidth+rail/2), 0.12, end*(halfLength+rail)/2, rail, 0.24, halfLength+rail, paint(steel))
			box(x*(halfGoal+corner/2), 0.12, end*(halfLength+rail/2), corner, 0.24, rail, paint(steel))
			box(x*halfWidth, 0.24, end*halfLength/2, 0.05, 0.05, halfLength, lamp(color))
			box(x*(halfGoal+corner/2), 0.24, end*halfLength, corner, 0.05, 0.05, lamp(color))
		}
	}
}

var gloss = &renderer.PBR{Roughness: 0.35}

func paint(color renderer.Color) renderer.Material {
	return renderer.Material{Color: color, PBR: gloss}
}

// lamp is brighter than white, and so it blooms.
func lamp(color renderer.Color) renderer.Material {
	return renderer.Material{Color: color.Times(2), Unlit: true}
}
