// Package dispatch is the machinery behind package eventbus.
package dispatch

import (
	"hash/fnv"
	"slices"
	"strings"
	"sync"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// Hub holds the listeners of one bus.
type Hub struct {
	rt       *scope.Runtime
	recent   [64]*channel // by Name.bucket, to spare an emit the map
	channels map[string]*channel
	patterns roster
	watched  map[string]watch
	count    int
	cut      bool // an endless chain is unwinding
	reported bool // the outermost emit has had an endless chain reported

	// Loads is set for the hub of a world, which must know whose posts a load drops.
	Loads bool
	// Delivers says whose posts a Flush takes, in the hub of a world.
	Delivers Senders
	// StrangersHeard counts the posts that were delivered and were not the world's own.
	StrangersHeard int
	// Changed, if set, is called after each subscription begins or ends.
	Changed func()

	cover func(*listener) // nil without a spy

	mu       sync.Mutex
	posted   []post  // guarded by mu
	posters  posters // and these
	batch    []post
	flushing bool
}

// watch counts the patterns that fit a name and begin with prefix.
type watch struct {
	prefix   string
	patterns int
}

// View is a hub together with the owner of what is subscribed through it.
type View struct {
	hub   *Hub
	owner *scope.Scope
}

// Name is an event name with its place in Hub.recent worked out.
type Name struct {
	text   string
	bucket uint8
}

// NewName prepares a name for fast emits.
func NewName(text string) Name {
	h := fnv.New32a()
	_, _ = h.Write([]byte(text)) // a hash never fails
	return Name{text, uint8(h.Sum32()>>8) % 64}
}

func (n Name) String() string { return n.text }

// channel has all who hear one name, listeners on a pattern included. It exists
// while somebody listens to exactly that name.
type channel struct {
	roster
	name  Name
	exact int
}

// roster is listeners in the order of subscribing. An emit walks the slice as it
// found it, so entries are only appended, or dropped by making a new slice.
type roster struct {
	listeners []*listener
	ended     int
}

// calls are the two ways to reach a listener.
type calls struct {
	typed   any // the func(T) of a topic's listener
	dynamic func(name string, data any)
}

type listener struct {
	calls
	owner *scope.Scope
	once  bool
	ended bool
	ear   bool // it is that of Overhear

	channel *channel // nil for a listener on a pattern
	pattern string
	link    *scope.Link
	plain   *calls // its own, while a spy stands in for them
}

// New returns a hub with no listeners.
func New(rt *scope.Runtime) *Hub {
	h := &Hub{rt: rt, channels: map[string]*channel{}}
	rt.WorkerEnds = func() { h.ClaimPosts(false) }
	return h
}

// View returns a view whose subscriptions end with owner.
func (h *Hub) View(owner *scope.Scope) *View { return &View{h, owner} }

// Count returns the number of listeners.
func (h *Hub) Count() int { return h.count }

// Watch has the hub count who hears name, so that Heard is quick for it. A pattern counts
// only if it begins with prefix. Call it before anybody listens.
func (h *Hub) Watch(name, prefix string) {
	if h.watched == nil {
		h.watched = map[string]watch{}
	}
	h.watched[name] = watch{prefix: prefix}
}

// Heard reports whether an emit of name would reach anybody who counts.
func (h *Hub) Heard(name string) bool {
	if h.channels[name] != nil {
		return true
	}
	if w, watched := h.watched[name]; watched {
		return w.patterns > 0
	}
	return slices.ContainsFunc(h.patterns.listeners, func(l *listener) bool { return l.wants(name) && !l.ear })
}

func (h *Hub) countPattern(pattern string, change int) {
	for name, w := range h.watched {
		if strings.HasPrefix(pattern, w.prefix) && matches(pattern, name) {
			h.watched[name] = watch{w.prefix, w.patterns + change}
		}
	}
}

func (l *listener) wants(name string) bool { return !l.ended && matches(l.pattern, name) }

// matches reports whether name fits pattern, in which * stands for any text.
func matches(pattern, name string) bool {
	prefix, pattern, wild := strings.Cut(pattern, "*")
	name, ok := strings.CutPrefix(name, prefix)
	if !ok || !wild {
		return ok && name == ""
	}
	for {
		part, rest, more := strings.Cut(pattern, "*")
		if !more {
			return strings.HasSuffix(name, part)
		}
		if _, name, ok = strings.Cut(name, part); !ok {
			return false
		}
		pattern = rest
	}
}

// On subscribes fn to a name, whatever the payload.
func (v *View) On(name string, fn func(data any)) (off func()) {
	checkListener(fn == nil)
	return v.listen(NewName(name), &listener{calls: calls{dynamic: func(_ string, data any) { fn(data) }}})
}

// OnMatch subscribes fn to every name that fits pattern.
func (v *View) OnMatch(pattern string, fn func(name string, data any)) (off func()) {
	checkListener(fn == nil)
	h, l := v.hub, &listener{calls: calls{dynamic: fn}, pattern: pattern}
	h.checkSerial("OnMatch")
	h.patterns.listeners = append(h.patterns.listeners, l)
	h.countPattern(pattern, 1)
	for name, ch := range h.channels {
		if l.wants(name) {
			ch.listeners = append(ch.listeners, l)
		}
	}
	return v.begin(l)
}

func checkListener(isNil bool) {
	if isNil {
		panic("eventbus: the listener is nil; pass a function")
	}
}

func (h *Hub) checkSerial(op string) {
	if h.rt.Parallel {
		panic("eventbus: " + op + " inside Set.Parallel; only Post is safe there")
	}
}

func (v *View) listen(name Name, l *listener) (off func()) {
	h := v.hub
	h.checkSerial("On")
	ch := h.channels[name.text]
	if ch == nil {
		ch = &channel{name: name}
		for _, p := range h.patterns.listeners {
			if p.wants(name.text) {
				ch.listeners = append(ch.listeners, p)
			}
		}
		h.channels[name.text] = ch
	}
	ch.listeners = append(ch.listeners, l)
	ch.exact++
	l.channel = ch
	return v.begin(l)
}

func (v *View) begin(l *listener) (off func()) {
	h := v.hub
	h.count++
	off = func() { h.end(l) }
	l.owner = v.owner
	l.link = v.owner.Defer(off)
	if h.cover != nil {
		h.cover(l)
	}
	h.changed()
	return off
}

func (h *Hub) end(l *listener) {
	if l.ended {
		return
	}
	h.checkSerial("unsubscribing")
	l.ended, l.calls, l.plain = true, calls{}, nil
	l.link.Cancel()
	h.count--
	if ch := l.channel; ch == nil {
		h.patterns.lose()
		h.countPattern(l.pattern, -1)
		for name, ch := range h.channels {
			if matches(l.pattern, name) {
				ch.lose()
			}
		}
	} else if ch.exact--; ch.exact > 0 {
		ch.lose()
	} else {
		delete(h.channels, ch.name.text)
		h.recent[ch.name.bucket] = nil
	}
	h.changed()
}

func (h *Hub) changed() {
	if h.Changed != nil {
		h.Changed()
	}
}

// lose counts one more ended listener, and clears them out once they are half.
func (r *roster) lose() {
	if r.ended++; 2*r.ended >= len(r.listeners) {
		r.listeners = slices.DeleteFunc(slices.Clone(r.listeners), func(l *listener) bool { return l.ended })
		r.ended = 0
	}
}

// Owner returns the scope that the view's subscriptions end with.
func (v *View) Owner() *scope.Scope { return v.owner }

// For returns a view of the same hub for another owner.
func (v *View) For(owner *scope.Scope) *View { return v.hub.View(owner) }
