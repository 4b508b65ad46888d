//go:build cgo

package g3nnode

import (
	"errors"

	"github.com/g3n/engine/core"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Tie is the component that shows a g3n node where its entity is drawn. Edits take effect
// in the next frame.
//
// The plugin gives the node a parent of its own, which has the entity's place in the world,
// and is visible while the entity is active and not hidden by render.Hidden. The node's own
// transform is an offset from that. The parent goes when no entity has the node any more.
type Tie struct {
	// Node may be nil, as it is after a load, and on an entity that a rewind has revived.
	// It can be tied to one active entity at a time.
	Node core.INode `orrery:"transient"`
	// Owned has the plugin dispose of the node and its descendants when it leaves, and when
	// the world closes. Otherwise that is for the game to do, which may also use it again.
	Owned bool
}

// TieSystem names the system that places the nodes, in OnRender with priority 1000.
const TieSystem = "g3nnode.Ties"

// Plugin returns the plugin "g3nnode", which adds [TieSystem] and registers [Tie] as
// "g3nnode.Tie". It requires [transform.Plugin].
func Plugin() world.Plugin {
	return world.Plugin{Name: "g3nnode", Requires: []world.Plugin{transform.Plugin()}, Mount: func(w *world.World) error {
		return errors.Join(
			entity.Register(w.Store(), "g3nnode.Tie", Tie{}),
			w.AddSystem(&ties{}, world.Named(TieSystem), world.Priority(1000), world.Unpausable()),
		)
	}}
}
