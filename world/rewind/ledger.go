package rewind

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/renderer"
)

// ledger is the frames of a history, with no gaps, and their memory.
type ledger struct {
	list   []*entry
	first  int // those before it in list have been dropped
	unused []*entry

	pieces *store.Pieces
	shelf  *shelf
	own    int // bytes that are in neither
	idle   int // bytes of the unused entries

	counted int // what bytes was after the last change to list
	largest int // the most bytes that one frame has added
}

type entry struct {
	Snapshot
	playing

	sum    uint64
	summed bool
	bytes  int
}

// playing is what drove a frame.
type playing struct {
	dt    float64
	input []renderer.Event
	leap  bridge.Leap
}

func (l *ledger) entries() []*entry { return l.list[l.first:] }

func (l *ledger) bytes() int { return l.pieces.Bytes() + l.shelf.bytes() + l.own }

// at returns the entry of a frame, or nil.
func (l *ledger) at(frame uint64) *entry {
	if list := l.entries(); len(list) > 0 && frame-list[0].frame < uint64(len(list)) {
		return list[frame-list[0].frame]
	}
	return nil
}

// newest returns the last snapshot, or nil.
func (l *ledger) newest() *Snapshot {
	if list := l.entries(); len(list) > 0 {
		return &list[len(list)-1].Snapshot
	}
	return nil
}

func (l *ledger) newEntry() *entry {
	if last := len(l.unused) - 1; last >= 0 {
		e := l.unused[last]
		l.unused[last], l.unused, l.idle = nil, l.unused[:last], l.idle-e.bytes
		return e
	}
	e := new(entry)
	e.image, e.kept.shelf = store.NewImage(l.pieces), l.shelf
	return e
}

// add appends e, and drops the oldest until the rest fit.
func (l *ledger) add(e *entry, budget int) {
	var earlier bridge.Moment
	if s := l.newest(); s != nil {
		earlier = s.moment
	}
	e.bytes = sizeOf[entry]() + e.moment.Bytes(earlier) + e.kept.bytes() + cap(e.input)*sizeOf[renderer.Event]()
	if e.leap != nil {
		e.bytes += e.leap.Bytes()
	}
	l.list, l.own = append(l.list, e), l.own+e.bytes
	l.largest = max(l.largest, l.bytes()-l.counted)
	for ; len(l.entries()) > 1 && l.bytes() > budget; l.first++ {
		l.recycle(l.list[l.first])
		l.list[l.first] = nil
	}
	l.counted = l.bytes()
	l.trim(budget)
	if l.first > len(l.list)/2 {
		l.list, l.first = slices.Delete(l.list, 0, l.first), 0
	}
}

// trim lets go of the memory that waits to be used again, once that is well beyond the budget.
// Each type has its own, so it piles up when other things begin to change than before.
func (l *ledger) trim(budget int) {
	spare, room := l.pieces.Spare()+l.shelf.spare+l.idle, max(budget-l.bytes(), 0)
	if spare-room > budget/16+2*l.largest {
		l.pieces.Trim()
		l.shelf.free, l.shelf.spare, l.unused, l.idle = nil, 0, nil, 0
	}
}

// truncate drops all but the oldest n.
func (l *ledger) truncate(n int) {
	for _, e := range slices.Backward(l.entries()[n:]) {
		l.recycle(e)
	}
	l.list, l.counted = slices.Delete(l.list, l.first+n, len(l.list)), l.bytes()
}

func (l *ledger) dropAfter(e *entry) { l.truncate(int(e.frame-l.entries()[0].frame) + 1) }

func (l *ledger) recycle(e *entry) {
	before := l.pieces.Bytes() + l.pieces.Spare()
	store.Release(e.image)
	e.kept.release()
	l.own -= e.bytes
	e.bytes += before - l.pieces.Bytes() - l.pieces.Spare() // the image keeps what is in no piece
	l.unused, l.idle = append(l.unused, e), l.idle+e.bytes
}
