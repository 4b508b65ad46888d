package paint

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// dress puts in the call the blocks, textures and params of a portion's material, in the
// order of [meshSpec], and returns the program that reads them.
func (m *meshPass) dress(p *portion, f features) recipe {
	call, b := &m.call, p.batch
	call.Blocks, call.Textures, call.Params = append(call.Blocks[:0], m.frame.blocks...), call.Textures[:0], device.Params{}
	if b.Skin != nil {
		_, joints := m.resident.skins.of(b)
		call.Textures, f = append(call.Textures, joints), f|skinned
	}
	if f.has(casting) {
		f |= m.cast(b)
	} else {
		f |= m.light(b, f)
	}
	if b.Texture != nil || b.Maps != nil || b.Shader != nil {
		f |= m.setTextures(p, f)
	}
	if !f.has(gameVertex | gameSurface) {
		return recipe{features: f}
	}
	m.resident.addShader(call, b.Shader, m.frame.time)
	return recipe{features: f | mapped, code: b.Shader.Code}
}

func (m *meshPass) light(b *stage.Batch, f features) features {
	call := &m.call
	f |= oneSun.when(m.frame.oneSun && !f.has(cores)) | metal.when(b.Metal)
	if !b.Geometry.Faced() {
		f |= faceless | points.when(b.Geometry.Triangles().Topology == renderer.Points)
	}
	if b.Shader.Runs() {
		f |= gameVertex.when(b.Shader.Code.Vertex) | gameSurface.when(b.Shader.Code.Surface)
	}
	if b.Metal || b.Shader != nil || m.air.surrounds {
		f |= physical | m.air.features
		if call.Textures = append(call.Textures, m.air.gloss()); f.has(skyLit) {
			call.Textures = append(call.Textures, m.air.levels())
		}
	}
	if m.shadows.any() && !b.Unshadowed && !f.has(cores|tinting|faceless) {
		f |= shadowed
		call.Blocks, call.Textures = append(call.Blocks, m.shadows.block.buffer), append(call.Textures, m.shadows.sampler)
	}
	return f
}

// cast returns no more features than decide where a batch is, and where it has holes.
func (m *meshPass) cast(b *stage.Batch) features {
	m.call.Blocks = append(m.call.Blocks, m.shadows.block.buffer)
	f := holed.when(b.Blended() || b.CutOut())
	if b.Shader.Runs() {
		code := b.Shader.Code
		f |= (physical | gameVertex).when(code.Vertex)
		f |= (physical | gameSurface).when(code.Surface && (code.Discards || b.Blended()))
	}
	return f
}

func (m *meshPass) setTextures(p *portion, f features) features {
	b := p.batch
	m.call.Params[1] = b.TextureRepeat.Vec4(0, 0)
	if b.Texture != nil && (!f.has(casting) || f.has(holed|gameSurface)) {
		f |= m.setPicture(b)
	}
	if b.Maps != nil && !f.has(casting) {
		f |= m.setMaps(p, f)
	}
	return f
}

func (m *meshPass) setPicture(b *stage.Batch) features {
	call, mapping := &m.call, b.Mapping(b.Texture)
	call.Textures = append(call.Textures, device.Sampler{Texture: m.resident.texture(pictureOf(b)), Wrap: mapping.Wrap})
	call.Params[1] = b.TextureRepeat.Vec4(mapping.Shift.Elem())
	f := mapped | textured | capped.when(mapping.ClampCaps)
	if !b.CutOut() {
		return f
	}
	call.Params[0][3] = 0.5
	if b.Cutoff != 0 { // Half a step less lets an alpha of just the cut-off pass, however it is rounded.
		call.Params[0][3] = (float32(b.Cutoff) - 0.5) / 255
	}
	return f | cutOut | hasMipmaps.when(mipmapped(b.Texture))
}

func (m *meshPass) setMaps(p *portion, f features) features {
	call, b, triangles := &m.call, p.batch, p.batch.Geometry.Triangles()
	whole := p.vertices == 0 // Triangles that were cut have lost their extras.
	for kind, one := range b.Maps.All {
		t := one.Texture
		if t == nil {
			continue
		}
		key, wrap := textureKey{texture: t, use: asNumbers}, [2]renderer.Wrap{t.WrapU, t.WrapV}
		if kind == stage.EmissiveMap {
			key.use = asLight
		}
		if f |= mapped | hasMap(kind); one.SecondUVs && triangles.SecondUVs && whole {
			f |= extras | onSecondUVs(kind)
		} else if mapping := b.Mapping(t); !b.Unbounded() && mapping.Shift == (mgl32.Vec2{call.Params[1][2], call.Params[1][3]}) {
			wrap = mapping.Wrap
		}
		call.Textures = append(call.Textures, device.Sampler{Texture: m.resident.texture(key), Wrap: wrap})
	}
	return f | (extras | tangents).when(f.has(hasMap(stage.NormalMap)) && triangles.Tangents && whole)
}
