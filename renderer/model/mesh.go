package model

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// mesh is what the renderer has of one part.
type mesh struct {
	handle    renderer.MeshHandle
	transform mgl64.Mat4
	geometry  *renderer.Geometry // the part's rest, or one of own
	own       *deformed          // made when first needed
}

// deformed is the geometry that one instance has for itself.
type deformed struct {
	look     look
	morphed  *renderer.Geometry
	weights  []float32 // that morphed has
	bent     *renderer.Geometry
	bentFrom *renderer.Geometry // nil if bent is out of date
}

// changes is what differs from the state before.
type changes struct{ pose, style bool }

// deform returns the geometry of a part as it is now posed: morphed, and then bent by its
// skin. edited says that it was written to.
func (in *Instance) deform(m *mesh, p *part, reposed bool) (g *renderer.Geometry, edited bool) {
	at := in.model.nodes[p.node].morphs
	morphs := len(p.targets) > 0 && slices.Contains(in.pose.driven[at.start:][:at.count], true)
	if bends := p.skin != nil && in.pose.animated; !morphs && !bends {
		if m.own != nil {
			m.own.bentFrom = nil
		}
		return p.rest[in.look], false
	}
	if m.own == nil || m.own.look != in.look {
		m.own = &deformed{look: in.look}
	}
	own, g := m.own, p.shaped[in.look]
	if morphs {
		if own.morphed == nil {
			own.morphed = deformable(g)
		}
		if weights := at.of(in.pose.weights); !slices.Equal(weights, own.weights) {
			own.weights, edited = append(own.weights[:0], weights...), true
			p.morph(own.morphed, p.geometry[in.look], weights)
		}
		g = own.morphed
	}
	if p.skin == nil {
		return g, edited
	}
	if own.bent == nil {
		own.bent = deformable(g)
	}
	if edited = edited || reposed || own.bentFrom != g; edited {
		in.palette.pose(p.skin, in.pose.nodes)
		p.bend(own.bent, g, &in.palette)
		own.bentFrom = g
	}
	return own.bent, edited
}

var errTooFar = errors.New("model: a part is too large or too far away to draw")

func (in *Instance) send(m *mesh, p *part, changed changes) (err error) {
	geometry, edited := in.deform(m, p, changed.pose)
	if resend := in.stale && geometry != p.rest[in.look]; (edited || resend) && geometry == m.geometry {
		err = in.renderer.UpdateGeometry(geometry)
	}
	if m.handle == 0 {
		m.handle, err = in.renderer.CreateMesh(in.spec(p, geometry))
	} else if err == nil && (changed.style || geometry != m.geometry) {
		err = in.renderer.SetMesh(m.handle, in.spec(p, geometry))
	}
	if err == nil {
		m.geometry = geometry
	}
	transform := in.state.Transform
	if p.skin == nil { // A skin is placed by its joints, not by its node.
		transform = in.pose.nodes[p.node]
		if p.offset != nil {
			transform = *p.offset
			affine.Prepend(&transform, &in.pose.nodes[p.node])
		}
		affine.Prepend(&transform, &in.state.Transform)
	}
	if m.handle == 0 || transform == m.transform {
		return err
	}
	if !drawable(&transform) {
		return errTooFar
	}
	m.transform = transform
	in.renderer.SetMeshTransform(m.handle, transform)
	return err
}

func (in *Instance) spec(p *part, geometry *renderer.Geometry) renderer.MeshSpec {
	s := &in.state
	spec := renderer.MeshSpec{
		Geometry: geometry, Material: p.material,
		Hidden: s.Hidden, Unpickable: s.Unpickable, NoShadow: s.NoShadow, Unshadowed: s.Unshadowed,
	}
	if in.look == physical {
		spec.Material = p.finish.material
	}
	spec.Material.Shader = s.Shader
	if s.Tint != (renderer.Color{}) {
		c := cmp.Or(spec.Material.Color, renderer.White)
		spec.Material.Color = renderer.RGB(float64(c.R*s.Tint.R), float64(c.G*s.Tint.G), float64(c.B*s.Tint.B))
	}
	return spec
}
