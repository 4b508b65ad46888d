package jsonvalue

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
)

var axisNames = []string{"x", "y", "z", "w"}

func (d *Decoder) vector(n *hujson.Value, v reflect.Value, f *form) {
	names := axisNames[:f.axes]
	if array, ok := n.Value.(*hujson.Array); ok && len(array.Elements) == f.axes {
		for i := range array.Elements {
			if jsonc.IsNull(&array.Elements[i]) { // as JavaScript writes NaN
				d.check(&array.Elements[i], Expected("a number", &array.Elements[i]))
			}
			d.within("", i, &array.Elements[i], f.axis(v, i))
		}
		return
	}
	object, ok := n.Value.(*hujson.Object)
	if !ok {
		d.check(n, Expected("["+strings.Join(names, ", ")+"]", n))
		return
	}
	if v.Kind() == reflect.Struct {
		d.object(n, v, f)
		return
	}
	var seen [4]bool
	for k := range object.Members {
		m := &object.Members[k]
		name, _ := jsonc.String(&m.Name)
		switch i := slices.Index(names, strings.ToLower(name)); {
		case i < 0:
			d.warn(&m.Name, fmt.Errorf("unknown field %s (this vector has %s)", spelling.Quote(name), strings.Join(names, ", ")))
		case seen[i]:
			d.check(&m.Name, fmt.Errorf("duplicate field %q", name))
		default:
			seen[i] = true
			d.within(names[i], byField, &m.Value, v.Index(i))
		}
	}
}

// quat reads three Euler angles, four parts, or the fields of the Go struct.
func (d *Decoder) quat(n *hujson.Value, v reflect.Value, f *form) {
	count := 0
	switch list := n.Value.(type) {
	case *hujson.Array:
		count = len(list.Elements)
	case *hujson.Object:
		count = 3
		for i := range list.Members {
			switch name, _ := jsonc.String(&list.Members[i].Name); name {
			case "w", "W":
				count = 4
			case "v", "V":
				d.object(n, v, f)
				return
			}
		}
	}
	var q mgl64.Quat
	switch count {
	case 3:
		var angles mgl64.Vec3
		d.value(n, reflect.ValueOf(&angles).Elem())
		yaw, pitch := mgl64.QuatRotate(angles[1], mgl64.Vec3{0, 1, 0}), mgl64.QuatRotate(angles[0], mgl64.Vec3{1, 0, 0})
		q = yaw.Mul(pitch).Mul(mgl64.QuatRotate(angles[2], mgl64.Vec3{0, 0, 1}))
	case 4:
		var parts mgl64.Vec4
		d.value(n, reflect.ValueOf(&parts).Elem())
		q = mgl64.Quat{W: parts[3], V: parts.Vec3()}
	default:
		d.check(n, Expected("Euler radians [x, y, z] or a quaternion [x, y, z, w]", n))
	}
	v.Set(reflect.ValueOf(q).Convert(v.Type()))
}
