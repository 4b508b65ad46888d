//go:build cgo

package g3nnode

import (
	"slices"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// host is the ability of a renderer that draws g3n's nodes.
type host interface {
	Scene() *core.Node
	Do(job func()) error
}

// hiddenMark is on an entity that has [render.Hidden], and on its descendants.
const hiddenMark pose.Marks = 1

// ties keeps its state by node and not by entity, and lets go only at the end of a frame. So
// a node can pass from one entity to another, and one whose entity ends while it is inactive,
// which runs no hook, is found too.
type ties struct {
	system.Base
	host    host // nil if the renderer is none
	poses   *pose.Cache
	shelf   shelf
	holders []*holder
	byNode  map[*core.Node]*holder
	refused *entity.Private[*core.Node] // the node that an entity was last told it cannot have
}

func (*ties) Query() entity.Query { return entity.Query{Required: entity.Types(Tie{})} }

func (s *ties) OnInitialize() error {
	drawn, err := world.Service[*transform.Interpolator](s.World())
	if err != nil {
		return err
	}
	s.poses = pose.NewCache(s.World().Store(), func(m *mgl64.Mat4, e entity.Entity) {
		t := drawn.Local(e)
		affine.Set(m, &t.Position, &t.Rotation, &t.Scale)
	})
	hidden := entity.ColumnOf[render.Hidden](s.World().Store())
	s.poses.HandDown(func(e entity.Entity) pose.Marks {
		if hidden.Get(e) != nil {
			return hiddenMark
		}
		return 0
	})
	s.byNode, s.refused = map[*core.Node]*holder{}, entity.NewPrivate[*core.Node](s.World().Store()).Transient()
	s.shelf.Init(&s.shelf)
	if s.host, _ = renderer.As[host](s.Renderer()); s.host != nil {
		s.host.Scene().Add(&s.shelf)
	}
	return nil
}

// OnEntityAdded makes sure that a node is disposed of even if its entity never sees a frame.
func (s *ties) OnEntityAdded(e entity.Entity) { s.claim(e) }

func (s *ties) OnRender(float64) {
	if s.World().Simulating() {
		return
	}
	s.poses.Begin()
	s.shelf.empty()
	var latecomers []entity.Entity
	for e := range s.Entities().All() {
		h := s.claim(e)
		switch {
		case h == nil:
		case h.entity != e:
			latecomers = append(latecomers, e)
		case s.poses.Marks(e)&hiddenMark == 0:
			h.placed = true
			h.place(s.poses.Matrix(e))
			s.shelf.shown = append(s.shelf.shown, h.parent)
		}
	}
	s.sweep()
	for _, e := range latecomers { // after the pass, since a report's listeners may change the world
		s.refuse(e)
	}
}

func (s *ties) OnShutdown() {
	s.shelf.empty()
	if s.host != nil {
		s.host.Scene().Remove(&s.shelf)
	}
	s.release(s.holders)
	s.holders = nil
}

// claim returns the holder of e's node, if it has one. That stays with another active
// entity which had the node first.
func (s *ties) claim(e entity.Entity) *holder {
	tie := tied(e)
	if tie == nil {
		return nil
	}
	h := s.byNode[tie.Node.GetNode()]
	switch {
	case h == nil:
		h = &holder{parent: core.NewNode(), node: tie.Node}
		s.byNode[tie.Node.GetNode()], s.holders = h, append(s.holders, h)
	case h.entity != e && h.tie() != nil && h.entity.Active():
		return h
	}
	h.entity, h.owned = e, tie.Owned
	if !h.holds() {
		h.parent.Add(h.node)
	}
	return h
}

// sweep hides the nodes of inactive and hidden entities, and releases those that no entity has.
func (s *ties) sweep() {
	var left []*holder
	s.holders = slices.DeleteFunc(s.holders, func(h *holder) bool {
		if !h.placed {
			tie := h.tie()
			if tie == nil {
				left = append(left, h)
				return true
			}
			h.owned = tie.Owned
		}
		h.setVisible(h.placed)
		h.placed = false
		return false
	})
	if left != nil {
		s.release(left)
	}
}

func (s *ties) release(holders []*holder) {
	for _, h := range holders {
		delete(s.byNode, h.node.GetNode())
		h.parent.Remove(h.node)
	}
	dispose := func() {
		for _, h := range holders {
			if h.owned {
				h.dispose()
			}
		}
	}
	if s.host == nil {
		dispose()
		return
	}
	// It fails once the window is gone, and with it all that the nodes held. Any other cause shows in Draw.
	_ = s.host.Do(dispose)
}

func (s *ties) refuse(e entity.Entity) {
	tie := tied(e)
	if tie == nil {
		return
	}
	node := tie.Node.GetNode()
	if last, h := s.refused.Ensure(e), s.byNode[node]; h != nil && *last != node {
		*last = node
		s.Report(world.LevelError, "g3nnode.shared",
			"the node of entity %v is tied to entity %v already; make a node for each, also from a prefab", e, h.entity)
	}
}
