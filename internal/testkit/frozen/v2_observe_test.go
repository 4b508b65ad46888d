package frozen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

// v2Components are those that the second release added, but for g3nnode.Tie, which needs cgo.
var v2Components = map[string]func(entity.Entity) any{
	"world.Unsaved": get[world.Unsaved], "transform.Static": get[transform.Static], "render.Hidden": get[render.Hidden],
	"render.Environment": get[render.Environment], "render.Effect": get[render.Effect],
	"render.Morphs": get[render.Morphs], "render.Preload": get[render.Preload],
	"render.Animator": get[render.Animator], "render.Attachment": get[render.Attachment],
	"particles.Emitter": get[particles.Emitter], "particles.Sprite": get[particles.Sprite], "tween.Tween": get[tween.Tween],
	"audio.Source": get[audio.Source], "audio.Listener": get[audio.Listener],
	"physics3d.Collider": get[physics3d.Collider], "physics3d.Character": get[physics3d.Character], "physics3d.SpringArm": get[physics3d.SpringArm],
	"ui.Panel": get[ui.Panel], "ui.Size": get[ui.Size], "ui.Theme": get[ui.Theme], "ui.Focused": get[ui.Focused],
	"ui.Label": get[ui.Label], "ui.Image": get[ui.Image], "ui.Bar": get[ui.Bar],
	"ui.Button": get[ui.Button], "ui.Toggle": get[ui.Toggle], "ui.Slider": get[ui.Slider], "ui.TextField": get[ui.TextField],
}

// state returns the facts that a save holds.
func (h *harbour) state() facts {
	f := facts{}
	f.set("clock", map[string]any{"Step": h.FixedStep(), "Frame": h.Frame(), "Elapsed": h.Elapsed()})
	f.set("gravity", service[*physics3d.Space](h).Gravity())
	components := maps.Clone(v1Components)
	maps.Copy(components, v2Components)
	for e := range h.Entities() {
		label := fmt.Sprintf("entity %s %d", cmp.Or(e.Name(), "-"), uint64(e.ID()))
		var children []entity.ID
		for child := range e.Children() {
			children = append(children, child.ID())
		}
		f.set(label, map[string]any{"Tags": slices.Sorted(slices.Values(e.Tags())), "Active": e.Active(), "Children": children})
		for name, get := range components {
			if component := get(e); component != nil {
				f.set(label+" "+name, component)
			}
		}
		if lines := pairsOf(e); lines != nil {
			f.set(label+" pairs", lines)
		}
	}
	return f
}

// all returns the state, the events so far, and some of what was drawn and heard.
func (h *harbour) all() facts {
	f := h.state()
	for i, e := range h.heard {
		f.set(fmt.Sprintf("event %03d", i), e)
	}
	f.set("drawn camera", h.Mock.Camera())
	f.set("drawn background", h.Mock.ClearColor())
	f.set("drawn environment", h.Mock.Environment())
	f.set("drawn effects", h.Mock.Effects())
	f.set("drawn counts", map[string]int{"Meshes": len(h.Mock.Meshes()), "Lights": len(h.Mock.Lights()), "Quads": len(h.Mock.Quads())})
	f.set("voices", service[*audio.Mixer](h).Voices())
	return f
}
