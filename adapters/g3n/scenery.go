package g3n

import "github.com/orrery-ecs/orrery/renderer"

var _ renderer.Scenery = (*Renderer)(nil)

// SetEnvironment implements [renderer.Scenery].
func (r *Renderer) SetEnvironment(e *renderer.Environment) error { return r.stage.SetEnvironment(e) }

// SetEffects implements [renderer.Scenery].
func (r *Renderer) SetEffects(effects []*renderer.Shader) error { return r.stage.SetEffects(effects) }

// UpdateShader implements [renderer.Scenery].
func (r *Renderer) UpdateShader(s *renderer.Shader) error { return r.stage.UpdateShader(s) }

// SetShaderTime implements [renderer.Scenery].
func (r *Renderer) SetShaderTime(seconds float64) { r.stage.SetShaderTime(seconds) }

// ShaderError implements [renderer.Scenery].
func (r *Renderer) ShaderError(s *renderer.Shader) error { return r.stage.ShaderError(s) }
