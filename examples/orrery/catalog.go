package main

import (
	"github.com/orrery-ecs/orrery/examples/orrery/internal/art"
	"github.com/orrery-ecs/orrery/renderer"
)

// entry describes a body. As in a brass orrery, nothing is to scale.
type entry struct {
	name, fact string
	radius     float64
	// distance, year and start are the radius of its orbit, the seconds that takes,
	// and the angle at which it begins. A negative year runs backward.
	distance, year, start float64
	// tilt leans its axis, and with it its rings and the orbits of its satellites.
	tilt float64
	// color is that of its label, orbit, air and rings.
	color      uint32
	surface    *renderer.Picture
	air        bool
	rings      [2]float64 // from and to, in radii
	satellites []entry
}

var (
	sky    = art.Nebula().Paint(1024)
	rock   = art.Mottled(3, 0x55524f, 0x96918a, 0xd0cbc2).Paint(256)
	ice    = art.Mottled(4, 0x9c8468, 0xd8d8d4, 0xf2f8ff).Paint(256)
	sulfur = art.Mottled(3, 0xa85a1e, 0xe0b04a, 0xf5e69a).Paint(256)
)

func moon(name, fact string, radius, distance, year float64, surface *renderer.Picture) entry {
	return entry{
		name: name, fact: fact, radius: radius, distance: distance, year: year, start: 5 * distance,
		color: 0xa9b2c4, surface: surface,
	}
}

var sun = entry{
	name: "Sun", fact: "A star, eight planets and some of their moons", radius: 3.6, color: 0xffd98a,
	surface: art.Mottled(12, 0xffd060, 0xfff0b0, 0xfffdf0).Paint(512),
	satellites: []entry{{
		name: "Mercury", fact: "A year of 88 days", radius: 0.55, distance: 7, year: 14, start: 2.9,
		color: 0xc4b5a5, surface: rock,
	}, {
		name: "Venus", fact: "The hottest planet", radius: 1, distance: 10.2, year: 26, start: 0.2,
		color: 0xf0cf8e, surface: art.Banded(0.5, 0xc08a42, 0xe8c583, 0xf8ecc8).Paint(512), air: true,
	}, {
		name: "Earth", fact: "Seven tenths ocean", radius: 1.3, distance: 14.5, year: 40, start: 3.95, tilt: 0.41,
		color: 0x6db3ff, surface: art.Living().Capped().Paint(512), air: true,
		satellites: []entry{moon("Moon", "Always shows the Earth one face", 0.3, 2.1, 7, rock)},
	}, {
		name: "Mars", fact: "Red with rust", radius: 0.8, distance: 18.8, year: 62, start: 2.15, tilt: 0.44,
		color: 0xf08a5d, surface: art.Mottled(2.5, 0x542a1e, 0xb9532a, 0xe09a60).Capped().Paint(512),
		satellites: []entry{moon("Phobos", "Slowly falling toward Mars", 0.13, 1.4, 4, rock)},
	}, {
		name: "Jupiter", fact: "Heavier than all the other planets together", radius: 2.8, distance: 29.5, year: 130, start: 3.3, tilt: 0.05,
		color: 0xe8bd92, surface: art.Banded(0.13, 0x8a4a2a, 0xc99464, 0xeedfc4, 0xfaf3e6).Paint(512),
		satellites: []entry{
			moon("Io", "Hundreds of volcanoes", 0.26, 3.5, 5, sulfur),
			moon("Europa", "An ocean under ice", 0.23, 4.2, 10, ice),
			moon("Ganymede", "Wider than Mercury", 0.36, 5, 20, rock),
		},
	}, {
		name: "Saturn", fact: "Less dense than water", radius: 2.4, distance: 38, year: 210, start: 5.2, tilt: 0.35,
		color: 0xf2dcae, surface: art.Banded(0.04, 0xb08f58, 0xdcc48e, 0xf5e8c2).Paint(512), rings: [2]float64{1.25, 2.3},
		satellites: []entry{moon("Titan", "Lakes of methane", 0.34, 6.4, 16, sulfur)},
	}, {
		name: "Uranus", fact: "Rolls along on its side", radius: 1.9, distance: 47.5, year: 330, start: 0.75, tilt: 1.71,
		color: 0x9fe5ea, surface: art.Banded(0.03, 0x7cc8d4, 0xb5eaee).Paint(512), air: true, rings: [2]float64{1.6, 1.85},
	}, {
		name: "Neptune", fact: "The fastest winds of any planet", radius: 1.85, distance: 54, year: 460, start: 2.3, tilt: 0.49,
		color: 0x6f8fff, surface: art.Banded(0.15, 0x1f3aa8, 0x3a66e0, 0x7ea6f5).Paint(512), air: true,
		satellites: []entry{moon("Triton", "Orbits backward", 0.25, 3.1, -9, ice)},
	}},
}
