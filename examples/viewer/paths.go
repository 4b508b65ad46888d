package main

import (
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/ui"
)

// rewrite turns one path into another.
type rewrite func(path string) string

// rewritePaths changes every path that e's stock components hold.
func rewritePaths(e entity.Entity, to rewrite) {
	if mesh := entity.Get[render.Mesh](e); mesh != nil {
		to.paths(&mesh.Material.Texture)
		to.shader(mesh.Material.Shader)
		if pbr := mesh.Material.PBR; pbr != nil {
			to.paths(&pbr.MetalRoughness.Texture, &pbr.Normal.Texture, &pbr.Occlusion.Texture, &pbr.Emissive.Texture)
		}
	}
	if model := entity.Get[render.Model](e); model != nil {
		to.paths(&model.Path)
		to.shader(model.Shader)
	}
	if preload := entity.Get[render.Preload](e); preload != nil {
		for i := range preload.Paths {
			to.paths(&preload.Paths[i])
		}
	}
	if around := entity.Get[render.Environment](e); around != nil {
		to.paths(&around.Sky.Panorama)
	}
	if effect := entity.Get[render.Effect](e); effect != nil {
		to.shader(effect.Shader)
	}
	if emitter := entity.Get[particles.Emitter](e); emitter != nil {
		to.paths(&emitter.Texture)
	}
	if sprite := entity.Get[particles.Sprite](e); sprite != nil {
		to.paths(&sprite.Texture)
	}
	if source := entity.Get[audio.Source](e); source != nil {
		to.paths(&source.Sound)
	}
	rewriteOverlayPaths(e, to)
}

func rewriteOverlayPaths(e entity.Entity, to rewrite) {
	if text := entity.Get[render.Text](e); text != nil {
		to.fonts(&text.FontFiles)
	}
	if rect := entity.Get[render.Rect](e); rect != nil {
		to.paths(&rect.Texture)
	}
	if image := entity.Get[ui.Image](e); image != nil {
		to.paths(&image.Texture)
	}
	if label := entity.Get[ui.Label](e); label != nil {
		to.fonts(&label.FontFiles)
	}
	if theme := entity.Get[ui.Theme](e); theme != nil {
		to.fonts(&theme.FontFiles)
	}
}

func (to rewrite) fonts(list *string) {
	files := strings.Split(*list, ",")
	for i, file := range files {
		files[i] = to(strings.TrimSpace(file))
	}
	*list = strings.Join(files, ",")
}

func (to rewrite) paths(all ...*string) {
	for _, path := range all {
		*path = to(*path)
	}
}

func (to rewrite) shader(s *renderer.Shader) {
	if s == nil {
		return
	}
	to.paths(&s.Path)
	for name, path := range s.Textures {
		s.Textures[name] = to(path)
	}
}
