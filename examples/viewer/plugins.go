package main

import (
	_ "github.com/orrery-ecs/orrery/renderer/fontfile" // for a scene with fonts of its own
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

// plugins returns every stock plugin whose components need no code beside the scene file.
func plugins(sound ...audio.Option) []world.Plugin {
	return []world.Plugin{
		render.Plugin(), input.Plugin(), particles.Plugin(), tween.Plugin(),
		physics2d.Plugin(), physics3d.Plugin(), audio.Plugin(sound...), ui.Plugin(),
	}
}
