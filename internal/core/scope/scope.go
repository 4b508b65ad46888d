// Package scope ties the life of one thing to the life of another, and tracks
// whose code is running. Subscriptions, sets and services end with a scope;
// worlds, plugins, scenes, systems, aspects and entities each have one.
package scope

// Scope is an owner of things that end with it.
type Scope struct {
	// Name says who the owner is, in error reports.
	Name string
	// Layer is the place on the scene stack, from 1, of the scene that the
	// owner belongs to. It is 0 for an owner outside any scene.
	Layer uint16
	// SettingUp is true while the owner's set-up function runs.
	SettingUp bool

	last   *Link
	closed bool
}

// Link is one thing that a scope will end.
type Link struct {
	scope      *Scope
	prev, next *Link
	end        func()
}

// Child returns a scope that closes with s, or earlier.
func (s *Scope) Child(name string) *Scope {
	child := &Scope{Name: name, Layer: s.Layer}
	link := s.Defer(child.Close)
	child.Defer(link.Cancel)
	return child
}

// Defer has end run when s closes, or at once if s is closed already.
func (s *Scope) Defer(end func()) *Link {
	if s.closed {
		end()
		return nil
	}
	l := &Link{scope: s, prev: s.last, end: end}
	if s.last != nil {
		s.last.next = l
	}
	s.last = l
	return l
}

// Cancel takes l out of its scope without running it. It may be called again,
// and on nil.
func (l *Link) Cancel() {
	if l == nil || l.scope == nil {
		return
	}
	if l.prev != nil {
		l.prev.next = l.next
	}
	if l.next != nil {
		l.next.prev = l.prev
	} else {
		l.scope.last = l.prev
	}
	*l = Link{}
}

// Close ends all that s owns, newest first.
func (s *Scope) Close() {
	s.closed = true
	for s.last != nil {
		end := s.last.end
		s.last.Cancel()
		end()
	}
}

// Closed reports whether Close has been called.
func (s *Scope) Closed() bool { return s.closed }
