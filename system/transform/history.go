package transform

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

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

// savedStep and savedTransform are part of the format of a save, which holds them
// raw, in little-endian. They are frozen, and hold no live type.
type savedStep struct {
	Entity, Parent uint64
	From, To       savedTransform
}

type savedTransform struct {
	Position [3]float64
	W        float64
	V, Scale [3]float64
}

func freeze(t *Transform) savedTransform {
	return savedTransform{Position: t.Position, W: t.Rotation.W, V: t.Rotation.V, Scale: t.Scale}
}

func (t savedTransform) thaw() Transform {
	return Transform{Position: t.Position, Rotation: mgl64.Quat{W: t.W, V: t.V}, Scale: t.Scale}
}

func (s savedStep) compare(id uint64) int { return cmp.Compare(s.Entity, id) }

func (h *history) MarshalBinary() ([]byte, error) {
	steps := h.loaded
	if h.system != nil {
		for e := range h.system.Entities().All() {
			if last := h.system.service.steps.Get(e); last != nil {
				steps = append(steps, savedStep{uint64(e.ID()), uint64(last.parent), freeze(&last.from), freeze(&last.to)})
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
	if s.Cause() != entity.Loaded || s.World().Rewinding() {
		return
	}
	if i, ok := slices.BinarySearchFunc(s.history.loaded, uint64(e.ID()), savedStep.compare); ok {
		saved, last := &s.history.loaded[i], s.service.steps.Ensure(e)
		*last = step{entity.ID(saved.Parent), saved.From.thaw(), saved.To.thaw()}
	}
}
