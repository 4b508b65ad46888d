package memento_test

import (
	"runtime"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/core/memento"
)

func TestAnArrayAtTheAddressOfACollectedOneIsAnother(t *testing.T) {
	const length = 1000
	paths := make([][]int, 100)
	for i := range paths {
		paths[i] = make([]int, length)
	}
	s, places := take(memento.AsPrefab, &paths), map[uintptr]int{}
	for i, path := range paths {
		places[uintptr(unsafe.Pointer(&path[0]))] = i
	}
	clear(paths)
	runtime.GC()
	cache := make([][]int, 500)
	for k := range cache {
		cache[k] = make([]int, length)
		cache[k][0] = 1
		if i, ok := places[uintptr(unsafe.Pointer(&cache[k][0]))]; ok {
			paths[i] = cache[k]
		}
	}

	restore(&paths, s)

	intact := 0
	for _, path := range cache {
		intact += path[0]
	}
	assert.Equal(t, len(cache), intact)
}

func TestACaptureThatIsUsedAgainForgetsTheArrayThatWasLeft(t *testing.T) {
	type lists struct {
		Mine   map[int][]int
		Theirs []int
	}
	moved := []int{1}
	v := lists{Mine: map[int][]int{0: moved}}
	s := take(memento.AsPrefab, &v)
	v.Mine[0], v.Theirs, moved[0] = []int{1}, moved, 2
	s.take(s.plan, nil, unsafe.Pointer(&v))
	v.Mine[0] = moved

	restore(&v, s)

	assert.Equal(t, lists{map[int][]int{0: {1}}, []int{2}}, v)
}
