package paint

import (
	"errors"
	"image"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// Painter draws one stage on one device. It takes the stage's marks of change,
// so once a stage has a new painter the old one must not draw again.
//
// It passes by g3n's scene graph and renderer, which allocate for every draw call
// and light in gamma space.
type Painter struct {
	device   device.Device
	stage    *stage.Stage
	tally    tally
	frame    frame
	programs programs
	resident resident
	air      air

	shadows shadows
	meshes  meshPass
	blend   blendPass
	cutOuts quadPass
	lines   linePass
	screen  screenPass
	bloom   bloom
	effects []*stage.Shader
	hud     hudPass
}

// New compiles the common shaders. The others, and what the stage holds, go to the
// device when they are first drawn with.
func New(dev device.Device, scene *stage.Stage) (*Painter, error) {
	p := &Painter{stage: scene, tally: tally{Device: dev}}
	dev = &p.tally
	p.device, p.frame, p.resident, p.air = dev, newFrame(dev), newResident(dev), air{device: dev}
	p.shadows = shadows{device: dev, block: newStream[shadowBlock](dev, device.Uniforms)}
	p.meshes = meshPass{
		device: dev, frame: &p.frame, air: &p.air, shadows: &p.shadows, programs: &p.programs, resident: &p.resident,
		instances: newInstances(dev),
	}
	p.screen = screenPass{device: dev, frame: &p.frame, programs: &p.programs}
	p.bloom.screen = &p.screen
	p.blend.init(dev, &p.meshes)
	p.cutOuts = quadPass{meshes: &p.meshes, solid: true}
	if err := errors.Join(p.programs.init(dev), p.lines.init(dev, &p.frame), p.hud.init(dev, &p.frame, &p.resident)); err != nil {
		p.Free()
		return nil, err
	}
	scene.ForgetRefusals()
	return p, nil
}

// Free frees all that the painter holds on its device, for a context that outlives it.
func (p *Painter) Free() {
	p.frame.free()
	p.programs.free()
	p.resident.free()
	p.air.free()
	p.shadows.free()
	p.meshes.instances.free()
	p.blend.free()
	p.cutOuts.free()
	p.lines.free()
	p.bloom.free()
	p.hud.free()
}

// Paint draws a whole frame into a picture, at a size in pixels. With an environment it
// draws in linear light, if the device can.
func (p *Painter) Paint(picture *Offscreen, size image.Point) error {
	p.listEffects()
	if err := picture.resize(layout{size: size, inLight: p.stage.Environment() != nil, effects: min(len(p.effects), 2)}); err != nil {
		return err
	}
	p.prepare(size, picture.inLight)
	p.Clear(picture.world)
	p.Solids(picture.world)
	p.Transparents(picture.world)
	p.finish(picture)
	return errors.Join(p.HUD(picture.flat), p.Err())
}

// Err returns the faults since it was last called: the device's, and that of a
// shader which was first needed since. It may wait for the driver.
func (p *Painter) Err() error { return errors.Join(p.programs.takeErr(), p.device.Err()) }

// Prepare starts a frame of a size in pixels. It frees what the stage has released, sends
// the camera and the lights, and draws the shadow maps. The stage must not change between
// it and the passes. Those write sRGB, so there is no bloom, and no effect runs.
func (p *Painter) Prepare(size image.Point) { p.prepare(size, false) }

func (p *Painter) prepare(size image.Point, inLight bool) {
	p.tally.begin()
	p.meshes.instances.begin(p.stage)
	p.resident.sweep(p.stage)
	p.programs.sweep(p.stage)
	p.frame.update(p.stage, size, &p.air, inLight)
	p.programs.fail(p.shadows.update(p.stage, p.frame.lighting.Lamps))
	p.shadows.draw(p.stage, &p.meshes)
}

// Clear fills a target with the background.
func (p *Painter) Clear(target device.Target) {
	p.device.DrawTo(target, p.frame.size)
	p.device.Clear(p.air.inTarget(p.stage.Background()))
}

// Solids draws what hides the things behind it: opaque meshes and quads, debug lines and the sky.
func (p *Painter) Solids(target device.Target) {
	p.device.DrawTo(target, p.frame.size)
	p.meshes.drawSolid(p.stage)
	solid, _ := p.stage.QuadLists()
	p.cutOuts.send(solid, p.stage.View(), false)
	p.cutOuts.drawRest()
	p.lines.draw(p.stage.Lines(), &p.air)
	if e := p.stage.Environment(); e != nil && !e.Sky.Hidden {
		p.screen.drawSky(p.stage.View(), &p.air)
	}
}

// Transparents draws the blended meshes and quads, far to near, where the target's depths let them show.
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
