package transform

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/pose"
)

// WorldMatrix returns the matrix that takes points from e's space to the world's,
// as the transforms of e and its ancestors now stand. Inactive ancestors count,
// and an entity with no Transform is where its parent is.
//
// It needs no plugin and is never out of date. Its cost grows with e's depth.
func WorldMatrix(e entity.Entity) mgl64.Mat4 { return inWorld(e, standing) }

// WorldPosition returns where e's origin is in the world, as [WorldMatrix] has it.
func WorldPosition(e entity.Entity) mgl64.Vec3 { return WorldMatrix(e).Col(3).Vec3() }

func inWorld(e entity.Entity, local pose.Local) mgl64.Mat4 {
	return pose.Climb(local(e), e.Parent(), entity.Entity{}, local)
}

// standing is the [pose.Local] of the transforms as they now stand.
func standing(e entity.Entity) mgl64.Mat4 {
	if t := entity.Get[Transform](e); t != nil {
		return t.Matrix()
	}
	return mgl64.Ident4()
}
