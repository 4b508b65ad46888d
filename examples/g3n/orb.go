//go:build cgo

package main

import (
	_ "embed"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/material"
	g3nrenderer "github.com/g3n/engine/renderer"

	"github.com/orrery-ecs/orrery/world"
)

var (
	//go:embed assets/bands.vert
	bandsVertex string
	//go:embed assets/bands.frag
	bandsFragment string
)

func addOrbShader(shaders *g3nrenderer.Shaman) {
	shaders.AddShader("bands_vertex", bandsVertex)
	shaders.AddShader("bands_fragment", bandsFragment)
	shaders.AddProgram("bands", "bands_vertex", "bands_fragment")
}

// bands is a g3n material whose stripes move with the world's time.
type bands struct {
	material.Material
	world *world.World
	time  gls.Uniform
}

func (m *bands) RenderSetup(gl *gls.GLS) {
	m.Material.RenderSetup(gl)
	gl.Uniform1f(m.time.Location(gl), float32(m.world.Elapsed()))
}

func newOrb(w *world.World) *graphic.Mesh {
	paint := &bands{world: w}
	paint.Init()
	paint.SetShader("bands")
	paint.SetUseLights(material.UseLightNone)
	paint.time.Init("Time")
	return graphic.NewMesh(geometry.NewSphere(0.9, 48, 24), paint)
}
