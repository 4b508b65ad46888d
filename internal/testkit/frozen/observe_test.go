package frozen

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// facts are what can be seen of a game at one moment, each under a name and as [plain] gives it.
type facts map[string]any

func (f facts) set(name string, value any) { f[name] = plain(reflect.ValueOf(value)) }

// v1Components and v1Systems are what the game had in the first release. Any others are not looked at.
var (
	v1Components = map[string]func(entity.Entity) any{
		"Transform": get[transform.Transform], "Interpolated": get[transform.Interpolated],
		"Mesh": get[render.Mesh], "Model": get[render.Model], "Light": get[render.Light], "ClearColor": get[render.ClearColor],
		"Camera": get[render.Camera], "Orbit": get[render.Orbit], "Follow": get[render.Follow],
		"Text": get[render.Text], "Rect": get[render.Rect],
		"Mover": get[input.Mover], "Body2D": get[physics2d.Body], "Collider2D": get[physics2d.Collider],
		"Persistent": get[world.Persistent], "Beacon": get[beacon], "Spark": get[spark], "Spin": get[spin],
	}
	v1Systems = []string{
		"transform.Interpolation", "input.Mover", "physics2d.Step", "render.Animations", "render.Camera", "render.ClearColor",
		"render.Meshes", "render.Models", "render.Lights", "render.Rects", "render.Texts",
		"Double", "Increment", "Drain", "Steps", "Spin", "Beacons", "Sparks", "Menu",
	}
)

func get[T any](e entity.Entity) any {
	if component := entity.Get[T](e); component != nil {
		return *component
	}
	return nil
}

// state returns the facts that a save holds.
func (g *game) state() facts {
	f := facts{}
	f.set("clock", map[string]any{
		"Step": g.FixedStep(), "Scale": g.TimeScale(), "Paused": g.Paused(),
		"Frame": g.Frame(), "Elapsed": g.Elapsed(), "Dropped": g.Stats().DroppedSteps,
	})
	f.set("scenes", g.SceneStack())
	f.set("ledger", g.ledger)
	f.set("gravity", g.space().Gravity())
	systems := slices.DeleteFunc(slices.Clone(g.SystemNames()), func(name string) bool { return !slices.Contains(v1Systems, name) })
	f.set("systems", systems)
	f.set("systems disabled", slices.DeleteFunc(systems, func(name string) bool { return g.SystemEnabled(g.System(name)) }))

	for e := range g.Entities() {
		var children []entity.ID
		for child := range e.Children() {
			children = append(children, child.ID())
		}
		label := fmt.Sprintf("entity %s %d", cmp.Or(e.Name(), "-"), uint64(e.ID()))
		f.set(label, map[string]any{
			"Tags": slices.Sorted(slices.Values(e.Tags())), "Active": e.Active(), "Parent": e.Parent().ID(), "Children": children,
		})
		for name, get := range v1Components {
			if component := get(e); component != nil {
				f.set(label+" "+name, component)
			}
		}
	}
	return f
}

// all returns the state, the events so far, and what the renderer was told to draw.
// Handles, and the order in which things were created, are left out.
func (g *game) all() facts {
	f := g.state()
	for i, e := range g.heard {
		f.set(fmt.Sprintf("event %03d", i), e)
	}
	width, height := g.Mock.Size()
	f.set("drawn size", []int{width, height})
	f.set("drawn camera", g.Mock.Camera())
	f.set("drawn background", g.Mock.ClearColor())

	seen := map[string]int{}
	drawn := func(what string, color renderer.Color, value any) {
		label := fmt.Sprintf("drawn %s %.2f,%.2f,%.2f", what, color.R, color.G, color.B)
		seen[label]++
		f.set(fmt.Sprint(label, " #", seen[label]), value)
	}
	// Meshes that look alike are numbered along a line on which no two of them tie.
	along := func(m mock.Mesh) float64 { return m.Position().Dot(vec3{1, 1.7, 2.9}) }
	for _, m := range slices.SortedFunc(slices.Values(g.Mock.Meshes()), func(a, b mock.Mesh) int { return cmp.Compare(along(a), along(b)) }) {
		drawn("mesh", m.Spec.Material.Color, m.Spec)
		drawn("pose", m.Spec.Material.Color, [16]float64(m.Transform))
	}
	for _, light := range g.Mock.Lights() {
		drawn(light.Spec.Kind.String()+" light", light.Spec.Color, light.Spec)
	}
	for _, text := range g.Mock.Texts() {
		drawn("text", text.Spec.Color, text.Spec)
	}
	for _, rect := range g.Mock.Rects() {
		drawn("rect", rect.Spec.Color, rect.Spec)
	}
	return f
}

// plain copies v into maps, lists, strings, bools, float64s and, for integers, json.Numbers.
// It asks no marshaller, since those are among what is tested.
func plain(v reflect.Value) any {
	switch kind := v.Kind(); {
	case !v.IsValid():
		return nil
	case v.CanInt():
		return json.Number(strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		return json.Number(strconv.FormatUint(v.Uint(), 10))
	case v.CanFloat():
		short, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), 64)
		return short
	case kind == reflect.Bool:
		return v.Bool()
	case kind == reflect.String:
		return v.String()
	case kind == reflect.Pointer || kind == reflect.Interface:
		return plain(v.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = plain(v.Index(i))
		}
		return list
	case kind == reflect.Map:
		entries := map[string]any{}
		for key, value := range v.Seq2() {
			entries[key.String()] = plain(value)
		}
		return entries
	case kind == reflect.Struct:
		fields := map[string]any{}
		for field, value := range v.Fields() {
			if field.IsExported() {
				fields[field.Name] = plain(value)
			}
		}
		return fields
	}
	return nil
}
