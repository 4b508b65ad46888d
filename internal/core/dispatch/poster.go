package dispatch

import (
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/orrery-ecs/orrery/internal/core/goroutine"
)

// A load drops what the world's own code has posted, and nothing but its goroutine tells
// that from a loader's. Asking for the goroutine takes some 15 µs deep in a frame. So it is
// asked once for each place that posts, and a place is known again in a tenth of that.

// place is the last few calls that led to a post, and where their frames lie. No two
// goroutines are at one place at once, and one that comes after another, with the same
// calls at the same depth, is doing the same job.
type place struct {
	calls   uint64 // a hash
	address uintptr
}

// here returns the place of the post that its caller is making. Each further call in the chain
// would cost a fifth of a microsecond.
func here() place {
	var calls [4]uintptr
	at := place{address: uintptr(unsafe.Pointer(&calls))} // only compared, never followed
	for _, pc := range calls[:runtime.Callers(4, calls[:])] {
		at.calls = (at.calls ^ uint64(pc)) * 0x9E3779B97F4A7C15
	}
	return at
}

// poster is who posts from a place.
type poster struct {
	goroutine uint64
	own       bool
}

// posters remembers the places that have posted.
type posters struct {
	known    map[place]*poster
	fresh    []*poster // those that the world has yet to claim or not
	anyFresh atomic.Bool
}

// maxPlaces bounds what is remembered, since each new goroutine may be at a new place.
const maxPlaces = 4096

func (p *posters) of(at place) *poster {
	if by := p.known[at]; by != nil {
		return by
	}
	if p.known == nil || len(p.known) == maxPlaces {
		p.known = map[place]*poster{}
	}
	by := &poster{goroutine: goroutine.ID()}
	p.known[at], p.fresh = by, append(p.fresh, by)
	p.anyFresh.Store(true)
	return by
}

// claim marks the fresh posters that are on the caller's goroutine. After the last claim,
// the rest are strangers.
func (p *posters) claim(last bool) {
	id := goroutine.ID()
	for _, by := range p.fresh {
		by.own = by.own || by.goroutine == id
	}
	if last {
		p.fresh = nil
		p.anyFresh.Store(false)
	}
}
