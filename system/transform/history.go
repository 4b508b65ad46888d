package transform

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

// history carries each entity's last fixed step through a save. Without it, frames
// before the next step would be drawn ahead, and a camera that trails would keep the error.
//
// A load replaces it with one that has loaded and no system, until the next frame.
type history struct {
	system *interpolation
	loaded []savedStep // sorted by Entity
}

// savedStep is part of the format of a save, in little-endian.
type savedStep struct {
	Entity, Parent entity.ID
	From, To       Transform
}

func (s savedStep) compare(id entity.ID) int { return cmp.Compare(s.Entity, id) }

func (h *history) MarshalBinary() ([]byte, error) {
	steps := h.loaded
	if h.system != nil {
		for e := range h.system.Entities().All() {
			if last := h.system.service.steps.At(e); last.known {
				steps = append(steps, savedStep{e.ID(), last.parent, last.from, last.to})
			}
		}
		slices.SortFunc(steps, func(a, b savedStep) int { return a.compare(b.Entity) })
	}
	return binary.Append(nil, binary.LittleEndian, steps)
}

func (h *history) UnmarshalBinary(data []byte) error {
	size := binary.Size(savedStep{})
	if len(data)%size != 0 {
		return errors.New("the last step is cut short")
	}
	h.loaded = make([]savedStep, len(data)/size)
	_, err := binary.Decode(data, binary.LittleEndian, h.loaded)
	return err
}

func (s *interpolation) OnEntityAdded(e entity.Entity) {
	if s.Cause() != entity.Loaded {
		return
	}
	if i, ok := slices.BinarySearchFunc(s.history.loaded, e.ID(), savedStep.compare); ok {
		last := &s.history.loaded[i]
		*s.service.steps.At(e) = step{known: true, parent: last.Parent, from: last.From, to: last.To}
	}
}
