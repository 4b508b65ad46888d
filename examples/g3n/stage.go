//go:build cgo

package main

import (
	"fmt"
	"math"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/g3nnode"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Spin turns an entity about Y, in radians a second.
type Spin struct{ Speed float64 }

const carouselName, satelliteTag = "carousel", "satellite"

var (
	satellites = entity.Query{Tags: []string{satelliteTag}}
	colors     = [...]uint{0xff8a3d, 0x5ad1a5, 0xffd35c, 0xe86a92, 0x6aa9ff}
)

func spawnStage(w *world.World) error {
	rocket, err := loadRocket()
	if err != nil {
		return err
	}
	w.Spawn(g3nnode.Tie{Node: rocket, Owned: true}, transform.At(0, 0.3, 0), Spin{Speed: -0.4})
	w.Spawn(g3nnode.Tie{Node: newOrb(w), Owned: true}, transform.At(-3, 1.1, 2))

	stone := renderer.Material{Color: renderer.Hex(0x6b7390)}
	w.Spawn(render.Mesh{Shape: renderer.Cylinder, Diameter: 3.2, Height: 0.3, Material: stone}, transform.At(0, 0.15, 0))
	w.Spawn(render.Mesh{Shape: renderer.Torus, Diameter: 2.7, Thickness: 0.16, Material: renderer.Material{Color: renderer.Hex(0xffd35c)}},
		transform.At(-3, 1.1, 2).Rotated(mgl64.Vec3{0, 0, 1}, 0.35), Spin{Speed: 0.7})
	glass := renderer.Material{Color: renderer.Hex(0x9fd8ff), Transparency: 0.6}
	w.Spawn(render.Mesh{Width: 1.8, Height: 1.8, Depth: 0.1, Material: glass}, transform.At(1.6, 0.9, 2.2))

	w.Spawn(render.Light{Direction: mgl64.Vec3{-1, -1.2, -1}, Color: renderer.Hex(0xffe2c0), Intensity: 0.9})
	w.Spawn(render.Light{Kind: renderer.HemisphericLight, Color: renderer.Hex(0xb0c0ff), GroundColor: renderer.Hex(0x605070), Intensity: 0.35})
	w.Spawn(render.Orbit{Center: mgl64.Vec3{0, 1.6, 0}, Distance: 10.5, Yaw: 0.3, Pitch: 0.2, MinDistance: 5, MaxDistance: 30})
	w.Spawn(render.Text{Text: help, Size: 14, Transparency: 0.25, Anchor: renderer.AtScreen(renderer.BottomLeft, 24, -20)})
	return w.Spawn(transform.At(0, 0, 0), Spin{Speed: 0.35}).SetName(carouselName)
}

// spawnSatellite adds a child to the carousel: by turns a mesh of Orrery's and one of g3n's.
func spawnSatellite(w *world.World) {
	const goldenAngle = 2.39996
	carousel, n := w.Find(carouselName), 0
	for range carousel.Children() {
		n++
	}
	sin, cos := math.Sincos(float64(n) * goldenAngle)
	radius, color := 2+2*w.Rand().Float64(), colors[n%len(colors)]
	e := w.Spawn(transform.At(radius*cos, 2.4+1.4*w.Rand().Float64(), radius*sin), Spin{Speed: 1.5},
		entity.ChildOf(carousel), entity.Tag(satelliteTag))
	if n%2 == 0 {
		e.Add(render.Mesh{Width: 0.45, Height: 0.45, Depth: 0.45, Material: renderer.Material{Color: renderer.Hex(uint32(color))}})
		return
	}
	ring := graphic.NewMesh(geometry.NewTorus(0.28, 0.1, 12, 24, 2*math.Pi), material.NewStandard(math32.NewColorHex(color)))
	e.Add(g3nnode.Tie{Node: ring, Owned: true})
}

// Launcher spawns a satellite on Space, and shows how many there are.
type Launcher struct {
	system.Base
	board entity.Entity
}

func (*Launcher) Query() entity.Query { return satellites }

func (s *Launcher) OnInitialize() error {
	s.board = s.World().Spawn(render.Text{Size: 22, Anchor: renderer.AtScreen(renderer.TopRight, -24, 24)})
	return nil
}

func (s *Launcher) OnUpdate(float64) {
	if s.Input().JustPressed(renderer.KeySpace) {
		spawnSatellite(s.World())
	}
	entity.Get[render.Text](s.board).Text = fmt.Sprint("Satellites: ", s.Entities().Len())
}

func spinner() world.System {
	spinning := entity.Query{Required: entity.Types(Spin{}, transform.Transform{})}
	return system.ForEach("Spinner", spinning, world.Update, func(e entity.Entity, dt float64) {
		entity.Get[transform.Transform](e).RotateY(entity.Get[Spin](e).Speed * dt)
	})
}
