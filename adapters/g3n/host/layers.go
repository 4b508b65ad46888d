//go:build cgo

package host

import (
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/gui"
	"github.com/g3n/engine/light"
)

// layer is the root of one pass of g3n's renderer. It lists nodes without taking them from
// their parents.
type layer struct {
	core.Node
	members []core.INode
}

func (l *layer) Children() []core.INode { return l.members }

func (l *layer) UpdateMatrixWorld() {
	for _, member := range l.members {
		member.UpdateMatrixWorld()
	}
}

func (l *layer) add(member core.INode) { l.members = append(l.members, member) }

func (l *layer) empty() {
	clear(l.members)
	l.members = l.members[:0]
}

func (l *layer) setVisible(visible bool) {
	for _, member := range l.members {
		member.GetNode().SetVisible(visible)
	}
}

// layers is a scene taken apart, since the world's passes lie between its parts.
type layers struct {
	sky    layer
	nodes  layer // the whole scene, to be drawn while the other two are hidden
	panels layer
	lit    bool // the scene has a light of its own
}

func (l *layers) init() {
	for _, part := range []*layer{&l.sky, &l.nodes, &l.panels} {
		part.Init(part)
	}
}

func (l *layers) split(scene core.INode) {
	l.sky.empty()
	l.nodes.empty()
	l.panels.empty()
	l.lit = false
	l.nodes.add(scene)
	l.sort(scene)
}

func (l *layers) sort(node core.INode) {
	if !node.Visible() {
		return
	}
	if _, is := node.(gui.IPanel); is {
		l.panels.add(node)
		return
	}
	switch node.GetINode().(type) { // which sees through a type that embeds one
	case *graphic.Skybox:
		l.sky.add(node)
		return
	case light.ILight:
		l.lit = true
	}
	for _, child := range node.Children() {
		l.sort(child)
	}
}

// showOthers shows or hides what the layer of nodes has in common with the other two.
func (l *layers) showOthers(visible bool) {
	l.sky.setVisible(visible)
	l.panels.setVisible(visible)
}
