package memento_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/core/memento"
	"github.com/orrery-ecs/orrery/internal/format/clone"
)

type (
	padded struct {
		A uint8
		B int64
		_ int16
	}
	tree struct {
		N    int8
		Kids []tree
		By   map[string]tree
	}
	private struct {
		list  []string
		table map[int8][]uint8
		held  any
	}
	wrapper struct{ M map[int8]int8 }
)

var leaves = []reflect.Type{
	reflect.TypeFor[bool](), reflect.TypeFor[int8](), reflect.TypeFor[uint64](), reflect.TypeFor[float64](),
	reflect.TypeFor[string](), reflect.TypeFor[padded](), reflect.TypeFor[struct{}](), reflect.TypeFor[any](),
	reflect.TypeFor[tree](), reflect.TypeFor[private](), reflect.TypeFor[wrapper](),
	reflect.TypeFor[time.Time](), reflect.TypeFor[big.Int](), reflect.TypeFor[rand.PCG](),
}

var keys = []reflect.Type{
	reflect.TypeFor[int8](), reflect.TypeFor[string](), reflect.TypeFor[float64](), reflect.TypeFor[[2]padded](),
}

// maker makes random types and values. With one seed it makes equal ones, at other addresses.
type maker struct {
	*rand.Rand
	pointers bool
}

func (m maker) shape(levels int) reflect.Type {
	if levels == 0 {
		return leaves[m.IntN(len(leaves))]
	}
	switch inner := m.shape(m.IntN(levels)); m.IntN(6) {
	case 0:
		return reflect.SliceOf(inner)
	case 1:
		return reflect.ArrayOf(m.IntN(3), inner)
	case 2:
		return reflect.MapOf(keys[m.IntN(len(keys))], inner)
	case 3:
		if m.pointers && inner != reflect.TypeFor[private]() {
			return reflect.PointerTo(inner)
		}
	}
	fields := make([]reflect.StructField, 1+m.IntN(3))
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: m.shape(levels - 1)}
	}
	return reflect.StructOf(fields)
}

// edit changes some of v, in place where it can.
func (m maker) edit(v reflect.Value, levels int) {
	if m.IntN(5) == 0 {
		return
	}
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(m.Int64N(3), 0).UTC()
	case *big.Int:
		p.Lsh(p.SetInt64(1+m.Int64N(3)), 70)
	case *float64:
		*p = []float64{0, math.Copysign(0, -1), math.NaN(), 1}[m.IntN(4)]
	case *bool:
		*p = !*p
	case *string:
		*p = strings.Repeat("a", m.IntN(3))
	default:
		m.editByKind(v, levels)
	}
}

func (m maker) editByKind(v reflect.Value, levels int) {
	switch t := v.Type(); {
	case v.CanInt():
		v.SetInt(m.Int64N(3))
	case v.CanUint():
		v.SetUint(m.Uint64N(3))
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if t.Field(i).Name != "_" {
				m.edit(clone.Settable(v.Field(i)), levels)
			}
		}
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			m.edit(v.Index(i), levels)
		}
	case levels == 0 || m.IntN(8) == 0:
		v.SetZero()
	case t.Kind() == reflect.Pointer:
		if v.IsNil() || m.IntN(4) == 0 {
			v.Set(reflect.New(t.Elem()))
		}
		m.edit(v.Elem(), levels-1)
	case t.Kind() == reflect.Interface:
		if held := m.value(maker{Rand: m.Rand}.shape(1), levels-1); held.Kind() != reflect.Interface {
			v.Set(held)
		}
	case t.Kind() == reflect.Slice:
		if v.IsNil() {
			v.Set(reflect.MakeSlice(t, 0, m.IntN(4)))
		}
		v.SetLen(max(0, v.Len()-m.IntN(2)))
		for range m.IntN(3) {
			v.Set(reflect.Append(v, reflect.Zero(t.Elem())))
		}
		for i := range v.Len() {
			m.edit(v.Index(i), levels-1)
		}
	default:
		if v.IsNil() {
			v.Set(reflect.MakeMap(t))
		}
		v.SetMapIndex(m.value(t.Key(), 1), reflect.Value{})
		for range m.IntN(4) {
			v.SetMapIndex(m.value(t.Key(), 1), m.value(t.Elem(), levels-1))
		}
	}
}

func (m maker) value(t reflect.Type, levels int) reflect.Value {
	v := reflect.New(t).Elem()
	m.edit(v, levels)
	return v
}

// dump is the plain model: all of a value as text.
func dump(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		if v.IsNil() {
			return "nil"
		}
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.Elem().Type().Size() == 0 {
			return v.Elem().Type().String()
		}
		return v.Elem().Type().String() + dump(v.Elem())
	case reflect.Struct:
		for _, f := range v.Fields() {
			parts = append(parts, dump(f))
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			parts = append(parts, dump(v.Index(i)))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts = append(parts, dump(key)+":"+dump(value))
		}
		slices.Sort(parts)
	default:
		return fmt.Sprintf("%#v", v)
	}
	return "(" + strings.Join(parts, ",") + ")"
}

func TestRandomValuesComeBackAndHashByTheirContent(t *testing.T) {
	for seed := range uint64(500) {
		depth := memento.Depth(seed % 2)
		newMaker := func() maker { return maker{rand.New(rand.NewPCG(seed, 1)), depth == memento.AsSave} }
		m, other := newMaker(), newMaker()
		typ := m.shape(3)
		plan := memento.PlanOf(typ, depth)
		live, twin := m.value(typ, 3), other.value(other.shape(3), 3)
		at, about := live.Addr().UnsafePointer(), fmt.Sprint("seed ", seed, ", ", typ)
		require.Equal(t, digestAt(plan, twin.Addr().UnsafePointer()), digestAt(plan, at), about)

		type moment struct {
			snapshot
			model string
			sum   uint64
		}
		moments := make([]moment, 3)
		take := func(into *moment) {
			into.take(plan, typ, at)
			into.model, into.sum = dump(live), digestAt(plan, at)
			require.True(t, plan.Same(into.saved, at), about)
			require.GreaterOrEqual(t, plan.Extra(into.saved)+into.heap.Bytes(), 0)
		}
		for i := range moments {
			take(&moments[i])
		}
		for range 12 {
			m.edit(live, 3)
			a, b := &moments[m.IntN(3)], &moments[m.IntN(3)]
			take(a)
			require.Equal(t, a.model == b.model, a.sum == b.sum, "%s\n%s\n%s", about, a.model, b.model)
			require.Equal(t, a.model == b.model, len(a.diff(&b.snapshot)) == 0, "%s\n%s\n%s", about, a.model, b.model)
			if depth == memento.AsPrefab {
				require.Equal(t, a.model == b.model, plan.Same(b.saved, at), about)
			}
			b.restore(at)
			require.Equal(t, b.model, dump(live), about)
			require.Equal(t, b.sum, digestAt(plan, at), about)
		}
	}
}
