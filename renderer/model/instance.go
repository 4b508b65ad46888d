package model

import (
	"cmp"
	"fmt"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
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
	// Mix, if not nil, lays more animations over that one, and turns bones. Each Set reads it again.
	Mix *Mix
	// Tint multiplies the colours of all materials. Default none.
	Tint renderer.Color
	// Transparency fades all materials: at 0 they are as the file has them, and at 1 invisible.
	// Values beyond are clamped.
	Transparency float64
	// Hidden and Unpickable are those of [renderer.MeshSpec]. Hidden puts the file's lights out too.
	Hidden, Unpickable bool
	// NoShadow and Unshadowed are those of [renderer.MeshSpec].
	NoShadow, Unshadowed bool

	// PBR shows the file's metal-roughness materials, with all their textures, on an adapter
	// that has [renderer.Scenery]. Otherwise they are a colour, its texture and a highlight.
	// An adapter of the game's own also needs it to be sent lines and points beside triangles.
	PBR bool
	// Shader, if not nil, is put on every material.
	Shader *renderer.Shader
	// Morphs, if not nil, sets the weights of morph targets. Each Set reads it again.
	Morphs *Morphs

	// Lights adds the file's lights to the scene, and LightShadows makes them cast shadows.
	Lights, LightShadows bool
	// LightExposure brightens them, in stops: 1 doubles their light, and -1 halves it.
	// At 0, π lux is an Intensity of 1. A Blender export in lumens needs -9.4.
	LightExposure float64
}

// style is the part of a State that goes into the specs of meshes.
type style struct {
	tint                                          renderer.Color
	transparency                                  float64
	hidden, unpickable, noShadow, unshadowed, pbr bool
	shader                                        *renderer.Shader
}

func (s *State) style() style {
	return style{s.Tint, s.Transparency, s.Hidden, s.Unpickable, s.NoShadow, s.Unshadowed, s.PBR, s.Shader}
}

// Instance is one showing of a [Model]. Use it as its renderer may be used: from
// one goroutine at a time.
type Instance struct {
	model    *Model
	renderer renderer.Meshes
	scenery  bool         // the renderer has it
	stock    bool         // the renderer is one of Orrery's own
	stage    *stage.Stage // the renderer's, if it may be asked to bend skins
	state    State
	look     look
	stale    bool   // a call failed midway, so the renderer may not have state
	meshes   []mesh // by part
	lamps    []lamp // by light, while they are asked for

	pose    pose
	palette palette

	badMorph, badCamera refusal
}

// Show adds an instance of the model to r. If it fails, it leaves nothing there.
func (m *Model) Show(r renderer.Meshes, state State) (*Instance, error) {
	in := &Instance{
		model: m, renderer: r, scenery: hasScenery(r), stock: direct.Stock(r), stage: direct.Stage(r),
		stale: true, meshes: make([]mesh, len(m.parts)),
	}
	if err := in.Set(state); err != nil {
		in.Dispose()
		return nil, err
	}
	return in, nil
}

func hasScenery(r renderer.Meshes) bool {
	_, ok := r.(renderer.Scenery)
	if adapter, whole := r.(renderer.RendererAdapter); whole && !ok {
		_, ok = renderer.As[renderer.Scenery](adapter)
	}
	return ok
}

// Model returns the model that the instance shows.
func (in *Instance) Model() *Model { return in.model }

