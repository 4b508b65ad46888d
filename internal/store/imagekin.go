package store

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/memento"
)

// kin is an entity's name and relatives: what an image holds of its extra.
type kin struct {
	name                            string
	parent, first, last, prev, next link
	attached                        uint64
}

func (x *extra) kin() kin { return kin{x.name, x.parent, x.first, x.last, x.prev, x.next, x.attached} }

// formerKin is what a survivor had before a rewind.
type formerKin struct {
	slot   uint32
	parent Entity
	name   string
}

// noKin is the kin of a word that an image has none for. It is never written.
var noKin [64]kin

func (img *Image) kinOf(w int) *[64]kin {
	if p := img.kin.piece(w); p != nil {
		return typed[[64]kin](p.values)
	}
	return &noKin
}

func sameKin(saved *[64]kin, live *[64]extra) bool {
	for k := range live {
		a, b := &saved[k], &live[k]
		links := (a.parent ^ b.parent) | (a.first ^ b.first) | (a.last ^ b.last) | (a.prev ^ b.prev) | (a.next ^ b.next)
		if links != 0 || a.attached != b.attached || a.name != b.name {
			return false
		}
	}
	return true
}

func (img *Image) takeKin(s *Store, like *sheet) {
	sh, kind := &img.kin, img.kin.kind
	if kind == nil {
		kind = img.pieces.kindOf(reflect.TypeFor[kin](), memento.AsPrefab, 64)
	}
	sh.begin(kind, len(s.extras))
	for w, live := range s.extras {
		if live == nil || sameKin(&noKin, live) {
			sh.drop(w)
		} else if p := sh.model(like, w); p != nil && sameKin(typed[[64]kin](p.values), live) {
			sh.share(w, p)
		} else {
			saved := typed[[64]kin](sh.own(w).values)
			for k := range live {
				saved[k] = live[k].kin()
			}
		}
	}
}

// putKin gives every slot the name and relatives that it has in img. It comes before the
// reviving, and lists the survivors whose name or parent it changes.
func (ws *workshop) putKin(s *Store, img *Image) {
	ws.rekinned = ws.rekinned[:0]
	for w := range min(max(len(s.extras), len(img.kin.pieces)), len(s.words)) {
		saved := img.kinOf(w)
		if has := w < len(s.extras) && s.extras[w] != nil; has && sameKin(saved, s.extras[w]) || !has && saved == &noKin {
			continue
		}
		for k := range saved {
			i, want := uint32(w<<6|k), &saved[k]
			e := s.entityAt(i)
			had := e.extra()
			if *want == had.kin() {
				continue
			}
			if e.Alive() && (had.name != want.name || had.parent != want.parent) {
				ws.rekinned = append(ws.rekinned, formerKin{i, e.Parent(), had.name})
			}
			s.setKin(i, want)
		}
	}
}

func (s *Store) setKin(i uint32, to *kin) {
	x := s.needExtra(i)
	if x.name != to.name {
		s.unname(i)
		if x.name = to.name; to.name != "" {
			s.names[to.name] = i
		}
	}
	x.parent, x.first, x.last, x.prev, x.next, x.attached = to.parent, to.first, to.last, to.prev, to.next, to.attached
}

// tellOfKin announces what putKin changed.
func (ws *workshop) tellOfKin(s *Store) {
	for _, former := range ws.rekinned {
		e := s.entityAt(former.slot)
		if e.Parent() != former.parent {
			s.tellOfParent(e)
		}
		s.noteParent(e, former.parent, Loaded)
		s.noteName(e, former.name, Loaded)
	}
}
