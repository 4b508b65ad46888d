package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// outline is what gltf.Document does not keep: it reads a missing version as 2.0,
// and an unknown constant as the default one.
type outline struct {
	Asset              struct{ Version, MinVersion string } `json:"asset"`
	ExtensionsRequired []string                             `json:"extensionsRequired"`
	Accessors          []struct{ ComponentType int }        `json:"accessors"`
	Materials          []struct{ AlphaMode string }         `json:"materials"`
	Meshes             []struct {
		Primitives []struct{ Mode int }
	} `json:"meshes"`
	Animations []struct {
		Samplers []struct{ Interpolation string }
		Channels []struct{ Target struct{ Path string } }
	} `json:"animations"`
}

func (o *outline) checkVersion() error {
	switch a := o.Asset; {
	case a.Version == "":
		return errors.New(`not a glTF file: it has no asset.version, such as "2.0"`)
	case a.Version != "2" && !strings.HasPrefix(a.Version, "2."):
		return fmt.Errorf("it is glTF version %.20q; only 2.0 is read", a.Version)
	case a.MinVersion != "" && a.MinVersion != "2.0":
		return fmt.Errorf("it needs glTF version %.20q; only 2.0 is read", a.MinVersion)
	}
	lacking := slices.DeleteFunc(o.ExtensionsRequired, opensWith)
	if len(lacking) > 0 {
		return fmt.Errorf("it requires the unsupported extension %.200s; %s", strings.Join(lacking, ", "), remedy(lacking))
	}
	return nil
}

func oneOf[T comparable](field string, v T, known ...T) error {
	if slices.Contains(known, v) {
		return nil
	}
	return fmt.Errorf("unknown %s %#v", field, v)
}

func (o *outline) checkConstants() (first error) {
	note := func(kind string, i int, err error) {
		if first == nil {
			first = within(kind, i, err)
		}
	}
	for i, a := range o.Accessors {
		note("accessor", i, oneOf("componentType", a.ComponentType, 5120, 5121, 5122, 5123, 5125, 5126))
	}
	for i, m := range o.Materials {
		note("material", i, oneOf("alphaMode", m.AlphaMode, "", "OPAQUE", "MASK", "BLEND"))
	}
	for i, m := range o.Meshes {
		for _, p := range m.Primitives {
			note("mesh", i, oneOf("mode", p.Mode, 0, 1, 2, 3, 4, 5, 6))
		}
	}
	for i, a := range o.Animations {
		for _, s := range a.Samplers {
			note("animation", i, oneOf("interpolation", s.Interpolation, "", "STEP", "LINEAR", "CUBICSPLINE"))
		}
		for _, c := range a.Channels {
			note("animation", i, oneOf("path", c.Target.Path, "translation", "rotation", "scale", "weights", "pointer"))
		}
	}
	return first
}
