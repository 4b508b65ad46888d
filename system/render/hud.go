package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/world"
)

// Text is the component that writes on the HUD. It has the fields of
// [renderer.TextSpec].
//
// An Anchor in [renderer.WorldSpace] follows the entity: its Position is added to
// the entity's place in the world, and does not turn or scale with it. So
// renderer.AtWorld(mgl64.Vec3{0, 2, 0}) is a label two units overhead.
//
// Within a Layer, every [Rect] is below every Text, and older ones are below newer.
//
// If one of its FontFiles cannot be read, that is reported, and it shows in its stock Font.
type Text renderer.TextSpec

// Rect is the component that fills a rectangle on the HUD. It has the fields of
// [renderer.RectSpec], and is anchored as a [Text] is.
//
// If its image cannot be read, that is reported, and it shows in its plain Color.
type Rect renderer.RectSpec

func newTexts(r renderer.Overlay, at *pose.Cache, ages *ages) world.System {
	return &mirror[Text, renderer.TextSpec, renderer.TextHandle]{
		kind: "text", poses: at, ages: ages, create: r.CreateText, set: r.SetText, dispose: r.DisposeText,
		layer: func(spec *renderer.TextSpec) int { return spec.Layer },
		withoutFiles: func(spec renderer.TextSpec) (renderer.TextSpec, bool) {
			had := spec.FontFiles != ""
			spec.FontFiles = ""
			return spec, had
		},
		spec: func(e entity.Entity, text *Text) renderer.TextSpec {
			spec := renderer.TextSpec(*text)
			spec.Hidden = spec.Hidden || hidden(at, e)
			pin(at, e, &spec.Anchor)
			return spec
		},
	}
}

func newRects(r renderer.Overlay, at *pose.Cache, ages *ages) world.System {
	return &mirror[Rect, renderer.RectSpec, renderer.RectHandle]{
		kind: "rect", poses: at, ages: ages, create: r.CreateRect, set: r.SetRect, dispose: r.DisposeRect,
		layer: func(spec *renderer.RectSpec) int { return spec.Layer },
		withoutFiles: func(spec renderer.RectSpec) (renderer.RectSpec, bool) {
			had := spec.Texture != "" || spec.Picture != nil
			spec.Texture, spec.Picture = "", nil
			return spec, had
		},
		spec: func(e entity.Entity, rect *Rect) renderer.RectSpec {
			spec := renderer.RectSpec(*rect)
			spec.Hidden = spec.Hidden || hidden(at, e)
			pin(at, e, &spec.Anchor)
			return spec
		},
	}
}

func pin(at *pose.Cache, e entity.Entity, anchor *renderer.Anchor) {
	if anchor.Space == renderer.WorldSpace {
		anchor.Position = anchor.Position.Add(at.Position(e))
	}
}
