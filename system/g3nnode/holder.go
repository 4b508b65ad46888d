//go:build cgo

package g3nnode

import (
	"reflect"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
)

// shelf is the one node that the plugin adds to g3n's scene. Its children are listed anew in
// each frame, since removing one from a core.Node takes time for all the others.
type shelf struct {
	core.Node
	shown []core.INode
}

func (s *shelf) Children() []core.INode { return s.shown }

func (s *shelf) UpdateMatrixWorld() {
	for _, child := range s.shown {
		child.UpdateMatrixWorld()
	}
}

func (s *shelf) empty() {
	clear(s.shown)
	s.shown = s.shown[:0]
}

// holder gives a tied node its entity's place.
type holder struct {
	parent *core.Node
	node   core.INode
	entity entity.Entity
	owned  bool
	placed bool // in this frame
}

// tied returns e's component, or nil if that holds no node.
func tied(e entity.Entity) *Tie {
	tie := entity.Get[Tie](e)
	if tie == nil || tie.Node == nil || !e.Alive() {
		return nil
	}
	if v := reflect.ValueOf(tie.Node); v.Kind() == reflect.Pointer && v.IsNil() { // as from a loader that failed
		return nil
	}
	return tie
}

// tie returns the component that has the node, or nil if the entity has let it go.
func (h *holder) tie() *Tie {
	if tie := tied(h.entity); tie != nil && tie.Node.GetNode() == h.node.GetNode() {
		return tie
	}
	return nil
}

func (h *holder) holds() bool { return h.node.Parent() == core.INode(h.parent) }

// place keeps the matrix as it is, where g3n would make it again from parts that have no shear.
func (h *holder) place(pose *mgl64.Mat4) {
	var m math32.Matrix4
	for i, x := range pose {
		m[i] = float32(x)
	}
	if m != h.parent.Matrix() {
		h.parent.SetMatrix(&m)
		h.parent.Rotation() // clears the mark that SetMatrix leaves
		h.parent.UpdateMatrixWorld()
	}
}

func (h *holder) setVisible(visible bool) {
	h.parent.SetVisible(visible)
	h.parent.SetChanged(false)
}

func (h *holder) dispose() {
	h.node.GetNode().DisposeChildren(true)
	h.node.Dispose()
}
