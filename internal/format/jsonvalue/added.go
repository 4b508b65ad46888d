package jsonvalue

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// bounds are what a number, or each of a struct of numbers, may be, besides 0. The zero bounds allow any value.
type bounds struct{ least, most float64 }

var (
	fraction    = bounds{0, 1}
	notNegative = bounds{0, math.MaxFloat64}
	finite      = bounds{-math.MaxFloat64, math.MaxFloat64}
	drawable    = bounds{-1e18, 1e18}

	addedToMesh  = map[string]bounds{"NoShadow": {}, "Unshadowed": {}}
	addedToLight = map[string]bounds{"Shadows": {}, "ShadowDistance": notNegative, "ShadowSize": {16, 4096}}
	addedToText  = map[string]bounds{"WrapWidth": drawable, "LineHeight": {0, 10}, "FontFiles": {}, "Clip": drawable}
	addedToRect  = map[string]bounds{
		"BorderWidth": {0, drawable.most}, "BorderColor": {-16, 16}, "Hollow": {},
		"Texture": {}, "Picture": {}, "Region": drawable, "Clip": drawable,
	}
)

// added has the fields of stock types that the first release did not know. It passed over them
// with a warning, so a stored file may have any value there, and must still load and be drawn.
// The types go by name, since most are in packages above this one.
var added = map[string]map[string]bounds{
	"renderer.Event":     {"Index": {}, "Text": {}},
	"renderer.Geometry":  {"SecondUVs": {}, "Tangents": {}, "Topology": {}},
	"renderer.LightSpec": addedToLight,
	"renderer.Material":  {"AlphaCutoff": fraction, "PBR": {}, "Shader": {}},
	"renderer.MeshSpec":  addedToMesh,
	"renderer.PBR":       {"Metallic": finite, "Roughness": finite, "Transmission": finite},
	"renderer.Picture":   {"PixelatedFar": {}, "NoMipmaps": {}, "NearestMipmap": {}},

	"renderer.RectSpec":   addedToRect,
	"renderer.TextSpec":   addedToText,
	"system/render.Rect":  addedToRect,
	"system/render.Text":  addedToText,
	"system/render.Light": addedToLight,
	"system/render.Mesh":  addedToMesh,
	"system/render.Orbit": {"MouseLook": finite, "PadLook": finite, "InvertLook": {}},
	"system/render.Model": {
		"NoShadow": {}, "Unshadowed": {}, "PBR": {}, "Shader": {}, "Transparency": finite,
		"Lights": {}, "LightShadows": {}, "LightExposure": finite, "Camera": {},
	},
	"system/render.directionalLight": {
		"ShadowEnabled": {}, "ShadowMapSize": notNegative, "ShadowMaxZ": notNegative, "ShadowMinZ": {}, "Position": {},
	},
}

// addedTo returns the added fields of t by their Go names.
func addedTo(t reflect.Type) map[string]bounds {
	if path, isStock := strings.CutPrefix(t.PkgPath(), "github.com/orrery-ecs/orrery/"); isStock {
		return added[path+"."+t.Name()]
	}
	return nil
}

// CheckBounds fails if v is out of range for the field of that Go name in the struct type t.
func CheckBounds(t reflect.Type, name string, v reflect.Value) error {
	return addedTo(t)[name].check(v)
}

func (b bounds) check(v reflect.Value) error {
	if v = reflect.Indirect(v); b == (bounds{}) || !v.IsValid() || v.IsZero() {
		return nil
	}
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			if err := b.check(v.Field(i)); err != nil {
				return err
			}
		}
		return nil
	}
	switch x := v.Convert(reflect.TypeFor[float64]()).Float(); {
	case x >= b.least && x <= b.most:
		return nil
	case math.IsNaN(x) || math.IsInf(x, 0):
		return fmt.Errorf("it is %g; it must be finite", x)
	case b == notNegative:
		return fmt.Errorf("it is %g; it must be 0 or more", x)
	default:
		return fmt.Errorf("it is %g; it must be from %g to %g", x, b.least, b.most)
	}
}

// remark is a fault or a warning that has not been told yet.
type remark struct {
	offset int
	field  string
	err    error
}

// addedField reads n over v, an added field, or else leaves v as it was.
func (d *Decoder) addedField(at *field, n *hujson.Value, v reflect.Value) {
	d.path.push(at.name, byField)
	defer d.path.pop()
	trial := clone.Shallow(v)
	if !d.Shared {
		clone.Deep(trial)
	}
	wrong, warnings := d.attempt(n, trial)
	if err := at.bounds.check(trial); err != nil && wrong == nil {
		wrong = []remark{{n.StartOffset, d.path.String(), err}}
	}
	if wrong == nil && d.knowsNoField(n, warnings) {
		wrong, warnings = warnings, nil
	}
	for _, r := range warnings {
		d.Warn(r.offset, r.field, r.err)
	}
	for _, r := range wrong {
		d.misfit(at, r)
	}
	if wrong == nil {
		v.Set(trial)
	}
}

// attempt reads n over v, and returns what it would have told.
func (d *Decoder) attempt(n *hujson.Value, v reflect.Value) (wrong, warnings []remark) {
	fail, warn := d.Fail, d.Warn
	d.Fail = func(offset int, field string, err error) { wrong = append(wrong, remark{offset, field, err}) }
	d.Warn = func(offset int, field string, err error) { warnings = append(warnings, remark{offset, field, err}) }
	d.value(n, v)
	d.Fail, d.Warn = fail, warn
	return wrong, warnings
}

// knowsNoField reports whether n is an object, and each of its members was passed over.
func (d *Decoder) knowsNoField(n *hujson.Value, warnings []remark) bool {
	object, isObject := n.Value.(*hujson.Object)
	if !isObject || len(warnings) == 0 {
		return false
	}
	here, unknown := d.path.String(), 0
	for _, r := range warnings {
		if r.field == here {
			unknown++
		}
	}
	return unknown == len(object.Members)
}

// misfit tells of a fault in a field, which is only a warning if that is an added one.
func (d *Decoder) misfit(at *field, r remark) {
	if at.isAdded && d.Lenient {
		d.Warn(r.offset, r.field, fmt.Errorf("%w; so this %q is left out", r.err, at.name))
	} else {
		d.Fail(r.offset, r.field, r.err)
	}
}
