package world

import (
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
)

// This file is the side of a world that bridge.Inspectable describes.

func (r *rewinder) Pilot(p bridge.Pilot) { r.w.pilot = p }

func (r *rewinder) Held() bool { return r.w.held }

func (r *rewinder) Follow(fn func(ran, called bridge.Code)) (stop func()) {
	return r.w.traced().follow(fn)
}

func (r *rewinder) Running() bridge.Code {
	if t, ok := r.w.trace.(*trace); ok {
		return t.running
	}
	return outside
}

func (r *rewinder) As(code bridge.Code, fn func()) {
	if r.w.trace != nil {
		defer r.w.trace.enter(code)()
	}
	fn()
}

func (r *rewinder) Overhear(fn func(name string, payload any)) (stop func()) {
	return r.w.hub.Overhear(fn)
}

func (r *rewinder) HearErrors(fn func(error)) {
	if r.w.faults.overhear = nil; fn != nil {
		r.w.faults.overhear = func(err error) {
			if !r.Replaying() { // no handler hears of those
				fn(err)
			}
		}
	}
}

func (r *rewinder) Roles() []bridge.Role {
	written, systems := hookTable{}, r.w.running()
	roles := make([]bridge.Role, len(systems))
	for i, m := range systems {
		role := bridge.Role{Name: m.Name, Unpausable: m.unpausable}
		if m.scene != nil {
			role.Scene = m.scene.Name
		}
		for phase := BeforeUpdate; phase <= Render; phase++ {
			if written.has(m, hookNames[phase]) {
				role.Phases |= 1 << phase
			}
		}
		role.Phases &^= binding.Of(m.system).Idle
		roles[i] = role
	}
	return roles
}
