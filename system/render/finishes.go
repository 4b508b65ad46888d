package render

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/world"
)

// finishes notices edits to what materials and effects point at: a PBR, or a Shader.
type finishes struct {
	world   *world.World
	scenery renderer.Scenery // nil if the adapter is none

	surfaces watchList[renderer.PBR, watchedSurface]
	shaders  watchList[renderer.Shader, watchedShader]
	faults   *fault.Log
	edits    bool
	time     float64 // as last sent
}

type watchedSurface struct {
	seen    shadow.Of[renderer.PBR]
	edited  bool
	doubted bool // see doubt
	static  bool // a static mesh has had it
}

// hold watches m's, until as many calls of release.
func (f *finishes) hold(m *renderer.Material) {
	if watched, fresh := f.surfaces.hold(m.PBR); fresh {
		watched.seen.Take(m.PBR)
	}
	f.holdShader(m.Shader)
}

func (f *finishes) release(m *renderer.Material) {
	f.surfaces.release(m.PBR)
	f.releaseShader(m.Shader)
}

func (f *finishes) holdShader(s *renderer.Shader) {
	if watched, fresh := f.shaders.hold(s); fresh {
		watched.take(s)
	}
}

func (f *finishes) releaseShader(s *renderer.Shader) { f.shaders.release(s) }

// anyEdited reports whether edited is true of some material in this frame.
func (f *finishes) anyEdited() bool { return f.edits }

// edited reports whether m must be sent again: its PBR was edited, or its Shader may have been mended.
func (f *finishes) edited(m *renderer.Material) bool {
	watched := f.surfaces.find(m.PBR)
	return watched != nil && watched.edited || f.reshaped(m.Shader)
}

func (f *finishes) reshaped(s *renderer.Shader) bool {
	watched := f.shaders.find(s)
	return watched != nil && watched.reshaped
}

// noteStatic says that a mesh with the material may sleep through an edit.
func (f *finishes) noteStatic(m *renderer.Material) {
	if watched := f.surfaces.find(m.PBR); watched != nil {
		watched.static = true
	}
}

// anyStaticEdited is anyEdited for what static meshes have had.
func (f *finishes) anyStaticEdited() bool {
	return slices.ContainsFunc(f.surfaces.all, func(w watched[renderer.PBR, watchedSurface]) bool { return w.state.edited && w.state.static })
}

// doubt is for sending materials between two reviews. The renderer then has values that
// no review has seen, so the next one sends them again even if they are back at the old.
func (f *finishes) doubt() {
	for i := range f.surfaces.all {
		item := &f.surfaces.all[i]
		item.state.doubted = item.state.doubted || item.state.seen.Differs(item.of)
	}
	for i := range f.shaders.all {
		f.shaders.all[i].state.doubted = true
	}
}

// review starts a frame: it finds the edits, and sends those to shaders.
func (f *finishes) review() {
	f.edits = false
	for i := range f.surfaces.all {
		item := &f.surfaces.all[i]
		item.state.edited, item.state.doubted = shadow.Update(&item.state.seen, item.of) || item.state.doubted, false
		f.edits = f.edits || item.state.edited
	}
	if f.scenery == nil || len(f.shaders.all) == 0 {
		return
	}
	if now := f.world.Elapsed(); now != f.time {
		f.time = now
		f.scenery.SetShaderTime(now)
	}
	for i := range f.shaders.all {
		item := &f.shaders.all[i]
		if err := item.state.send(item.of, f.scenery); err != nil {
			f.faults.Add(f.userOf(item.of), err)
		}
		f.edits = f.edits || item.state.reshaped
	}
	f.faults.Report("render.shader", "shader")
}

// userOf returns an entity that has a shader.
func (f *finishes) userOf(s *renderer.Shader) entity.Entity {
	for e := range f.world.Entities() {
		mesh, model, effect := entity.Get[Mesh](e), entity.Get[Model](e), entity.Get[Effect](e)
		if mesh != nil && mesh.Material.Shader == s || model != nil && model.Shader == s || effect != nil && effect.Shader == s {
			return e
		}
	}
	return entity.Entity{}
}

// watchedShader is a shadow.Of that allocates nothing for a parameter that moves in every frame.
type watchedShader struct {
	seen renderer.Shader
	// reshaped says that this frame's edit may have mended it: it was more than new numbers.
	reshaped bool
	doubted  bool   // see doubt
	refusal  error  // of the last edit
	told     string // the fault that stands
}

func (w *watchedShader) take(s *renderer.Shader) {
	w.seen = renderer.Shader{Source: s.Source, Path: s.Path, Textures: maps.Clone(s.Textures)}
	for name, numbers := range s.Params {
		w.seen.Set(name, numbers...)
	}
}

// send passes an edit on, and returns a fault that has not been told.
func (w *watchedShader) send(s *renderer.Shader, to renderer.Scenery) error {
	seen, moved := &w.seen, w.doubted
	w.doubted = false
	w.reshaped = s.Source != seen.Source || s.Path != seen.Path || !maps.Equal(s.Textures, seen.Textures) || len(s.Params) != len(seen.Params)
	for name, numbers := range s.Params {
		old, known := seen.Params[name]
		w.reshaped = w.reshaped || !known || len(old) != len(numbers)
		for i := range min(len(old), len(numbers)) {
			if math.Float64bits(old[i]) != math.Float64bits(numbers[i]) {
				w.reshaped = w.reshaped || !finite(float64(float32(old[i]*old[i])))
				old[i], moved = numbers[i], true
			}
		}
	}
	if w.reshaped {
		w.take(s)
	}
	if moved || w.reshaped {
		w.refusal = to.UpdateShader(s)
	}
	err := cmp.Or(w.refusal, to.ShaderError(s))
	if err == nil {
		w.told = ""
	} else if message := err.Error(); message != w.told {
		w.told = message
		return err
	}
	return nil
}
