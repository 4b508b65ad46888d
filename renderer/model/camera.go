package model

import (
	"errors"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// camera is one of the file's cameras, at a node.
type camera struct {
	node int
	lens renderer.Camera // with no place
}

// Cameras returns the names of the nodes that have a camera, for [Instance.Camera].
func (m *Model) Cameras() []string {
	names := make([]string, len(m.cameras))
	for i, c := range m.cameras {
		names[i] = m.nodes[c.node].name
	}
	return names
}

// Camera returns the view through one of the file's cameras, as it is now posed. Its width
// follows the screen, whatever the file says. If there is none of the name, the error lists
// those that there are.
func (in *Instance) Camera(name string) (renderer.Camera, error) {
	for _, c := range in.model.cameras {
		if in.model.nodes[c.node].name != name {
			continue
		}
		view, at, scale := c.lens, in.placed(c.node), size(&in.state.Transform)
		view.Position, view.Up = at.Col(3).Vec3(), affine.Widen(direction(at.Col(1).Vec3()))
		view.Target = view.Position.Sub(affine.Widen(direction(at.Col(2).Vec3())))
		view.Height, view.Near, view.Far = scale*view.Height, scale*view.Near, scale*view.Far
		return view, nil
	}
	return renderer.Camera{}, in.badCamera.of(name, 0, func() error {
		return fmt.Errorf("model: there is no camera %q; the model has %s", name, quoted(in.model.Cameras()))
	})
}

func (l *loader) readCameras() error {
	for _, i := range l.shown {
		index := l.doc.Nodes[i].Camera
		if index == nil {
			continue
		}
		var lens renderer.Camera
		source, err := item(l.doc.Cameras, *index, "camera")
		if err == nil {
			lens, err = lensOf(source)
		}
		if l.spare(always, "a camera is not used", within("node", i, err)) {
			l.model.cameras = append(l.model.cameras, camera{i, lens})
		}
	}
	return nil
}

func lensOf(c *gltf.Camera) (lens renderer.Camera, _ error) {
	const endless = 1e6 // times Near: about as deep as a depth buffer can tell apart
	switch p, o := c.Perspective, c.Orthographic; {
	case p != nil && p.Yfov > 0 && p.Yfov < math.Pi && p.Znear > 0:
		if lens = (renderer.Camera{FieldOfView: p.Yfov, Near: p.Znear, Far: endless * p.Znear}); p.Zfar != nil {
			lens.Far = *p.Zfar
		}
	case o != nil && o.Ymag != 0:
		const nearest = 1e-6 // since a Near of 0 is the default one
		lens = renderer.Camera{Projection: renderer.Orthographic, Height: 2 * math.Abs(o.Ymag), Near: max(o.Znear, nearest), Far: o.Zfar}
	}
	if lens.Far <= lens.Near {
		return lens, errors.New("its projection is missing, or shows nothing")
	}
	return lens, nil
}
