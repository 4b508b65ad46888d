package model

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// State is all that can differ between instances. The zero State is the model as
// its file has it, at the origin.
type State struct {
	// Transform is an affine model-to-world matrix. The zero matrix counts as the identity.
	Transform mgl64.Mat4
	// Animation names the animation that poses the model. "" is the rest pose.
	Animation string
	// Time is the moment of Animation, in seconds. Beyond its ends the pose holds.
	Time float64
	// Tint multiplies the colours of all materials. Default none.
	Tint renderer.Color
	// Hidden and Unpickable are those of [renderer.MeshSpec].
	Hidden, Unpickable bool
}

// Instance is one showing of a [Model]. Use it as its renderer may be used: from
// one goroutine at a time.
type Instance struct {
	model    *Model
	renderer renderer.Meshes
	state    State
	stale    bool // a call failed midway, so the renderer may not have state
	meshes   []mesh

	nodes   []mgl64.Mat4 // the model's rest, or posed
	posed   []mgl64.Mat4 // made when first animated
	palette palette
}

// mesh is what the renderer has of one part.
type mesh struct {
	handle    renderer.MeshHandle
	transform mgl64.Mat4
	geometry  *renderer.Geometry // the part's rest, or bent
	bent      *renderer.Geometry
}

// Show adds an instance of the model to r. If it fails, it leaves nothing there.
func (m *Model) Show(r renderer.Meshes, state State) (*Instance, error) {
	in := &Instance{model: m, renderer: r, stale: true, meshes: make([]mesh, len(m.parts))}
	if err := in.Set(state); err != nil {
		in.Dispose()
		return nil, err
	}
	return in, nil
}

// Model returns the model that the instance shows.
func (in *Instance) Model() *Model { return in.model }

// Set replaces the instance's state, and sends the renderer only what changes. An
// unknown animation or a number that is not finite is an error that changes nothing.
// After Dispose it does nothing.
func (in *Instance) Set(state State) error {
	if state.Transform == (mgl64.Mat4{}) {
		state.Transform = mgl64.Ident4()
	}
	if state.Animation == "" {
		state.Time = 0
	}
	old := &in.state
	if in.meshes == nil || !in.stale && state == *old {
		return nil
	}
	if !drawable(&state.Transform) || state.Time*0 != 0 {
		return fmt.Errorf("%w: the model's transform or time holds a NaN or an infinity", renderer.ErrInvalidSpec)
	}
	repose := in.stale || state.Animation != old.Animation || state.Time != old.Time
	restyle := in.stale || state.Tint != old.Tint || state.Hidden != old.Hidden || state.Unpickable != old.Unpickable
	if repose {
		if err := in.pose(state.Animation, state.Time); err != nil {
			return err
		}
	}
	in.state = state
	var first error
	for i := range in.meshes {
		first = cmp.Or(first, in.send(&in.meshes[i], &in.model.parts[i], repose, restyle))
	}
	in.stale = first != nil
	return first
}

func (in *Instance) pose(animation string, time float64) error {
	if animation == "" {
		in.nodes = in.model.rest
		return nil
	}
	c, err := in.model.clip(animation)
	if err != nil {
		return err
	}
	if in.posed == nil {
		in.posed = make([]mgl64.Mat4, len(in.model.nodes))
	}
	in.nodes = in.posed
	in.model.pose(in.posed, c, time)
	return nil
}

var errTooFar = errors.New("model: a part is too large or too far away to draw")

func (in *Instance) send(m *mesh, p *part, repose, restyle bool) (err error) {
	geometry := p.rest
	if p.skin != nil && in.state.Animation != "" {
		if m.bent == nil {
			m.bent = bendable(p.geometry)
		}
		if geometry = m.bent; repose {
			in.palette.pose(p.skin, in.nodes)
			p.bend(geometry, &in.palette)
		}
	}
	if repose && geometry == m.bent && geometry == m.geometry {
		err = in.renderer.UpdateGeometry(geometry)
	}
	if m.handle == 0 {
		m.handle, err = in.renderer.CreateMesh(in.spec(p, geometry))
	} else if err == nil && (restyle || geometry != m.geometry) {
		err = in.renderer.SetMesh(m.handle, in.spec(p, geometry))
	}
	if err == nil {
		m.geometry = geometry
	}
	transform := in.state.Transform
	if p.skin == nil { // A skin is placed by its joints, not by its node.
		transform = in.nodes[p.node]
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
	spec := renderer.MeshSpec{Geometry: geometry, Material: p.material, Hidden: in.state.Hidden, Unpickable: in.state.Unpickable}
	if tint := in.state.Tint; tint != (renderer.Color{}) {
		c := cmp.Or(p.material.Color, renderer.White)
		spec.Material.Color = renderer.RGB(float64(c.R*tint.R), float64(c.G*tint.G), float64(c.B*tint.B))
	}
	return spec
}

// Meshes visits the handles of the instance's meshes, to tell whether a
// [renderer.Hit] is on it.
func (in *Instance) Meshes() iter.Seq[renderer.MeshHandle] {
	return func(yield func(renderer.MeshHandle) bool) {
		for i := range in.meshes {
			if !yield(in.meshes[i].handle) {
				return
			}
		}
	}
}

// Node returns the node-to-world matrix of a node or joint, as it is now posed.
// [Model.Nodes] has the names.
func (in *Instance) Node(name string) (transform mgl64.Mat4, ok bool) {
	for i := range in.model.nodes {
		if in.model.nodes[i].name == name {
			return in.state.Transform.Mul4(in.nodes[i]), true
		}
	}
	return transform, false
}

// Bounds returns opposite corners of the smallest box along the world's axes that
// holds the instance as it is now posed. It visits every vertex.
func (in *Instance) Bounds() (low, high mgl64.Vec3) {
	if len(in.meshes) == 0 {
		return low, high
	}
	far := math.Inf(1)
	low, high = mgl64.Vec3{far, far, far}, mgl64.Vec3{-far, -far, -far}
	for i := range in.meshes {
		m := &in.meshes[i]
		for _, position := range m.geometry.Positions {
			v := m.transform.Mul4x1(widen(position).Vec4(1))
			for axis := range low {
				low[axis], high[axis] = min(low[axis], v[axis]), max(high[axis], v[axis])
			}
		}
	}
	return low, high
}

// Dispose removes the instance's meshes. Disposing again does nothing.
func (in *Instance) Dispose() {
	for h := range in.Meshes() {
		if h != 0 {
			in.renderer.DisposeMesh(h)
		}
	}
	in.meshes = nil
}
