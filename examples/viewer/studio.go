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

var backdrop = renderer.Hex(0x2a3142)

// studio is the camera, the lights and the floor around a ball of radius 1 at the origin.
type studio struct {
	panorama  string
	ownLights bool // the model brings them
	// In stops: of the picture, and of the model's lights.
	exposure, lightExposure float64

	camera, sun, floor entity.Entity
}

func (s *studio) spawn(w *world.World, floorY float64) {
	fieldOfView := math.Pi / 6
	around := render.Environment{Exposure: s.exposure, Bloom: 0.3, Sky: renderer.Sky{
		Panorama: s.panorama, Hidden: s.panorama == "",
		Zenith: renderer.White, Horizon: renderer.Hex(0xb4bac8), Ground: renderer.Hex(0x484a54),
	}}
	sun := render.Light{Direction: mgl64.Vec3{0.6, -1.1, -0.7}, Color: renderer.Hex(0xfff4e5), Intensity: 1, Off: s.ownLights}
	rim := render.Light{Direction: mgl64.Vec3{-1, -0.3, 0.7}, Color: renderer.Hex(0xbcd4ff), Intensity: 0.5, Off: s.ownLights || s.panorama != ""}
	// The floor clears the model by a hair, since that may be flat.
	place, floor := transform.At(0, floorY-0.002, 0), render.Mesh{
		Shape: renderer.Ground, Width: 200, Depth: 200, NoShadow: true,
		Material: renderer.Material{Color: renderer.Hex(0x586178), PBR: &renderer.PBR{Roughness: 1}},
	}
	if s.panorama == "" {
		around.Fog.Density = 0.45 // so that the floor melts into the backdrop
	} else {
		fieldOfView, sun.Intensity = math.Pi/4, 0.5 // wide enough for the horizon
		floor.Shape, floor.Diameter, floor.Height, floor.Segments = renderer.Cylinder, 2.2, 0.04, 128
		place.Position[1] -= floor.Height / 2
	}
	if s.ownLights {
		around.Sky.Exposure = -2
	}

	s.camera = w.Spawn(
		render.Camera{FieldOfView: fieldOfView, Near: 0.02, Far: 100},
		render.Orbit{Distance: 1 / math.Sin(fieldOfView/2), Yaw: 0.45, Pitch: 0.25, MinDistance: 0.1, MaxDistance: 50},
		render.ClearColor{Color: backdrop}, around,
	)
	s.sun, s.floor = w.Spawn(sun), w.Spawn(place, floor)
	w.Spawn(rim)
}

// follow keeps the fog behind the model and the shadows sharp at any zoom, and takes the
// floor away from a camera that is under it.
func (s *studio) follow() {
	orbit := entity.Get[render.Orbit](s.camera)
	entity.Get[render.Environment](s.camera).Fog.Start = orbit.Distance + 1
	entity.Get[render.Light](s.sun).ShadowDistance = orbit.Distance + 4
	entity.Get[render.Mesh](s.floor).Hidden = orbit.Distance*math.Sin(orbit.Pitch) < transform.WorldPosition(s.floor).Y()
}
