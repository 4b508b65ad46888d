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
	frame  frame
	meshes meshPass
	lines  linePass
	hud    hudPass
}

// New compiles the shaders. What the stage holds is uploaded when it is first drawn.
func New(dev device.Device, scene *stage.Stage) (*Painter, error) {
	p := &Painter{device: dev, stage: scene, frame: newFrame(dev)}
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
	return errors.Join(p.HUD(picture.flat), p.device.Err())
}

// Prepare starts a frame of a size in pixels. It frees what the stage has
// released, and sends the camera and the lights. The stage must not change
// between it and the passes.
func (p *Painter) Prepare(size image.Point) {
	p.meshes.resident.sweep()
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
func (p *Painter) Transparents(target device.Target) {
	p.device.DrawTo(target, p.frame.size)
	p.meshes.drawBlended(p.stage)
}

// HUD draws the texts and rectangles over all else. It fails if some letters were left out.
func (p *Painter) HUD(target device.Target) error {
	p.device.DrawTo(target, p.frame.size)
	return p.hud.draw(p.stage, p.frame.size)
}
