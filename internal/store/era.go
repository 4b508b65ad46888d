package store

// Era is a stretch of a store's life with no load or rewind in it. It is comparable.
type Era struct {
	realm    *realm
	timeline uint32
}

// Era returns the present one.
func (s *Store) Era() Era { return Era{s.realm, s.timeline} }

// LoadedSince reports whether a load has replaced the entities since then.
func (s *Store) LoadedSince(then Era) bool { return s.realm != then.realm }

// Life is an entity that, unlike a handle, is never another after a rewind. It is comparable.
type Life struct {
	Entity
	timeline uint32
}

// Life returns e's, or the zero Life if it is gone.
func (e Entity) Life() Life {
	if sl := e.state(); sl != nil {
		return Life{e, sl.timeline}
	}
	return Life{}
}

// Alive reports whether that very entity is.
func (l Life) Alive() bool { return l.Entity.Alive() && l.Life() == l }
