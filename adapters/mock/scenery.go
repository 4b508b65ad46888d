package mock

import (
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
)

var _ renderer.Scenery = (*Renderer)(nil)

// SetEnvironment implements [renderer.Scenery].
func (r *Renderer) SetEnvironment(e *renderer.Environment) error {
	if r.recording {
		r.record("SetEnvironment", copyOf(e))
	}
	if err := r.failure("SetEnvironment"); err != nil {
		return err
	}
	return r.stage.SetEnvironment(e)
}

// SetEffects implements [renderer.Scenery].
func (r *Renderer) SetEffects(effects []*renderer.Shader) error {
	if r.recording {
		r.record("SetEffects", slices.Clone(effects))
	}
	if err := r.failure("SetEffects"); err != nil {
		return err
	}
	return r.stage.SetEffects(effects)
}

// UpdateShader implements [renderer.Scenery].
func (r *Renderer) UpdateShader(s *renderer.Shader) error {
	if r.recording {
		r.record("UpdateShader", s)
	}
	if err := r.failure("UpdateShader"); err != nil {
		return err
	}
	return r.stage.UpdateShader(s)
}

// SetShaderTime implements [renderer.Scenery].
func (r *Renderer) SetShaderTime(seconds float64) {
	if r.recording {
		r.record("SetShaderTime", seconds)
	}
	r.stage.SetShaderTime(seconds)
}

// ShaderError implements [renderer.Scenery]. The mock compiles nothing, so it returns only
// what [Renderer.Fail] gave it.
func (r *Renderer) ShaderError(s *renderer.Shader) error {
	if r.recording {
		r.record("ShaderError", s)
	}
	return r.failure("ShaderError")
}

// Environment returns a copy of the environment, or nil if there is none.
func (r *Renderer) Environment() *renderer.Environment { return copyOf(r.stage.Environment()) }

func copyOf(e *renderer.Environment) *renderer.Environment {
	if e == nil {
		return nil
	}
	return new(*e)
}

// Effects returns the full-screen passes, in running order.
func (r *Renderer) Effects() []*renderer.Shader {
	var effects []*renderer.Shader
	for _, s := range r.stage.Effects() {
		effects = append(effects, s.Own)
	}
	return effects
}

// ShaderTime returns what shaders read as time.
func (r *Renderer) ShaderTime() float64 { return r.stage.ShaderTime() }
