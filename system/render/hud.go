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
type Text renderer.TextSpec

// Rect is the component that fills a rectangle on the HUD. It has the fields of
// [renderer.RectSpec], and is anchored as a [Text] is.
type Rect renderer.RectSpec

func newTexts(r renderer.Overlay, at *pose.Cache) world.System {
	return &mirror[Text, renderer.TextSpec, renderer.TextHandle]{
		kind: "text", poses: at, create: r.CreateText, set: r.SetText, dispose: r.DisposeText,
		spec: func(e entity.Entity, text *Text) renderer.TextSpec {
			spec := renderer.TextSpec(*text)
			pin(at, e, &spec.Anchor)
			return spec
		},
	}
}

func newRects(r renderer.Overlay, at *pose.Cache) world.System {
	return &mirror[Rect, renderer.RectSpec, renderer.RectHandle]{
		kind: "rect", poses: at, create: r.CreateRect, set: r.SetRect, dispose: r.DisposeRect,
		spec: func(e entity.Entity, rect *Rect) renderer.RectSpec {
			spec := renderer.RectSpec(*rect)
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
