package ui

import (
	"math"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/measure"
)

// style is all that decides how large a text is.
type style struct {
	size  float64
	font  renderer.Font
	files string
}

// spec wraps at a width above 0.
func (s style) spec(text string, width float64) renderer.TextSpec {
	return renderer.TextSpec{Text: text, Size: s.size, Font: s.font, FontFiles: s.files, WrapWidth: width}
}

// ruler measures in whole points, and remembers the answers that are still asked for.
type ruler struct {
	*measure.Ruler
	sizes    memo[passage, extent]
	readings memo[reading, string]
}

type passage struct {
	text  string
	style style
	width float64
}

// size is that of a text which wraps at a width above 0.
func (r *ruler) size(text string, s style, width float64) extent {
	return r.sizes.get(passage{text, s, width}, func(p passage) extent {
		size := r.Text(p.style.spec(p.text, p.width))
		return extent{math.Ceil(size[0]), math.Ceil(size[1])}
	})
}

func (r *ruler) spell(value reading) string { return r.readings.get(value, reading.String) }

// age is for the start of each layout.
func (r *ruler) age() {
	r.sizes.age()
	r.readings.age()
}

func (t *tree) imageSize(m *Image) extent {
	size := t.ruler.Image(m.spec())
	return extent{size[0], size[1]}
}

// memo keeps values until they have gone unused for a while.
type memo[K comparable, V any] struct {
	entries map[K]*memoEntry[V]
	now     int
}

type memoEntry[V any] struct {
	value V
	used  bool
}

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	entry := m.entries[key]
	if entry == nil {
		if entry = (&memoEntry[V]{value: compute(key)}); m.entries == nil {
			m.entries = map[K]*memoEntry[V]{}
		}
		m.entries[key] = entry
	}
	entry.used = true
	return entry.value
}

func (m *memo[K, V]) age() {
	const sweepEvery = 64
	if m.now = (m.now + 1) % sweepEvery; m.now != 0 {
		return
	}
	for key, entry := range m.entries {
		if !entry.used {
			delete(m.entries, key)
		}
		entry.used = false
	}
}
