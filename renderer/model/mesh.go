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
	geometry  *renderer.Geometry // the part's rest or shape, or one of own
	own       *deformed          // made when first needed
	figure    *figure            // likewise
	staged    bool               // the stage bends geometry by figure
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

// ownOf returns m's own geometry for the look in use.
func (in *Instance) ownOf(m *mesh) *deformed {
	if m.own == nil || m.own.look != in.look {
		m.own = &deformed{look: in.look}
	}
	return m.own
}

// shape returns the geometry of a part as it is now morphed, and whether a skin is yet to
// bend that. edited says that it was written to.
func (in *Instance) shape(m *mesh, p *part) (g *renderer.Geometry, edited, unbent bool) {
	at := in.model.nodes[p.node].morphs
	if morphs := len(p.targets) > 0 && slices.Contains(in.pose.driven[at.start:][:at.count], true); !morphs {
		if p.skin != nil && in.pose.animated {
			return p.shaped[in.look], false, true
		}
		return p.rest[in.look], false, false
	}
	own := in.ownOf(m)
	if own.morphed == nil {
		own.morphed = deformable(p.shaped[in.look])
	}
	if weights := at.of(in.pose.weights); !slices.Equal(weights, own.weights) {
		own.weights, edited = append(own.weights[:0], weights...), true
		p.morph(own.morphed, p.geometry[in.look], weights)
	}
	return own.morphed, edited, p.skin != nil
}

// bend returns a shape of a part as its skin now bends it, and whether that was written to.
func (in *Instance) bend(m *mesh, p *part, shape *renderer.Geometry) (g *renderer.Geometry, edited bool) {
	own := in.ownOf(m)
	if own.bent == nil {
		own.bent = deformable(shape)
	}
	if edited = own.bentFrom != shape; edited {
		in.palette.pose(p.skin, in.pose.nodes)
		p.bend(own.bent, shape, &in.palette)
		own.bentFrom = shape
	}
	return own.bent, edited
}

// posed returns the geometry of a mesh as it is drawn.
func (in *Instance) posed(m *mesh, p *part) *renderer.Geometry {
	if !m.staged {
		return m.geometry
	}
	g, _ := in.bend(m, p, m.figure.from)
	return g
}

// sendShape has the renderer show a part morphed, and then bent: by the stage if it can be.
func (in *Instance) sendShape(m *mesh, p *part, changed changes) error {
	g, edited, unbent := in.shape(m, p)
	if (edited || changed.pose || !unbent) && m.own != nil {
		m.own.bentFrom = nil
	}
	f := in.rigged(m, p)
	if m.staged && f != nil && g == m.geometry && !edited && changed == (changes{}) {
		return nil
	}
	if f != nil && f.pose(p, g, edited, in.pose.nodes) {
		err := in.sendGeometry(m, p, g, edited, changed.style)
		if m.geometry != g { // It was refused, so what shows stays as it is.
			return err
		}
		if m.staged = in.stage.Bend(m.handle, &f.Figure); m.staged {
			return err
		}
		f.sorted[in.look] = true
	} else if f == nil && m.figure != nil && edited {
		m.figure.from = nil // Its reaches are out of date.
	}
	if unbent {
		g, edited = in.bend(m, p, g)
	}
	err := in.sendGeometry(m, p, g, edited, changed.style)
	if m.staged {
		m.staged = false
		in.stage.Bend(m.handle, nil)
	}
	return err
}

func (in *Instance) sendGeometry(m *mesh, p *part, geometry *renderer.Geometry, edited, restyled bool) (err error) {
	if resend := in.stale && geometry != p.rest[in.look]; (edited || resend) && geometry == m.geometry {
		err = in.renderer.UpdateGeometry(geometry)
	}
	if m.handle == 0 {
		m.handle, err = in.renderer.CreateMesh(in.spec(p, geometry))
	} else if err == nil && (restyled || geometry != m.geometry) {
		err = in.renderer.SetMesh(m.handle, in.spec(p, geometry))
	}
	if err == nil {
		m.geometry = geometry
	}
	return err
}

var errTooFar = errors.New("model: a part is too large or too far away to draw")

func (in *Instance) send(m *mesh, p *part, changed changes) error {
	err := in.sendShape(m, p, changed)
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
	if s.Transparency > 0 {
		spec.Material.Transparency = 1 - (1-spec.Material.Transparency)*(1-unit(s.Transparency))
	}
	if s.Tint != (renderer.Color{}) {
		c := cmp.Or(spec.Material.Color, renderer.White)
		spec.Material.Color = renderer.RGB(float64(c.R*s.Tint.R), float64(c.G*s.Tint.G), float64(c.B*s.Tint.B))
	}
	return spec
}
