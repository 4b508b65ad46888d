package main

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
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
