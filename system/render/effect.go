package render

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/fault"
)

// Effect is the component that runs a shader over the whole picture, after tone mapping
// and under the HUD.
//
//	w.Spawn(render.Effect{Shader: &renderer.Shader{
//		Source: `vec3 effect(vec2 uv) { return colorAt(uv).ggg; }`,
//	}})
type Effect struct {
	// Shader defines effect. With nil there is none.
	Shader *renderer.Shader
	Off    bool
	// Layer orders several: lower runs first, and of equals the older.
	Layer int
}

// effects sends the list of Effects, and all edits to shaders.
type effects struct {
	system.Base
	scenery  renderer.Scenery // nil if the adapter is none
	finishes *finishes
	ages     *ages
	faults   *fault.Log

	wanted, tried []placedEffect
	shown         []*renderer.Shader
}

type placedEffect struct {
	Effect
	entity entity.Entity
}

func (*effects) Query() entity.Query { return entity.Query{Required: entity.Types(Effect{})} }

func (s *effects) OnEntityAdded(e entity.Entity) { s.ages.join(e) }

func (s *effects) OnEntityRemoved(e entity.Entity) {
	s.ages.leave(e)
	s.faults.Forget(e)
}

func (s *effects) OnRender(float64) {
	if s.World().Simulating() {
		return
	}
	s.finishes.review()
	if s.scenery == nil {
		return
	}
	s.wanted = s.wanted[:0]
	mended := false
	for e, effect := range entity.Each[Effect](s.Entities()) {
		if effect.Shader != nil && !effect.Off {
			s.wanted, mended = append(s.wanted, placedEffect{*effect, e}), mended || s.finishes.reshaped(effect.Shader)
		}
	}
	slices.SortFunc(s.wanted, func(a, b placedEffect) int {
		return cmp.Or(cmp.Compare(a.Layer, b.Layer), s.ages.compare(a.entity, b.entity))
	})
	if mended || !slices.Equal(s.wanted, s.tried) {
		s.send()
	}
	s.faults.Report("render.effect", "effect")
}

func (s *effects) OnShutdown() {
	if s.wanted = nil; len(s.tried) > 0 {
		s.send()
	}
}

// send leaves out only those that the renderer refuses.
func (s *effects) send() {
	s.shown = s.shown[:0]
	for _, effect := range s.wanted {
		s.finishes.holdShader(effect.Shader)
		s.shown = append(s.shown, effect.Shader)
	}
	for _, effect := range s.tried {
		s.finishes.releaseShader(effect.Shader)
	}
	s.tried = append(s.tried[:0], s.wanted...)
	if s.scenery.SetEffects(s.shown) == nil {
		for _, effect := range s.wanted {
			s.faults.Forget(effect.entity)
		}
		return
	}
	s.shown = s.shown[:0]
	for _, effect := range s.wanted {
		if more := append(s.shown, effect.Shader); s.faults.Note(effect.entity, s.scenery.SetEffects(more)) {
			s.shown = more
		}
	}
	if len(s.shown) == 0 {
		_ = s.scenery.SetEffects(nil) // Only a closed adapter refuses that.
	}
}
