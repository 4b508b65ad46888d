package watch

import (
	"math"
	"reflect"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
)

const mostSeries = 4

// sample is the numbers in a value at the end of a frame. NaN stands for one that is not there.
type sample struct {
	frame, loads uint64
	numbers      [mostSeries]float64
}

func (wt *watch) sample(s *store.Store, frame, loads uint64) {
	next := sample{frame: frame, loads: loads}
	for i := range next.numbers {
		next.numbers[i] = math.NaN()
	}
	if v, missing := wt.read(s); missing == "" && !wt.opaque {
		wt.series = wt.series[:0]
		wt.gather(&next, v, "")
	}
	wt.samples.Add(next)
}

// gather finds the first numbers in v: itself, its axes or its fields.
func (wt *watch) gather(into *sample, v reflect.Value, name string) {
	if hidden := !v.CanInterface() && isIndirect(v); hidden || len(wt.series) == mostSeries || v.Type() == reflect.TypeFor[entity.Entity]() {
		return
	}
	if n, ok := field.Number(v); ok {
		into.numbers[len(wt.series)], wt.series = n, append(wt.series, strings.TrimPrefix(name, "."))
		return
	}
	switch v.Kind() {
	case reflect.Array:
		for i := range min(v.Len(), mostSeries) {
			wt.gather(into, v.Index(i), name+"."+"xyzw"[i:i+1])
		}
	case reflect.Struct:
		for f, value := range v.Fields() {
			wt.gather(into, value, name+"."+f.Name)
		}
	default:
	}
}

type series struct {
	Name   string     `json:"name"`
	Values []*float64 `json:"values"`
}

// plot returns the last samples, with nil for what cannot be drawn.
func (wt *watch) plot(count int) (frames []uint64, all []series) {
	samples := wt.samples.Last(count)
	frames, all = make([]uint64, len(samples)), make([]series, len(wt.series))
	for i := range samples {
		frames[i] = samples[i].frame
	}
	for k, name := range wt.series {
		all[k] = series{name, make([]*float64, len(samples))}
		for i := range samples {
			if n := &samples[i].numbers[k]; !math.IsNaN(*n) && !math.IsInf(*n, 0) {
				all[k].Values[i] = n
			}
		}
	}
	return frames, all
}
