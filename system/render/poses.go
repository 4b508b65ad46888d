package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/sidetable"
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

func (p *poses) matrix(e entity.Entity) mgl64.Mat4 {
	m := p.drawn.Local(e).Matrix()
	if parent := e.Parent(); parent != (entity.Entity{}) {
		prepend(p.ofParent(parent), &m)
	}
	return m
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
		pose.pass, pose.matrix = p.pass, p.drawn.Local(e).Matrix()
		if above != nil {
			prepend(above, &pose.matrix)
		}
		above = &pose.matrix
	}
	return above
}

// prepend sets m to a × m. Both are affine.
func prepend(a, m *mgl64.Mat4) {
	for c := 0; c <= 12; c += 4 {
		x, y, z := m[c], m[c+1], m[c+2]
		m[c] = a[0]*x + a[4]*y + a[8]*z
		m[c+1] = a[1]*x + a[5]*y + a[9]*z
		m[c+2] = a[2]*x + a[6]*y + a[10]*z
	}
	m[12], m[13], m[14] = m[12]+a[12], m[13]+a[13], m[14]+a[14]
}

func point(m mgl64.Mat4, v mgl64.Vec3) mgl64.Vec3 { return m.Mul4x1(v.Vec4(1)).Vec3() }

func direction(m mgl64.Mat4, v mgl64.Vec3) mgl64.Vec3 { return m.Mul4x1(v.Vec4(0)).Vec3() }

var (
	forward = mgl64.Vec3{0, 0, -1}
	up      = mgl64.Vec3{0, 1, 0}
)
