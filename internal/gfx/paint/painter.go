package paint

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// Painter draws one stage on one device. It takes the stage's marks of change,
// so once a stage has a new painter the old one must not draw again.
//
// It passes by g3n's scene graph and renderer, which allocate for every draw call
// and light in gamma space.
type Painter struct {
	device device.Device
	stage  *stage.Stage
	tally  tally
	frame  frame
	meshes meshPass
	blend  blendPass
	lines  linePass
	hud    hudPass
}

// New compiles the common shaders. The others, and what the stage holds, go to the
// device when they are first drawn with.
func New(dev device.Device, scene *stage.Stage) (*Painter, error) {
	p := &Painter{stage: scene, tally: tally{Device: dev}}
	dev = &p.tally
	p.device, p.frame = dev, newFrame(dev)
	p.blend.init(dev, &p.meshes)
	if err := errors.Join(p.meshes.init(dev, &p.frame), p.lines.init(dev, &p.frame), p.hud.init(dev, &p.frame)); err != nil {
		p.Free()
		return nil, err
	}
	return p, nil
}

// Free frees all that the painter holds on its device, for a context that outlives it.
func (p *Painter) Free() {
	p.frame.free()
	p.meshes.free()
	p.blend.free()
	p.lines.free()
	p.hud.free()
}

// Paint draws a whole frame into a picture, at a size in pixels.
func (p *Painter) Paint(picture *Offscreen, size image.Point) error {
	if err := picture.resize(size); err != nil {
		return err
	}
	p.Prepare(size)
	p.Clear(picture.world)
	p.Solids(picture.world)
	p.Transparents(picture.world)
	picture.flatten()
	return errors.Join(p.HUD(picture.flat), p.Err())
}

// Err returns the faults since it was last called: the device's, and that of a
// shader which was first needed since. It may wait for the driver.
func (p *Painter) Err() error { return errors.Join(p.meshes.programs.takeErr(), p.device.Err()) }

// Prepare starts a frame of a size in pixels. It frees what the stage has
// released, and sends the camera and the lights. The stage must not change
// between it and the passes.
func (p *Painter) Prepare(size image.Point) {
	p.tally.begin()
	p.meshes.sweep(p.stage)
	p.frame.update(p.stage, size)
}

// Clear fills a target with the background.
func (p *Painter) Clear(target device.Target) {
	background := p.stage.Background()
	p.device.DrawTo(target, p.frame.size)
	p.device.Clear(mgl32.Vec3{background.R, background.G, background.B})
}

// Solids draws what hides the things behind it: opaque meshes and debug lines.
func (p *Painter) Solids(target device.Target) {
	p.device.DrawTo(target, p.frame.size)
	p.meshes.drawSolid(p.stage)
	p.lines.draw(p.stage.Lines())
}

// Transparents draws the blended meshes, far to near, where the target's depths let them show.
// It records the depths of their nearly opaque parts.
func (p *Painter) Transparents(target device.Target) {
	p.device.DrawTo(target, p.frame.size)
	p.blend.draw(p.stage)
}

// HUD draws the texts and rectangles over all else. It fails if some letters were left out.
func (p *Painter) HUD(target device.Target) error {
	p.device.DrawTo(target, p.frame.size)
	defer p.tally.end(p.stage)
	return p.hud.draw(p.stage, p.frame.size)
}
