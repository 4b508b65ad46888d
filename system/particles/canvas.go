package particles

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// canvas is what emitters and sprites draw on, in OnRender.
type canvas struct {
	world *world.World
	quads renderer.Quads // nil if the adapter has none
	// poses has the entities as they are drawn, between two fixed steps.
	poses   *pose.Cache
	advised bool
}

const hiddenMark pose.Marks = 1

func newCanvas(w *world.World) (*canvas, error) {
	drawn, err := world.Service[*transform.Interpolator](w)
	if err != nil {
		return nil, err
	}
	c := &canvas{world: w, poses: pose.NewCache(w.Store(), func(m *mgl64.Mat4, e entity.Entity) {
		t := drawn.Local(e)
		affine.Set(m, &t.Position, &t.Rotation, &t.Scale)
	})}
	c.quads, _ = renderer.As[renderer.Quads](w.Renderer())
	hidden := entity.ColumnOf[render.Hidden](w.Store())
	c.poses.HandDown(func(e entity.Entity) pose.Marks {
		if hidden.Get(e) != nil {
			return hiddenMark
		}
		return 0
	})
	return c, nil
}

// begin starts a pass over a set, and reports whether there is anything to draw, and to draw on.
func (c *canvas) begin(set *entity.Set) bool {
	if set.Len() == 0 || c.world.Simulating() {
		return false
	}
	if c.quads == nil && !c.advised {
		c.advised = true
		c.world.Advise("particles.noQuads", "particles and sprites are not drawn: %T does not implement renderer.Quads", c.world.Renderer())
	}
	c.poses.Begin()
	return c.quads != nil
}

// hidden reports whether e or an ancestor has [render.Hidden].
func (c *canvas) hidden(e entity.Entity) bool { return c.poses.Marks(e)&hiddenMark != 0 }
