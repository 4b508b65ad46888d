//go:build cgo

package host_test

import (
	"context"
	"errors"
	"log"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/gui"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"

	"github.com/orrery-ecs/orrery/adapters/g3n/host"
	"github.com/orrery-ecs/orrery/system/g3nnode"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func ExampleOpen() {
	r, err := host.Open("Shapes", 1280, 720)
	if err != nil {
		log.Fatal(err)
	}
	w := world.New(world.WithRenderer(r))
	r.Scene().Add(gui.NewLabel("A label of g3n's"))

	ball := graphic.NewMesh(geometry.NewSphere(0.6, 32, 16), material.NewStandard(math32.NewColor("teal")))
	w.Spawn(g3nnode.Tie{Node: ball, Owned: true}, transform.At(1, 0, 0))
	w.Spawn(render.Mesh{}, transform.At(-1, 0, 0))

	if err = w.Use(render.Plugin(), g3nnode.Plugin()); err == nil {
		err = w.Run(context.Background())
	}
	if err = errors.Join(err, w.Close()); err != nil {
		log.Fatal(err)
	}
}

func ExampleAttach() {
	if err := window.Init(800, 600, "An application of g3n's"); err != nil {
		log.Fatal(err)
	}
	win, scene := window.Get().(*window.GlfwWindow), core.NewNode()
	defer win.Destroy()
	rend := renderer.NewRenderer(win.Gls())
	if err := rend.AddDefaultShaders(); err != nil {
		log.Fatal(err)
	}

	gui.Manager().Set(scene)
	r, err := host.Attach(rend, scene)
	if err != nil {
		log.Fatal(err)
	}
	w := world.New(world.WithRenderer(r))
	for err == nil && !win.ShouldClose() {
		err = w.Update(1.0 / 60) // in place of Clear and Render
		win.SwapBuffers()
		win.PollEvents()
	}
	if err = errors.Join(err, w.Close()); err != nil {
		log.Fatal(err)
	}
}