// Set replaces the instance's state, and sends the renderer only what changes. An unknown
// animation, node or morph target, or a number that is not finite, is an error that changes nothing.
// After Dispose it does nothing.
func (in *Instance) Set(state State) error {
	if state.Transform == (mgl64.Mat4{}) {
		state.Transform = mgl64.Ident4()
	}
	if state.Animation == "" {
		state.Time = 0
	}
	old := &in.state
	if in.meshes == nil || !in.stale && state == *old && state.Morphs == nil && state.Mix == nil {
		return nil
	}
	c, err := in.model.check(&state, &in.badMorph)
	if err != nil {
		return err
	}
	remixed, err := in.pose.mix(in.model, c, &state)
	if err != nil {
		return err
	}
	changed := changes{
		pose:  in.stale || remixed || state.Animation != old.Animation || state.Time != old.Time,
		style: in.stale || state.style() != old.style(),
	}
	if changed.pose {
		in.pose.place(in.model, c, state.Time)
	}
	if changed.pose || state.Morphs != nil || old.Morphs != nil {
		in.pose.weigh(in.model, c, state.Time, state.Morphs)
	}
	if in.state, in.look = state, classic; state.PBR && in.scenery {
		in.look = physical
		in.model.finishes.prepare(nil)
	}
	for i := range in.meshes {
		if m, p := &in.meshes[i], &in.model.parts[i]; in.drawsLines() || p.isTriangles() {
			err = cmp.Or(err, in.send(m, p, changed))
		} else if m.handle != 0 {
			in.renderer.DisposeMesh(m.handle)
			*m = mesh{}
		}
	}
	err = cmp.Or(err, in.sendLights())
	in.stale = err != nil
	return err
}

// check returns the clip that a state names, or nil for the rest pose.
func (m *Model) check(state *State, badMorph *refusal) (*clip, error) {
	if !drawable(&state.Transform) || state.Time*0 != 0 {
		return nil, fmt.Errorf("%w: the model's transform or time holds a NaN or an infinity", renderer.ErrInvalidSpec)
	}
	if state.LightExposure*0 != 0 {
		return nil, fmt.Errorf("%w: the model's LightExposure is %v", renderer.ErrInvalidSpec, state.LightExposure)
	}
	if state.Transparency*0 != 0 {
		return nil, fmt.Errorf("%w: the model's Transparency is %v", renderer.ErrInvalidSpec, state.Transparency)
	}
	if err := m.checkMorphs(state.Morphs, badMorph); err != nil || state.Animation == "" {
		return nil, err
	}
	return m.clip(state.Animation)
}

// Meshes visits the handles of the instance's meshes, to tell whether a
// [renderer.Hit] is on it.
func (in *Instance) Meshes() iter.Seq[renderer.MeshHandle] {
	return func(yield func(renderer.MeshHandle) bool) {
		for i := range in.meshes {
			if h := in.meshes[i].handle; h != 0 && !yield(h) {
				return
			}
		}
	}
}

// Node returns the node-to-world matrix of a node or joint, as it is now posed.
// [Model.Nodes] has the names.
func (in *Instance) Node(name string) (transform mgl64.Mat4, ok bool) {
	if i, ok := in.model.nodeNamed[name]; ok {
		return in.placed(i), true
	}
	return transform, false
}

func (in *Instance) placed(node int) mgl64.Mat4 { return in.state.Transform.Mul4(in.pose.nodes[node]) }

// Bounds returns opposite corners of the smallest box along the world's axes that
// holds the instance as it is now posed. It visits every vertex.
func (in *Instance) Bounds() (low, high mgl64.Vec3) {
	far := math.Inf(1)
	low, high = mgl64.Vec3{far, far, far}, mgl64.Vec3{-far, -far, -far}
	for i := range in.meshes {
		m := &in.meshes[i]
		if m.geometry == nil {
			continue
		}
		for _, position := range in.posed(m, &in.model.parts[i]).Positions {
			v := m.transform.Mul4x1(affine.Widen(position).Vec4(1))
			for axis := range low {
				low[axis], high[axis] = min(low[axis], v[axis]), max(high[axis], v[axis])
			}
		}
	}
	if low[0] > high[0] { // Nothing shows.
		return mgl64.Vec3{}, mgl64.Vec3{}
	}
	return low, high
}

// Dispose removes the instance's meshes and lights. Disposing again does nothing.
func (in *Instance) Dispose() {
	for h := range in.Meshes() {
		in.renderer.DisposeMesh(h)
	}
	in.disposeLights()
	in.meshes = nil
}
