package store

// NoteKind is a kind of change that the store can announce. Kinds are bits.
type NoteKind uint8

// The kinds.
const (
	EntityCreated NoteKind = 1 << iota
	EntityDestroyed
	ComponentAdded
	ComponentRemoved
	TagAdded
	TagRemoved
)

// Note is one announcement. It waits in the queue with the hooks, so whoever
// hears it can still read what was removed.
type Note struct {
	Kind   NoteKind
	Cause  Cause
	Entity Entity
	Type   Type
	Tag    string

	run func() // if set, the note is a call from Later
}

// Announce has fn hear the given kinds from now on, and no others be queued.
func (s *Store) Announce(kinds NoteKind, fn func(Note)) { s.listening, s.announce = kinds, fn }

func (s *Store) note(n Note) {
	if s.listening&n.Kind != 0 {
		s.queueNote(n)
	}
}

func (s *Store) queueNote(n Note) {
	s.calls = append(s.calls, call{slot: uint32(len(s.notes)), cause: n.Cause})
	s.notes = append(s.notes, n)
}

func (s *Store) runNote(n Note) {
	if n.run != nil {
		n.run()
	} else {
		s.announce(n)
	}
}

func (s *Store) noteBirth(e Entity, sh *shape, cause Cause) {
	s.note(Note{Kind: EntityCreated, Entity: e, Cause: cause})
	s.noteParts(e, sh, s.empty, ComponentAdded, TagAdded, cause)
}

// noteParts announces each component and tag that sh has and except lacks.
func (s *Store) noteParts(e Entity, sh, except *shape, component, tag NoteKind, cause Cause) {
	for _, c := range sh.columns {
		if !except.has(c) {
			s.note(Note{Kind: component, Entity: e, Type: c.Type(), Cause: cause})
		}
	}
	if sh.tags == except.tags {
		return
	}
	for name := range sh.tags.all {
		if !except.hasTag(name) {
			s.note(Note{Kind: tag, Entity: e, Tag: name, Cause: cause})
		}
	}
}
