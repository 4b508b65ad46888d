package rewind

import (
	"errors"

	"github.com/zeebo/xxh3"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// machine is what this package keeps for one world.
type machine struct {
	world  *world.World
	host   bridge.Host
	inside bridge.Rewinder
	store  *store.Store

	kept      keptList
	summer    summer
	histories []*History // never edited in place
	spare     []*request

	// A play is one playing of a frame, while there is a history. The world is in the last, or in that of a restored snapshot.
	play, plays uint64

	restoring    *Snapshot
	putBack      func() error // the method of that name, bound once
	aheads       int          // calls of Ahead under way
	aheadOrigins []*Snapshot  // where each returns to
	rollingBack  bool
	draft        []renderer.Event // the input that a rollback lets its caller edit
	gathering    bool             // the get of a KeepFunc is running
}

func machineOf(w *world.World) *machine {
	if w == nil {
		panic("rewind: the world is nil; in a system, call this from OnInitialize or later")
	}
	inside := bridge.RewinderOf(w)
	m, _ := (*inside.Companion()).(*machine)
	if m == nil {
		host := bridge.Of(w)
		m = &machine{world: w, host: host, inside: inside, store: host.Store()}
		m.putBack, m.summer.digest.Hasher = m.recastAndPut, xxh3.New()
		*inside.Companion() = m
	}
	return m
}

var errInGet = errors.New("it was called from the get of a KeepFunc, which a snapshot calls in turn")

// rest is bridge.Rewinder.Rest.
func (m *machine) rest(op string) (atRest bool, err error) {
	if m.gathering {
		return false, errInGet
	}
	return m.inside.Rest(op)
}
