package render

import "slices"

// Motions is what an [Animator] or a [Layer] plays. The last is the current one. It fades in over
// those before it, which play on until it covers them and are then dropped. So a fade that
// interrupts another makes no jump.
//
// A fade is in seconds, and 0 is a cut. The *Motion that a method returns is good until the next
// call or fixed step.
type Motions []Motion

// Motion is one clip, or a blend of several, and its clock.
type Motion struct {
	// Clips run in step: all are at the same Phase, and a cycle takes the weighted mean of their
	// lengths. With none, the motion shows the pose beneath.
	Clips []Clip `json:",omitempty"`
	// Once holds the last pose, and emits [AnimationEnded] on getting there. Otherwise it loops.
	Once bool `json:",omitempty"`
	// Speed multiplies game time. 0 holds the pose, and below 0 it plays backward.
	Speed float64
	// Phase is how far it has played, from 0 to 1. Set it to seek.
	Phase float64 `json:",omitempty"`
	// Fade is how many seconds it takes to fade in, and Faded how many of them have passed.
	Fade, Faded float64 `json:",omitempty"`
	// Lead names the clip whose cues count. The plugin keeps it at the heaviest.
	Lead string `json:",omitempty"`
}

// Clip is one of a model's animations, as a part of a [Motion].
type Clip struct {
	Name string
	// Weight is its share. Weights that add up to more than 1 are scaled down, and what they
	// lack of 1 goes to the pose beneath. Below 0 it counts as 0.
	Weight float64
}

// Play fades to a clip that loops. If that is the current motion it goes on, so Play may be
// called in every frame.
func (ms *Motions) Play(clip string, fade float64) *Motion {
	return ms.Blend(fade, Clip{Name: clip, Weight: 1})
}

// PlayOnce fades to a clip that holds its last pose. If that is the current motion it goes on, or
// stays at its end, so PlayOnce may be called in every frame. To start it anew, call Stop first.
func (ms *Motions) PlayOnce(clip string, fade float64) *Motion {
	if now := ms.current(); now != nil && now.Once && len(now.Clips) == 1 && now.has(clip) {
		return now
	}
	ms.dropUnbegun()
	return ms.push(Motion{Clips: []Clip{{Name: clip, Weight: 1}}, Once: true, Speed: 1, Fade: fade})
}

// Blend fades to clips that loop in step. If the current motion has the same ones in the same
// order, it only sets their weights, so it may be called in every frame. A new motion takes its
// Phase from one that still loops any of its clips.
func (ms *Motions) Blend(fade float64, clips ...Clip) *Motion {
	if !ms.current().loops(clips) {
		ms.dropUnbegun()
	}
	if now := ms.current(); now.loops(clips) {
		copy(now.Clips, clips)
		return now
	}
	next := Motion{Clips: append([]Clip(nil), clips...), Speed: 1, Fade: fade}
	for _, old := range *ms {
		if !old.Once && slices.ContainsFunc(clips, func(c Clip) bool { return old.has(c.Name) }) {
			next.Phase, next.Lead = old.Phase, old.Lead
		}
	}
	return ms.push(next)
}

// Stop fades to the pose beneath. It may be called in every frame.
func (ms *Motions) Stop(fade float64) {
	if len(*ms) > 0 {
		ms.Blend(fade)
	}
}

// Playing reports whether the current motion has a clip, and has not ended.
func (ms *Motions) Playing(clip string) bool {
	now := ms.current()
	return now != nil && now.has(clip) && !now.ended()
}

// Ended reports whether the current motion plays once, and is at the end that it runs toward.
func (ms *Motions) Ended() bool { return len(*ms) > 0 && ms.current().ended() }

// current returns nil if there is none.
func (ms *Motions) current() *Motion {
	if len(*ms) == 0 {
		return nil
	}
	return &(*ms)[len(*ms)-1]
}

func (ms *Motions) detach() {
	*ms = slices.Clone(*ms)
	for i := range *ms {
		(*ms)[i].Clips = slices.Clone((*ms)[i].Clips)
	}
}

// dropUnbegun keeps the list short while a game changes its mind and no time passes.
func (ms *Motions) dropUnbegun() {
	if now := ms.current(); now != nil && now.cover(0) == 0 {
		*ms = slices.Delete(*ms, len(*ms)-1, len(*ms))
	}
}

func (ms *Motions) push(next Motion) *Motion {
	*ms = append(*ms, next)
	ms.dropCovered()
	return ms.current()
}

func (ms *Motions) dropCovered() {
	for i := len(*ms) - 1; i > 0; i-- {
		if (*ms)[i].cover(0) == 1 {
			*ms = slices.Delete(*ms, 0, i)
			return
		}
	}
}

// cover returns how much of the motions before it m will hide in so many seconds.
func (m *Motion) cover(ahead float64) float64 {
	if m.Fade <= 0 || !finite(m.Fade+m.Faded) {
		return 1
	}
	return share((m.Faded + ahead) / m.Fade)
}

// loops reports whether m, which may be nil, loops just these clips.
func (m *Motion) loops(clips []Clip) bool {
	return m != nil && !m.Once && slices.EqualFunc(m.Clips, clips, func(a, b Clip) bool { return a.Name == b.Name })
}

func (m *Motion) has(clip string) bool {
	return slices.ContainsFunc(m.Clips, func(c Clip) bool { return c.Name == clip })
}

func (m *Motion) ended() bool {
	return m.Once && (m.Speed >= 0 && m.Phase >= 1 || m.Speed < 0 && m.Phase <= 0)
}

// weight returns the Weight that counts.
func (c Clip) weight() float64 {
	const heaviest = 1e100 // leaves room for sums
	return min(max(orZero(c.Weight), 0), heaviest)
}

// share brings x within 0 to 1.
func share(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

func orZero(x float64) float64 {
	if finite(x) {
		return x
	}
	return 0
}
