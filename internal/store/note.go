package store

// NoteKind is a kind of change that the store can announce. Kinds are bits.
type NoteKind uint16

// The kinds.
const (
	EntityCreated NoteKind = 1 << iota
	EntityDestroyed
	ComponentAdded
	ComponentRemoved
	TagAdded
	TagRemoved
	PairAdded
	PairRemoved
	ParentChanged
	NameChanged
	ActiveChanged
)

// fastPathKinds are those that spawning, adding, removing and destroying may have to announce on
// their fast paths. An entity with pairs takes none, and names and activity have calls of their own.
const fastPathKinds = ^(PairAdded | PairRemoved | NameChanged | ActiveChanged)

// Note is one announcement. It waits in the queue with the hooks, so whoever
// hears it can still read what was removed.
type Note struct {
	Kind   NoteKind
	Cause  Cause
	Active bool
	Entity Entity // of a pair, the source
	Type   Type
	Tag    string // or the new name

	Other        uint64 // the ID of a pair's target, or of the new parent
	FormerParent uint64
	FormerName   string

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
	s.adopted = adoption{}
	s.noteParts(e, sh, s.empty, ComponentAdded, TagAdded, cause)
	if s.listening&(ParentChanged|NameChanged|ActiveChanged) == 0 {
		return
	}
	s.noteParent(e, Entity{}, cause)
	s.noteName(e, "", cause)
	if sh.inactive {
		s.note(Note{Kind: ActiveChanged, Entity: e, Cause: cause})
	}
}

// adoption is a change of parent by a ChildOf, which is announced with the other parts.
type adoption struct{ child, formerParent Entity }

// Parents and names can still change once a chain of hooks is cut off. The next two
// functions keep quiet then, or the chain would go on.

// noteParent announces e's parent, unless that is former.
func (s *Store) noteParent(e, former Entity, cause Cause) {
	if parent := e.Parent(); parent != former && !s.Frozen() {
		s.note(Note{Kind: ParentChanged, Entity: e, Other: parent.ID(), FormerParent: former.ID(), Cause: cause})
	}
}

// noteName announces e's name, unless that is former.
func (s *Store) noteName(e Entity, former string, cause Cause) {
	if name := e.Name(); name != former && !s.Frozen() {
		s.note(Note{Kind: NameChanged, Entity: e, Tag: name, FormerName: former, Cause: cause})
	}
}

// noteParts announces each component and tag that sh has and except lacks, and a
// parent that came with them.
func (s *Store) noteParts(e Entity, sh, except *shape, component, tag NoteKind, cause Cause) {
	for _, c := range sh.columns {
		if !except.has(c) && !c.marker {
			s.note(Note{Kind: component, Entity: e, Type: c.Type(), Cause: cause})
		}
	}
	if sh.tags != except.tags {
		for name := range sh.tags.all {
			if !except.hasTag(name) {
				s.note(Note{Kind: tag, Entity: e, Tag: name, Cause: cause})
			}
		}
	}
	if s.adopted.child == e {
		s.noteParent(e, s.adopted.formerParent, cause)
		s.adopted = adoption{}
	}
}
