package paint

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// listEffects lists the game's effects that the driver takes.
func (p *Painter) listEffects() {
	clear(p.effects)
	p.effects = p.effects[:0]
	for _, s := range p.stage.Effects() {
		if s.Runs() && p.programs.get(effectOf(s)) != 0 {
			p.effects = append(p.effects, s)
		}
	}
}

func effectOf(s *stage.Shader) recipe { return recipe{ofEffect, gameEffect, s.Code} }

// finish turns the picture's world into its flat: by resolving, developing and the effects.
func (p *Painter) finish(o *Offscreen) {
	if o.flatten(); len(p.effects) > 0 && o.resolved != o.world {
		p.device.CopyDepths(o.world, o.resolved, o.size)
	}
	from := o.resolved
	if o.inLight {
		to := o.after(len(p.effects))
		p.develop(from, to)
		from = to
	} else {
		p.bloom.free()
	}
	for i, s := range p.effects {
		to := o.after(len(p.effects) - 1 - i)
		p.device.DrawTo(to, o.size)
		p.applyEffect(s, from, o.resolved)
		from = to
	}
}

func (p *Painter) develop(light, to device.Target) {
	glare, scale := p.screen.colorsOf(light), float32(0)
	if p.frame.block.air.bloom == 0 {
		p.bloom.free()
	} else if err := p.bloom.resize(p.frame.size); err != nil {
		p.programs.fail(err)
	} else {
		glare, scale = p.bloom.blur(light)
	}
	p.device.DrawTo(to, p.frame.size)
	p.screen.begin(p.screen.colorsOf(light), glare).Params[0][0] = scale
	p.screen.draw(recipe{pass: ofDeveloping, features: blooming.when(scale > 0)})
}

func (p *Painter) applyEffect(s *stage.Shader, colors, depths device.Target) {
	view := p.stage.View()
	near, far := view.Depths()
	_, texture := p.device.TexturesOf(depths)
	call := p.screen.begin(p.screen.colorsOf(colors), device.Sampler{Texture: texture, Wrap: clamped})
	call.Params[0] = mgl32.Vec4{float32(near), float32(far), flag(!view.Orthographic)}
	p.resident.addShader(call, s, p.frame.time)
	p.screen.draw(effectOf(s))
}
