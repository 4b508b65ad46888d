package physics3d

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/enum"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/broad"
)

// Collider is the component that gives an entity a shape, centred on it. Sizes have no default.
//
// It moves, turns and scales with the entity and its ancestors, exactly as a mesh does: a sphere under an
// uneven scale is an ellipsoid. An inactive entity has no shape.
type Collider struct {
	// Width, Height and Depth are the sizes along X, Y and Z.
	Width, Height, Depth float64
	// Diameter is the size across a round shape.
	Diameter float64
	// Geometry has the [Triangles]. It is read once for all the colliders that hold the
	// pointer, so to change it, point to another.
	Geometry *renderer.Geometry
	// Offset moves the shape, in the entity's own space.
	Offset mgl64.Vec3

	// Layer has a bit for each layer that the collider is on. Default 1.
	Layer uint32
	// Mask has a bit for each layer that it touches. Two colliders touch if each
	// is on a layer in the other's Mask. Default all.
	Mask uint32

	Shape Shape
	// Sensor lets things pass through, and announces them with [OverlapBegan].
	Sensor bool
}

// Shape is the form of a [Collider]. Files hold its name.
type Shape uint8

const (
	// Box reads Width, Height and Depth.
	Box Shape = iota
	// Sphere reads Diameter.
	Sphere
	// Capsule stands along Y. It reads Diameter, and Height, which includes the caps.
	Capsule
	// Triangles reads Geometry. If that is nil, it takes the entity's render.Model in its rest
	// pose, or else its render.Mesh. It is a surface with two sides and no inside.
	Triangles
)

var shapes = enum.Names[Shape]{"box", "sphere", "capsule", "triangles"}

// String returns the name that files use.
func (s Shape) String() string { return shapes.Name(s) }

// MarshalText writes the name.
func (s Shape) MarshalText() ([]byte, error) { return shapes.Marshal(s) }

// UnmarshalText reads a name, in upper or lower case.
func (s *Shape) UnmarshalText(text []byte) error { return shapes.Unmarshal(s, text) }

func (c *Collider) check() (err error) {
	switch c.Shape {
	case Box:
		err = cmp.Or(within("Width", c.Width, tiny), within("Height", c.Height, tiny), within("Depth", c.Depth, tiny))
		if err != nil && (c.Diameter != 0 || c.Geometry != nil) {
			err = fmt.Errorf("%w; set Shape if it is not meant to be a box", err)
		}
	case Sphere:
		err = within("Diameter", c.Diameter, tiny)
	case Capsule:
		err = cmp.Or(within("Diameter", c.Diameter, tiny), within("Height", c.Height, c.Diameter))
	case Triangles:
	default:
		_, err = c.Shape.MarshalText()
		return err
	}
	if err != nil {
		return fmt.Errorf("%v: %w", c.Shape, err)
	}
	return checkVector("Offset", c.Offset)
}

func (c *Collider) layers() uint32 { return cmp.Or(c.Layer, 1) }

// touches reports whether each is on a layer in the other's Mask.
func (c *Collider) touches(other *Collider) bool {
	return c.layers()&maskOrAll(other.Mask) != 0 && other.layers()&maskOrAll(c.Mask) != 0
}

func maskOrAll(mask uint32) uint32 { return cmp.Or(mask, math.MaxUint32) }

// In the index, solid colliders have their layers in the low half of the tags, and sensors in the high half.
func solidTags(layers uint32) broad.Tags  { return broad.Tags(layers) }
func sensorTags(layers uint32) broad.Tags { return broad.Tags(layers) << 32 }

func (c *Collider) tags() broad.Tags {
	if c.Sensor {
		return sensorTags(c.layers())
	}
	return solidTags(c.layers())
}
