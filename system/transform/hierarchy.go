package transform

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
)

// WorldMatrix returns the matrix that takes points from e's space to the world's,
// as the transforms of e and its ancestors now stand. Inactive ancestors count,
// and an entity with no Transform is where its parent is.
//
// It needs no plugin and is never out of date. Its cost grows with e's depth.
func WorldMatrix(e entity.Entity) mgl64.Mat4 {
	return compose(e, func(e entity.Entity) Transform {
		if t := entity.Get[Transform](e); t != nil {
			return *t
		}
		return Transform{}
	})
}

// WorldPosition returns where e's origin is in the world, as [WorldMatrix] has it.
func WorldPosition(e entity.Entity) mgl64.Vec3 { return WorldMatrix(e).Col(3).Vec3() }

func compose(e entity.Entity, local func(entity.Entity) Transform) mgl64.Mat4 {
	m := local(e).Matrix()
	for e = e.Parent(); e != (entity.Entity{}); e = e.Parent() {
		m = local(e).Matrix().Mul4(m)
	}
	return m
}
