package store

import (
	"math/bits"

	"github.com/orrery-ecs/orrery/internal/core/shadow"
)

// Changes finds the members of a set that have joined, or whose T is no longer what it gave last.
type Changes[T any] struct {
	set   *Set
	rule  shadow.Rule[T]
	entry *annexEntry

	seen []*seenWord[T] // by word; nil where nobody has been given
	leaverList[T]
	swept  uint64     // the set's version when the last All began
	visits []visit[T] // the loop bodies under way, innermost last
}

// seenWord is what a tracker remembers of 64 slots.
type seenWord[T any] struct {
	seenHead
	values []T
}

type seenHead struct {
	known  uint64 // the slots that have an entity and a value here
	steady uint64 // those of known that nobody has joined since
	who    [64]Entity
}

// visit is an entity that is being given, and what was remembered of it before.
type visit[T any] struct {
	who    Entity
	former T
	known  bool
}

// TrackChanges returns a tracker that has seen nobody yet.
func TrackChanges[T any](set *Set) *Changes[T] {
	set.store.CheckSerial("TrackChanges")
	set.Required("TrackChanges", (*T)(nil))
	c := &Changes[T]{set: set, rule: shadow.RuleFor[T]()}
	if !set.ended {
		set.Begin() // never finished, so that the set reports every join
		set.trackers = append(set.trackers, c)
		c.entry = set.store.addAnnex(c, "tracker", set.store.rt.Owner())
	}
	return c
}

// LeaveOut keeps the tracker's memory out of images.
func (c *Changes[T]) LeaveOut() {
	c.set.store.CheckSerial("Changes.Transient")
	if c.entry != nil {
		c.entry.transient = true
	}
}

func (c *Changes[T]) joined(w uint32, mask uint64) {
	if seen := c.word(w); seen != nil {
		seen.steady &^= mask
	}
}

func (c *Changes[T]) end() {
	c.seen, c.leavers, c.told = nil, nil, 0
	c.set.store.dropAnnex(c.entry)
}

func (c *Changes[T]) word(w uint32) *seenWord[T] {
	if uint(w) < uint(len(c.seen)) {
		return c.seen[w]
	}
	return nil
}

// All is a loop over the members that are new or changed.
func (c *Changes[T]) All(yield func(Entity, *T) bool) {
	set := c.set
	set.store.CheckSerial("Changes.All")
	c.sweep()
	defer c.unwind(len(c.visits))
	since := set.version // joins are stamped as long as the tracker lasts
	for at, more := uint32(0), true; more; {
		column := set.Required("Changes.All", (*T)(nil)) // a body may change the query
		switch run := set.SeekRun(at, since); {
		case run.Len() == 0:
			return
		case run.Len() >= worthComparingWhole:
			at, more = c.searchRun(run, yield)
		default:
			at, more = c.searchWord(column, run.first, since, yield)
		}
	}
}

// worthComparingWhole is the length from which a run is compared as one piece of memory.
const worthComparingWhole = 8

// searchRun gives the changes in a run until the set changes, and returns the slot to go on from.
func (c *Changes[T]) searchRun(run Chunk, yield func(Entity, *T) bool) (at uint32, more bool) {
	values, version := Slice[T](run), c.set.version
	for at = run.first; at < run.End() && version == c.set.version; at++ {
		if at += c.unchanged(at, values[at-run.first:]); at == run.End() {
			break
		}
		if !c.give(at, &values[at-run.first], yield) {
			return at, false
		}
	}
	return at, true
}

// searchWord is searchRun for scattered members, from slot from to the end of its word or block.
func (c *Changes[T]) searchWord(column *Column, from uint32, since uint64, yield func(Entity, *T) bool) (at uint32, more bool) {
	set, version := c.set, c.set.version
	first, mask := set.SeekBlock(from, since)
	seen, n := c.needWord(first>>6), uint32(bits.Len64(mask))
	copies, present := seen.values[first&63:], values[T](column, first, n)
	for ; ; mask &= mask - 1 {
		steady := seen.steady >> (first & 63)
		if mask = shadow.SkipUntouched(copies, present, mask, steady); mask == 0 {
			return first + n, true
		}
		k := uint32(bits.TrailingZeros64(mask))
		value := At[T](column, set.EntityAt(first+k))
		if isNews := value != nil && (steady>>k&1 == 0 || c.rule.Differs(&copies[k], value)); isNews {
			if more = c.give(first+k, value, yield); !more || version != set.version {
				return first + k + 1, more
			}
		}
	}
}

// unchanged returns how many of the members from slot first on, whose components are
// values, have nothing to report.
func (c *Changes[T]) unchanged(first uint32, values []T) (n uint32) {
	for int(n) < len(values) {
		seen, bit := c.word((first+n)>>6), (first+n)&63
		if seen == nil {
			break
		}
		steady := min(bits.TrailingZeros64(^(seen.steady >> bit)), len(values)-int(n))
		alike := uint32(c.rule.Alike(seen.values[bit:], values[n:][:steady]))
		if n += alike; bit+alike < 64 {
			break
		}
	}
	return n
}

// give runs a loop's body for the member in slot i, unless an outer
// loop is doing so. It copies the value first, since the body may destroy it.
func (c *Changes[T]) give(i uint32, value *T, yield func(Entity, *T) bool) (more bool) {
	e, bit := c.set.EntityAt(i), uint64(1)<<(i&63)
	if c.visitOf(e) != nil {
		return true
	}
	seen := c.needWord(i >> 6)
	copied := &seen.values[i&63]
	c.visits = append(c.visits, visit[T]{e, *copied, seen.known&bit != 0})
	seen.who[i&63], seen.known, seen.steady = e, seen.known|bit, seen.steady|bit
	c.rule.Take(copied, value)

	more = yield(e, value)

	c.unwind(len(c.visits) - 1)
	stayed := c.set.holds(i) && seen.steady&bit != 0 && seen.who[i&63] == e
	if stayed && c.rule.Differs(copied, value) {
		c.rule.Take(copied, value)
	}
	return more
}

func (c *Changes[T]) needWord(w uint32) *seenWord[T] {
	if c.word(w) == nil {
		c.seen = grown(c.seen, int(w)+1)
		c.seen[w] = &seenWord[T]{values: make([]T, 64)}
	}
	return c.seen[w]
}

func (c *Changes[T]) visitOf(e Entity) *visit[T] {
	for k := range c.visits {
		if c.visits[k].who == e {
			return &c.visits[k]
		}
	}
	return nil
}

// unwind ends all but the first n visits.
func (c *Changes[T]) unwind(n int) {
	for k := n; k < len(c.visits); k++ {
		c.visits[k] = visit[T]{}
	}
	c.visits = c.visits[:n]
}

// Former returns the value that e had when it was last given, not counting a visit under way.
func (c *Changes[T]) Former(e Entity) (former T, known bool) {
	if c.set.ended {
		return former, false
	}
	if v := c.visitOf(e); v != nil {
		return v.former, v.known
	}
	if seen := c.word(e.slot >> 6); seen != nil && seen.known>>(e.slot&63)&1 != 0 && seen.who[e.slot&63] == e {
		return seen.values[e.slot&63], true
	}
	return former, false
}
