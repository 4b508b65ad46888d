package physics2d

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jakecoffman/cp/v2"
)

// apply makes the engine agree with n's copies of the components.
func (s *Space) apply(n *node, moved bool) (code string, err error) {
	if err = n.spec.Value().check(); err != nil {
		return "physics2d.body", err
	}
	if n.hasOwner() && !n.part {
		return "physics2d.body", fmt.Errorf("its ancestor %v has a Body too; detach it, or remove its Body to make it a part", n.parent.Value().owner)
	}
	body := n.body
	if n.part {
		if body = n.parent.Value().body; n.shape != nil && n.shape.Body() != body {
			s.dropShape(n)
		}
		if body == nil {
			return "", nil
		}
	}
	if moved = moved || body == nil || n.part; moved {
		if err = s.locate(n); err != nil {
			return "physics2d.transform", err
		}
	}
	var form outline
	if n.solid && n.shape == nil {
		if form, err = n.collider.Value().outline(n.stretch); err != nil {
			return "physics2d.collider", err
		}
	}
	if !n.part {
		body = s.drive(n, moved)
	}
	if form.points != nil {
		s.addShape(n, body, form)
	}
	return "", nil
}

// locate works out n's placement and stretch, and drops a shape that no longer fits.
func (s *Space) locate(n *node) error {
	t := n.transform.Value()
	m := t.Matrix()
	if n.parent != nil {
		m = n.parent.Value().matrix.Mul4(m)
	}
	flat, err := s.plane.flatten(m)
	if err != nil {
		return err
	}
	var stretch affine
	if n.part {
		stretch = n.parent.Value().stretch.mul(flat)
	} else {
		n.placed = placement{at: flat.at, local: *t}
		n.placed.local.Rotation = cmp.Or(t.Rotation, mgl64.QuatIdent())
		n.placed.angle, stretch = flat.split()
		if n.parent != nil && n.spec.Value().Kind != Static {
			if n.placed.parent, err = s.plane.flatten(n.parent.Value().matrix); err != nil || !n.placed.parent.even() {
				return errors.New("a body that moves cannot have a parent that is tilted or unevenly scaled")
			}
		}
	}
	if stretch != n.stretch {
		n.stretch = stretch
		s.dropShape(n)
	}
	return nil
}

// drive gives n a body if it has none, and sets its motion and, if moved, its place.
func (s *Space) drive(n *node, moved bool) *cp.Body {
	if n.body == nil {
		n.body = newBody(n.spec.Value().Kind)
		n.body.UserData, n.crowded = n, s.exact != nil
		s.unweighed = append(s.unweighed, n)
	}
	body, spec := n.body, n.spec.Value()
	if moved {
		n.place()
	}
	if spec.Kind != Static {
		body.SetVelocityVector(toCP(spec.Velocity))
		body.SetAngularVelocity(spec.AngularVelocity * s.plane.sense())
		body.SetForce(toCP(spec.Force))
		body.SetTorque(spec.Torque * s.plane.sense())
	}
	if moved {
		s.reindex(n)
	}
	return body
}

func (n *node) place() {
	n.body.SetAngle(n.placed.angle)
	n.body.SetPosition(n.placed.at)
}
