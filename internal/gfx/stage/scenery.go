package stage

import (
	"cmp"
	"fmt"

	"github.com/orrery-ecs/orrery/internal/gfx/sky"
	"github.com/orrery-ecs/orrery/renderer"
)

// scenery is what renderer.Scenery sets.
type scenery struct {
	environment renderer.Environment
	surrounded  bool
	panorama    *sky.Panorama // nil on a stage that reads no files
	effects     []*Shader
	time        float64
}

var _ renderer.Scenery = (*Stage)(nil)

// SetEnvironment replaces or removes the environment.
func (s *Stage) SetEnvironment(e *renderer.Environment) error {
	next := cmp.Or(e, &renderer.Environment{})
	if err := s.checkEnvironment(next); err != nil {
		return err
	}
	if path := next.Sky.Panorama; path != s.scenery.environment.Sky.Panorama {
		panorama, err := read(&s.assets, path, "a panorama", sky.Decode)
		if err != nil {
			return fmt.Errorf("renderer: panorama %q: %w", path, err)
		}
		s.scenery.panorama = panorama
	}
	s.scenery.environment, s.scenery.surrounded = *next, e != nil
	return nil
}

func (s *Stage) checkEnvironment(e *renderer.Environment) error {
	const mostStops = 32
	c := s.check("Environment.")
	c.number("Sky.Turn", e.Sky.Turn)
	c.color("Sky.Zenith", e.Sky.Zenith)
	c.color("Sky.Horizon", e.Sky.Horizon)
	c.color("Sky.Ground", e.Sky.Ground)
	c.between("Sky.Exposure", e.Sky.Exposure, -mostStops, mostStops)
	c.size("Fog.Density", e.Fog.Density)
	c.size("Fog.Start", e.Fog.Start)
	c.color("Fog.Color", e.Fog.Color)
	c.between("Exposure", e.Exposure, -mostStops, mostStops)
	known(&c, "ToneMapping", e.ToneMapping, renderer.ToneClip)
	c.number("Bloom", e.Bloom)
	return c.err
}

// Environment returns the environment, not to be changed, or nil.
func (s *Stage) Environment() *renderer.Environment {
	if !s.scenery.surrounded {
		return nil
	}
	return &s.scenery.environment
}

// Panorama returns that of the environment's sky, or nil.
func (s *Stage) Panorama() *sky.Panorama { return s.scenery.panorama }

// SetEffects replaces the full-screen passes.
func (s *Stage) SetEffects(effects []*renderer.Shader) error {
	if s.closed {
		return renderer.ErrClosed
	}
	next := make([]*Shader, len(effects))
	for i, own := range effects {
		if own == nil {
			return fmt.Errorf("%w: effect %d is nil", renderer.ErrInvalidSpec, i)
		}
		var err error
		if next[i], err = s.assets.shader(own, asEffect); err != nil {
			return err
		}
	}
	for _, effect := range next {
		effect.use(+1)
	}
	for _, effect := range s.scenery.effects {
		effect.use(-1)
	}
	s.scenery.effects, s.assets.garbage = next, true
	return nil
}

// Effects returns the full-screen passes, in order.
func (s *Stage) Effects() []*Shader { return s.scenery.effects }

// SetShaderTime sets the time that shaders read, unless it is not finite.
func (s *Stage) SetShaderTime(seconds float64) {
	if !s.closed && finite(seconds) {
		s.scenery.time = seconds
	}
}

// ShaderTime returns the time that shaders read.
func (s *Stage) ShaderTime() float64 { return s.scenery.time }
