package field

import (
	"fmt"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/renderer"
)

// leaf fills in a value that has one control.
func (w *viewer) leaf(n *Node, v reflect.Value, f *form) {
	switch f.kind {
	case Bool:
		n.Value = v.Bool()
	case Int:
		n.Value = jsonNumber(v)
		if unused := 64 - v.Type().Bits(); v.CanInt() {
			n.Min, n.Max = jsonInt(math.MinInt64>>unused), jsonInt(math.MaxInt64>>unused)
		} else {
			n.Min, n.Max = 0, jsonUint(math.MaxUint64>>unused)
		}
	case Float:
		n.Value = jsonNumber(v)
	case String:
		n.setText(v.String())
	case Parsed:
		n.setText(wordFor(v))
	case Enum:
		if n.Options, n.Value = f.options, fmt.Sprint(jsonNumber(v)); slices.Contains(f.values, bitsOf(v)) {
			n.Value = f.options[slices.Index(f.values, bitsOf(v))]
		}
	case Vec:
		parts := make([]any, f.axes)
		for i := range parts {
			parts[i] = jsonNumber(axis(v, i))
		}
		n.Value, n.Whole = parts, !axis(v, 0).CanFloat()
	case Quat:
		q, _ := reflect.TypeAssert[mgl64.Quat](v.Convert(reflect.TypeFor[mgl64.Quat]()))
		n.Value, n.Euler = jsonFloats(q.X(), q.Y(), q.Z(), q.W), jsonFloats(euler(q))
	case Color:
		n.setColor(v)
	case Reference:
		w.reference(n, v)
	default:
		if n.ReadOnly, n.Value = true, n.Type; v.CanComplex() {
			n.Value = fmt.Sprint(v.Complex())
		} else if v.IsZero() {
			n.Value = "nil"
		}
	}
}

func (n *Node) setText(text string) {
	n.Cut = len(text) > maxText
	n.Value = strings.Clone(text[:min(len(text), maxText)])
}

func (n *Node) setColor(v reflect.Value) {
	c, isOurs := reflect.TypeAssert[renderer.Color](v)
	if !isOurs {
		c, _ := reflect.TypeAssert[color.RGBA](v.Convert(rgbaType))
		n.Value, n.Alpha = fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A), true
		n.RGB = jsonFloats(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
		return
	}
	if n.Unset = c == (renderer.Color{}); c == renderer.Black {
		c.B = 0
	}
	hex := "#"
	for _, part := range []float32{c.R, c.G, c.B} {
		hex += fmt.Sprintf("%02x", uint8(min(max(part, 0), 1)*255+0.5))
		n.RGB = append(n.RGB, jsonNumber(reflect.ValueOf(part)))
	}
	n.Value = hex
}

func idIn(v reflect.Value) uint64 {
	if e, isHandle := reflect.TypeAssert[entity.Entity](v); isHandle {
		return uint64(e.ID())
	}
	return v.Uint()
}

func (w *viewer) reference(n *Node, v reflect.Value) {
	id := idIn(v)
	if id == 0 {
		return
	}
	target := w.store.Lookup(id)
	handle, isHandle := reflect.TypeAssert[entity.Entity](v)
	if n.Value, n.Dead = store.FormatID(id), !target.Alive() || isHandle && store.Entity(handle) != target; !n.Dead {
		n.Target = new(LinkTo(target))
	}
}

// euler returns the angles from which a scene file makes q: about Y, then X, then Z.
func euler(q mgl64.Quat) (x, y, z float64) {
	m := q.Normalize().Mat4()
	x = math.Asin(min(max(-m.At(1, 2), -1), 1))
	if math.Abs(m.At(1, 2)) < 1-1e-12 {
		y, z = math.Atan2(m.At(0, 2), m.At(2, 2)), math.Atan2(m.At(1, 0), m.At(1, 1))
	} else { // straight up or down, where y and z turn about one axis
		y = math.Atan2(-m.At(2, 0), m.At(0, 0))
	}
	return x + 0, y + 0, z + 0 // which makes 0 of -0
}

// exactInJavaScript is the largest integer that is.
const exactInJavaScript = 1<<53 - 1

// jsonNumber returns a number as it is, or as a string if JSON or JavaScript would lose it.
func jsonNumber(v reflect.Value) any {
	switch {
	case v.CanInt():
		return jsonInt(v.Int())
	case v.CanUint():
		return jsonUint(v.Uint())
	case math.IsNaN(v.Float()):
		return "NaN"
	case math.IsInf(v.Float(), 1):
		return "Infinity"
	case math.IsInf(v.Float(), -1):
		return "-Infinity"
	case v.Kind() == reflect.Float32:
		return float32(v.Float())
	}
	return v.Float()
}

func jsonInt(i int64) any {
	if i > exactInJavaScript || i < -exactInJavaScript {
		return strconv.FormatInt(i, 10)
	}
	return i
}

func jsonUint(u uint64) any {
	if u > exactInJavaScript {
		return strconv.FormatUint(u, 10)
	}
	return u
}

func jsonFloats(floats ...float64) []any {
	list := make([]any, len(floats))
	for i, x := range floats {
		list[i] = jsonNumber(reflect.ValueOf(x))
	}
	return list
}

// Number returns a number, an enum or a bool as one to plot or compare, also from behind a pointer.
func Number(v reflect.Value) (x float64, ok bool) {
	switch v = follow(v, writable); {
	case v.Type() == idType:
		return 0, false
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.CanFloat():
		return v.Float(), true
	case v.Kind() == reflect.Bool && v.Bool():
		return 1, true
	}
	return 0, v.Kind() == reflect.Bool
}
