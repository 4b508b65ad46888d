package store

import (
	"errors"
	"fmt"
)

// The causes for which an image does not fit.
var (
	ErrOtherWorld  = errors.New("it is of another world")
	ErrLoadedSince = errors.New("a save has been loaded since it was taken; take another after each load")
)

// Fits returns an error unless Rewind can take s to img.
func Fits(s *Store, img *Image) error {
	switch {
	case img.store != s:
		return ErrOtherWorld
	case img.realm != s.realm:
		return ErrLoadedSince
	}
	ws := workshopOf(s)
	for id := range img.columns {
		if saved := &img.columns[id]; saved.treatment != ws.columns[id].treatment && img.hasAny(saved.column) {
			return fmt.Errorf("%v has been registered otherwise since it was taken; register it before the first snapshot", typeOfColumn(saved.column))
		}
	}
	return nil
}

// hasAny reports whether an entity of the image has the component.
func (img *Image) hasAny(c *Column) bool {
	for i := range uint32(img.slots.length) {
		if sh := img.shapes[img.slot(i).shape]; sh != nil && sh.has(c) {
			return true
		}
	}
	return false
}
