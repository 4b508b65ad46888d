package render

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// AnimatorSystem names the system that advances each [Animator] at the start of a fixed step,
// and moves each [Attachment] at the start of every phase. Its priority is -1000, so it runs
// before a game's systems. AttachmentSystem moves them once more in OnRender, with priority 999.
const (
	AnimatorSystem   = "render.Animators"
	AttachmentSystem = "render.Attachments"
)

// Animator is the component that fades, blends and layers the animations of its entity's [Model].
//
//	a := entity.Get[render.Animator](fox)
//	a.Play("Run", 0.2)
//	a.Layer("Neck").PlayOnce("Bite", 0.1)
//
// Its clocks, and the Model's Time too, advance in fixed steps, so a step sees the same pose at
// any frame rate. A frame draws the pose as far beyond the last step as the frame is. The Model's
// Paused holds them all, and its Speed counts only for its own Animation.
//
// An unknown name or a NaN is reported once, under the code "render.animator", and left out.
type Animator struct {
	// Motions move the whole model. Beneath them lies the Model's own Animation.
	Motions `json:",omitempty"`
	// Layers lie over that, the last on top.
	Layers []Layer `json:",omitempty"`
	// Turns then rotates bones, by name; see [Animator.Turn].
	Turns map[string]mgl64.Quat `json:",omitempty"`
	// Cues are the moments at which [AnimationCued] is emitted.
	Cues []Cue `json:",omitempty"`
}

// Layer is motions for a part of a model. What their clips do not move shows the pose beneath.
type Layer struct {
	// Bone is the node that it moves, with all its descendants. "" is the whole model.
	Bone string
	// Weight is how much it covers the pose beneath, from 0 to 1.
	Weight  float64
	Motions `json:",omitempty"`
}

// Layer returns the layer of a bone. If there is none it adds one on top, with a Weight of 1.
// Do not keep the pointer beyond the frame. Adding a ninth layer, or a later one, spoils it too.
func (a *Animator) Layer(bone string) *Layer {
	const room = 8
	a.Layers = slices.Grow(a.Layers, max(room-len(a.Layers), 0))
	for i := range a.Layers {
		if a.Layers[i].Bone == bone {
			return &a.Layers[i]
		}
	}
	a.Layers = append(a.Layers, Layer{Bone: bone, Weight: 1})
	return &a.Layers[len(a.Layers)-1]
}

// Turn rotates a bone and its descendants on top of the animation, until it is set again or
// deleted from Turns. It turns about the bone's own origin and the entity's axes, so +Y is up
// however the bone was rigged. It allocates only for a new name.
func (a *Animator) Turn(bone string, rotation mgl64.Quat) {
	if a.Turns == nil {
		a.Turns = map[string]mgl64.Quat{}
	}
	a.Turns[bone] = rotation
}

// detach gives a slices and a map of its own. A value that is spawned twice would share its clocks.
func (a *Animator) detach() {
	a.Motions.detach()
	a.Layers, a.Turns, a.Cues = slices.Clone(a.Layers), maps.Clone(a.Turns), slices.Clone(a.Cues)
	for i := range a.Layers {
		a.Layers[i].detach()
	}
}

// plays reports whether a, which may be nil, has a clock that may run.
func (a *Animator) plays() bool { return a != nil && len(a.Motions)+len(a.Layers) > 0 }
