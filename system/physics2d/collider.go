package physics2d

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/internal/format/enum"
)

// Collider is the component that gives an entity a shape. It belongs to the [Body] of
// its entity or of an ancestor. With no such Body it is static, as a wall is.
//
// It moves, turns and scales with the entity. Sizes have no default.
type Collider struct {
	// Width is the size along X, and Height along the plane's second axis: Y or Z.
	Width, Height float64
	// Diameter is the size across a round shape.
	Diameter float64
	// Points are the 3 to 255 corners of a convex [Polygon], in order, either way round.
	Points []mgl64.Vec2
	// Offset moves the shape, in the entity's own space.
	Offset mgl64.Vec2

	// Friction is 0.5 by default. A contact has the geometric mean of its two sides.
	Friction float64
	// Bounce is the share of the speed that an impact gives back, usually from 0 to 1.
	// A contact has the greater of its two sides.
	Bounce float64

	// Layer has a bit for each layer that the collider is on. Default 1.
	Layer uint32
	// Mask has a bit for each layer that it touches. Two colliders touch if each
	// is on a layer in the other's Mask. Default all.
	Mask uint32

	Shape Shape
	// Frictionless stands for a Friction of 0.
	Frictionless bool
	// Sensor lets things pass through, and announces them with [OverlapBegan].
	Sensor bool
}

// Shape is the form of a [Collider]. Files hold its name.
type Shape uint8

const (
	// Box reads Width and Height.
	Box Shape = iota
	// Circle reads Diameter.
	Circle
	// Capsule stands along the plane's second axis. It reads Diameter, and Height,
	// which includes the caps.
	Capsule
	// Polygon reads Points.
	Polygon
)

var shapes = enum.Names[Shape]{"box", "circle", "capsule", "polygon"}

// String returns the name that files use.
func (s Shape) String() string { return shapes.Name(s) }

// MarshalText writes the name.
func (s Shape) MarshalText() ([]byte, error) { return shapes.Marshal(s) }

// UnmarshalText reads a name, in upper or lower case.
func (s *Shape) UnmarshalText(text []byte) error { return shapes.Unmarshal(s, text) }

const maxPoints = 255 // the engine numbers corners with a byte

func maskOrAll(mask uint32) uint { return uint(cmp.Or(mask, math.MaxUint32)) }

// outline is a checked shape in its body's space: a circle round one point, a capsule
// round two, or a counter-clockwise polygon.
type outline struct {
	points []cp.Vector
	radius float64
}

// outline checks c, and takes it through m.
func (c *Collider) outline(m affine) (outline, error) {
	_, err := c.Shape.MarshalText()
	if err = cmp.Or(err, within("Friction", c.Friction, 0), within("Bounce", c.Bounce, 0), checkVector("Offset", c.Offset)); err != nil {
		return outline{}, err
	}
	var o outline
	x, y := c.Width/2, c.Height/2
	switch c.Shape {
	case Box:
		err = cmp.Or(within("Width", c.Width, tiny), within("Height", c.Height, tiny))
		if err != nil && (c.Diameter != 0 || c.Points != nil) {
			err = fmt.Errorf("%w; set Shape if it is not meant to be a box", err)
		}
		o.points = []cp.Vector{{X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}, {X: -x, Y: -y}}
	case Circle:
		err = within("Diameter", c.Diameter, tiny)
		o = outline{[]cp.Vector{{}}, c.Diameter / 2}
	case Capsule:
		err = cmp.Or(within("Diameter", c.Diameter, tiny), within("Height", c.Height, c.Diameter))
		o = outline{[]cp.Vector{{}}, c.Diameter / 2}
		if y -= o.radius; y > tiny {
			o.points = []cp.Vector{{Y: -y}, {Y: y}}
		}
	case Polygon:
		o.points, err = convex(c.Points)
	}
	if err != nil {
		return o, fmt.Errorf("%v: %w", c.Shape, err)
	}
	m.at = m.point(toCP(c.Offset))
	return o, o.place(m)
}

func (o *outline) place(m affine) error {
	for i, p := range o.points {
		o.points[i] = m.point(p)
		if err := checkVector("a scaled corner", fromCP(o.points[i])); err != nil {
			return err
		}
	}
	if o.radius != 0 {
		if !m.even() {
			return errors.New("a circle or capsule needs the same scale along both axes of the plane")
		}
		o.radius *= m.x.Length()
		return within("the scaled Diameter", 2*o.radius, tiny)
	}
	area := areaOf(o.points)
	if area < 0 {
		slices.Reverse(o.points)
	}
	if math.Abs(area) < tiny*tiny/2 {
		return errors.New("it is scaled down to no area")
	}
	return nil
}

// areaOf is negative for corners that go clockwise.
func areaOf(points []cp.Vector) (area float64) {
	for i := 2; i < len(points); i++ {
		area += points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])) / 2
	}
	return area
}

// convex checks a polygon, and returns its corners without those that repeat the one before.
func convex(corners []mgl64.Vec2) ([]cp.Vector, error) {
	var points []cp.Vector
	for i, p := range corners {
		if err := checkVector("a point", p); err != nil {
			return nil, err
		}
		if p.Sub(corners[(i+1)%len(corners)]).Len() >= tiny {
			points = append(points, toCP(p))
		}
	}
	if len(points) < 3 || len(points) > maxPoints {
		return nil, fmt.Errorf("it has %d different Points; it needs 3 to %d", len(points), maxPoints)
	}
	area := areaOf(points)
	for i, from := range points {
		edge := points[(i+1)%len(points)].Sub(from).Normalize().Mult(math.Copysign(1, area))
		if slices.ContainsFunc(points, func(p cp.Vector) bool { return edge.Cross(p.Sub(from)) < -tiny }) {
			return nil, fmt.Errorf("it is concave or crosses itself at the edge from %v; split it among child entities", fromCP(from))
		}
	}
	if math.Abs(area) < tiny*tiny/2 {
		return nil, errors.New("its Points lie on one line")
	}
	return points, nil
}

// shape makes the engine's shape. Its elasticity stays 0; see [Space.bounce].
func (c *Collider) shape(body *cp.Body, o outline) (shape *cp.Shape) {
	switch len(o.points) {
	case 1:
		shape = cp.NewCircle(body, o.radius, o.points[0])
	case 2:
		shape = cp.NewSegment(body, o.points[0], o.points[1], o.radius)
	default:
		shape = cp.NewPolyShapeRaw(body, len(o.points), o.points, 0)
	}
	if !c.Frictionless {
		shape.SetFriction(math.Sqrt(cmp.Or(c.Friction, 0.5))) // the engine multiplies the two sides
	}
	shape.SetSensor(c.Sensor)
	shape.SetFilter(cp.ShapeFilter{Categories: uint(cmp.Or(c.Layer, 1)), Mask: maskOrAll(c.Mask)})
	if c.Sensor || c.Bounce > 0 || body.GetType() == cp.BODY_KINEMATIC {
		shape.SetCollisionType(watched)
	}
	return shape
}
