package memento_test

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/zeebo/xxh3"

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
	d := memento.Digest{Hasher: xxh3.New()}
	plan.Digest(&d, live)
	return d.Sum()
}

var depths = []memento.Depth{memento.AsPrefab, memento.AsSave}

func planOf[T any](d memento.Depth) *memento.Plan { return memento.PlanOf(reflect.TypeFor[T](), d) }

func take[T any](d memento.Depth, live *T) *snapshot {
	s := new(snapshot)
	s.take(planOf[T](d), reflect.TypeFor[T](), unsafe.Pointer(live))
	return s
}

func restore[T any](live *T, s *snapshot) { s.restore(unsafe.Pointer(live)) }

func same[T any](live *T, s *snapshot) bool { return s.plan.Same(s.saved, unsafe.Pointer(live)) }

func digest[T any](d memento.Depth, v T) uint64 { return digestAt(planOf[T](d), unsafe.Pointer(&v)) }

func diff[T any](d memento.Depth, a, b T) []string { return take(d, &a).diff(take(d, &b)) }
