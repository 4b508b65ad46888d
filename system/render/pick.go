package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Hit is what [Pick] found: the renderer's answer, and whose mesh or model it is.
type Hit struct {
	renderer.Hit
	// Entity is the zero Entity for a mesh that a system created by itself.
	Entity entity.Entity
}

// Pick returns the nearest mesh under a screen point, such as w.Input().Cursor(),
// as it was last drawn, or would have been in a simulated or restored frame. It panics if
// [Plugin] is not mounted.
func Pick(w *world.World, point mgl64.Vec2) (hit Hit, ok bool) {
	s, err := world.SystemOf[*meshes](w)
	if err != nil {
		panic("render: Pick needs the render plugin; call w.Use(render.Plugin()) first")
	}
	s.flush()
	if shown, err := world.SystemOf[*models](w); err == nil {
		shown.flush()
	}
	if hit.Hit, ok = w.Renderer().Pick(point); ok {
		if hit.Entity = s.owner(hit.Mesh); hit.Entity == (entity.Entity{}) {
			hit.Entity = modelsOf(w, "Pick").owner(hit.Mesh)
		}
	}
	return hit, ok
}

// owners knows whose each mesh is. It is nil, and keeps nothing, until the first [Pick].
type owners map[renderer.MeshHandle]entity.Entity

func (o owners) remove(h renderer.MeshHandle) {
	if o != nil { // spares a call
		delete(o, h)
	}
}

func (o owners) add(h renderer.MeshHandle, e entity.Entity) {
	if o != nil && h != 0 {
		o[h] = e
	}
}
