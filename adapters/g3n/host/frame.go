//go:build cgo

package host

import (
	"errors"
	"fmt"
	"image"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gls"
	g3nrenderer "github.com/g3n/engine/renderer"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/opengl"
	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// screenshotSamples is what g3n asks for its window. The device may offer fewer.
const screenshotSamples = 8

// frame draws a stage and a g3n scene by turns. The context must be current in every
// call, and is as g3n expects it after each.
type frame struct {
	stage *stage.Stage
	scene *core.Node
	g3n   *g3nrenderer.Renderer
	gl    *gls.GLS

	device  *opengl.Device
	painter *paint.Painter
	picture *paint.Offscreen
	checked bool // whether g3n checked for errors before the device came

	layers layers
	lights lights
	camera camera
}

func (f *frame) start() (err error) {
	f.layers.init()
	f.checked = f.gl.CheckErrors()
	f.device = opengl.New(f.gl)
	f.picture = paint.NewOffscreen(f.device, screenshotSamples)
	f.device.Borrow()
	defer f.device.Return()
	if f.painter, err = paint.New(f.device, f.stage); err != nil {
		f.gl.SetCheckErrors(f.checked)
	}
	return err
}

func (f *frame) free() {
	f.painter.Free()
	f.picture.Free()
	f.gl.SetCheckErrors(f.checked)
}

// show draws straight into the window, which g3n has made with depths and samples.
func (f *frame) show(window image.Point) error {
	f.device.Borrow()
	defer f.device.Return()
	return f.passes(device.Screen, window)
}

func (f *frame) screenshot(size image.Point) (*image.RGBA, error) {
	f.device.Borrow()
	defer f.device.Return()
	defer f.device.DrawTo(device.Screen, size)
	if err := f.picture.Fill(size, f.passes); err != nil {
		return nil, err
	}
	return f.picture.Read(), nil
}

func (f *frame) passes(target device.Target, size image.Point) error {
	f.layers.split(f.scene)
	f.painter.Prepare(size)
	f.painter.Clear(target)
	f.camera = skyCamera(f.stage.View())
	sky := f.render(&f.layers.sky)
	if len(f.layers.sky.members) > 0 {
		f.clearDepths()
	}
	f.painter.Solids(target)
	f.camera = worldCamera(f.stage.View())
	nodes := f.renderNodes()
	f.painter.Transparents(target)
	hud := f.painter.HUD(target)
	if len(f.layers.panels.members) > 0 {
		f.clearDepths()
	}
	return errors.Join(sky, nodes, hud, f.render(&f.layers.panels), f.painter.Err())
}

func (f *frame) renderNodes() error {
	if !f.layers.lit || hasLights(f.stage) { // The default lights give way to g3n's too.
		f.lights.addTo(&f.layers.nodes, f.stage)
	}
	f.layers.showOthers(false)
	defer f.layers.showOthers(true)
	return f.render(&f.layers.nodes)
}

func hasLights(scene *stage.Stage) bool {
	for range scene.LightHandles() {
		return true
	}
	return false
}

func (f *frame) render(l *layer) error {
	if len(l.members) == 0 {
		return nil
	}
	f.device.Return()
	defer f.device.Borrow()
	if err := f.g3n.Render(l, &f.camera); err != nil {
		return fmt.Errorf("host: g3n cannot draw its scene: %w", err)
	}
	return nil
}

func (f *frame) clearDepths() {
	f.gl.DepthMask(true)
	f.gl.Clear(gls.DEPTH_BUFFER_BIT)
	f.device.Forget()
}
