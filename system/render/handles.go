package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
)

// This file leads from an entity to its meshes in the renderer, for the inspector to mark them.

// AppendMeshes appends the handle of e's Mesh, if the renderer has that.
func (s *meshes) AppendMeshes(handles []renderer.MeshHandle, e entity.Entity) []renderer.MeshHandle {
	if sent := s.sent.Get(e); sent != nil && sent.handle != 0 {
		return append(handles, sent.handle)
	}
	return handles
}

// AppendMeshes appends the handles of the meshes of e's Model.
func (s *models) AppendMeshes(handles []renderer.MeshHandle, e entity.Entity) []renderer.MeshHandle {
	if shown := s.shown.Get(e); shown != nil && (*shown).instance != nil {
		for h := range (*shown).instance.Meshes() {
			handles = append(handles, h)
		}
	}
	return handles
}
