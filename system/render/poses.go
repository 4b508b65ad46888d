package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/sidetable"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/system/transform"
)

// poses works out where entities are drawn. It remembers parents, so that a pass
// over a hierarchy takes linear time however deep that is.
type poses struct {
	drawn   *transform.Interpolator
	pass    uint64
	parents sidetable.Table[parentPose]
	path    []entity.Entity
}

type parentPose struct {
	pass   uint64
	matrix mgl64.Mat4
}

// begin starts a pass, in which no transform and no parent may change.
func (p *poses) begin() { p.pass++ }

func (p *poses) matrix(e entity.Entity) (m mgl64.Mat4) {
	p.write(&m, e)
	return m
}

func (p *poses) write(m *mgl64.Mat4, e entity.Entity) {
	p.writeLocal(m, e)
	if parent := e.Parent(); parent != (entity.Entity{}) {
		affine.Prepend(m, p.ofParent(parent))
	}
}

func (p *poses) writeLocal(m *mgl64.Mat4, e entity.Entity) {
	t := p.drawn.Local(e)
	affine.Set(m, &t.Position, &t.Rotation, &t.Scale)
}

func (p *poses) position(e entity.Entity) mgl64.Vec3 { return p.matrix(e).Col(3).Vec3() }

func (p *poses) ofParent(e entity.Entity) *mgl64.Mat4 {
	var above *mgl64.Mat4
	p.path = p.path[:0]
	for ; e != (entity.Entity{}); e = e.Parent() {
		if known := p.parents.At(e); known.pass == p.pass {
			above = &known.matrix
			break
		}
		p.path = append(p.path, e)
	}
	for _, e := range slices.Backward(p.path) {
		pose := p.parents.At(e)
		pose.pass = p.pass
		p.writeLocal(&pose.matrix, e)
		if above != nil {
			affine.Prepend(&pose.matrix, above)
		}
		above = &pose.matrix
	}
	return above
}

func point(m mgl64.Mat4, v mgl64.Vec3) mgl64.Vec3 { return m.Mul4x1(v.Vec4(1)).Vec3() }

func direction(m mgl64.Mat4, v mgl64.Vec3) mgl64.Vec3 { return m.Mul4x1(v.Vec4(0)).Vec3() }

var (
	forward = mgl64.Vec3{0, 0, -1}
	up      = mgl64.Vec3{0, 1, 0}
)
