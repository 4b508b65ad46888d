package world

import (
	"math/rand/v2"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/clock"
)

// moment is the world's own part of a snapshot. A history has one for each frame, so it is small.
type moment struct {
	r      *rewinder
	clock  clock.Clock
	source rand.PCG
	posts  ownPosts

	cast     *cast
	disabled []int32 // places in the cast

	*inputMoment
}

func (mo *moment) Take() {
	w := mo.r.w
	now := mo.r.currentCast()
	mo.clock, mo.source, mo.cast = w.clock, *w.source, now.cast
	mo.posts.Take(w.hub)
	mo.r.inputs.release(mo.inputMoment)
	mo.inputMoment, mo.disabled = mo.r.inputs.take(&w.input, now.members), mo.disabled[:0]
	for i, m := range now.members {
		if m.disabled {
			mo.disabled = append(mo.disabled, int32(i))
		}
	}
}

func (mo *moment) Put() {
	w, in := mo.r.w, &mo.r.w.input
	w.clock, *w.source = mo.clock, mo.source
	mo.posts.Put(w.hub)
	in.part()
	if in.set(&mo.devices); in.deadZone != mo.deadZone {
		in.deadZone = mo.deadZone
		in.real.reviewPads()
	}
	in.frame = in.frame.emptied()
	members := mo.r.fitted.members
	for _, m := range members {
		if m != nil {
			m.disabled, m.unseen = false, m.unseen.emptied()
		}
	}
	for _, i := range mo.disabled {
		if members[i] != nil {
			members[i].disabled = true
		}
	}
	for k := range mo.recent {
		saved := &mo.recent[k]
		if saved.from == wholeFrame {
			in.frame.set(&saved.changes)
			continue
		}
		for _, m := range members[saved.from:saved.to] {
			if m != nil {
				m.unseen.set(&saved.changes)
			}
		}
	}
}

func (mo *moment) Posts() int { return mo.posts.Len() }

func (mo *moment) Payload(i int) reflect.Value {
	_, payload := mo.posts.At(i)
	return payload
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

func (mo *moment) Bytes(earlier bridge.Moment) int {
	const aPost = 64 // without its payload
	bytes := sizeOf[moment]() + 4*cap(mo.disabled)
	for i := range mo.Posts() {
		bytes += aPost + int(mo.Payload(i).Type().Size())
	}
	other, _ := earlier.(*moment)
	if other == nil || other.inputMoment != mo.inputMoment {
		bytes += mo.bytes()
	}
	if other == nil || other.cast != mo.cast {
		bytes += len(mo.cast.roles) * sizeOf[role]()
	}
	return bytes
}
