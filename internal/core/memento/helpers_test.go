package memento_test

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/orrery-ecs/orrery/internal/core/memento"
)

type snapshot struct {
	plan  *memento.Plan
	saved unsafe.Pointer
	heap  memento.Heap
}

func (s *snapshot) take(plan *memento.Plan, t reflect.Type, live unsafe.Pointer) {
	if s.saved == nil {
		s.plan, s.saved = plan, reflect.New(t).UnsafePointer()
	}
	s.heap.Reset()
	plan.Capture(s.saved, live, &s.heap)
}

func (s *snapshot) restore(live unsafe.Pointer) {
	s.heap.Restore()
	s.plan.Restore(live, s.saved)
}

func (s *snapshot) diff(other *snapshot) (lines []string) {
	s.plan.Diff(s.saved, other.saved, &s.heap, &other.heap, func(field, a, b string) {
		lines = append(lines, fmt.Sprintf("%s: %s | %s", field, a, b))
	})
	return lines
}

func digestAt(plan *memento.Plan, live unsafe.Pointer) uint64 {
	var d memento.Digest
	plan.Digest(&d, live)
	return d.Sum()
}
