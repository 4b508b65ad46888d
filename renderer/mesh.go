package renderer

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/enum"
)

// MeshHandle names a mesh. 0 is none.
type MeshHandle uint64

// MeshSpec describes a mesh, centred on its own origin. The zero MeshSpec is a
// visible, opaque unit box. Each [Shape] says which sizes it reads.
type MeshSpec struct {
	Shape Shape
	// Hidden meshes are neither drawn nor picked.
	Hidden bool
	// Unpickable lets Pick pass through, as a glow or a sky should.
	Unpickable bool
	// NoShadow keeps the mesh from casting shadows, and Unshadowed from receiving them.
	NoShadow, Unshadowed bool `json:",omitempty"`
	// Segments is the number of sides around a round shape, 3 to 512. Default 32.
	Segments int

	// Width, Height and Depth are the sizes along X, Y and Z. Default 1.
	Width, Height, Depth float64
	// Diameter is the size across a round shape. Default 1.
	Diameter float64
	// DiameterTop and DiameterBottom are the ends of a Cylinder or Cone.
	DiameterTop, DiameterBottom float64
	// Thickness is the diameter of a Torus's tube. Default 0.3.
	Thickness float64

	// Geometry, if not nil, is drawn in place of Shape, at its own size.
	Geometry *Geometry

	Material Material
}

// Material is how a surface looks. The zero Material is an opaque light grey.
type Material struct {
	// Color multiplies the texture and the vertex colours. The default is light
	// grey, or white if there is a texture or there are vertex colours.
	Color Color
	// Emissive is light that the surface gives off by itself. It lights nothing
	// else. Default none.
	Emissive Color
	// Specular is the colour of highlights. The default is faint; Black is matt.
	Specular Color
	// Unlit shows Color as it is, whatever the lights.
	Unlit bool
	// Additive adds the surface to what is behind it, as sparks and glows do.
	Additive bool
	// DoubleSided draws the backs of triangles too. Flat shapes always do.
	DoubleSided bool
	// AlphaCutoff, if not 0, makes the texture a cut-out: a hole where its alpha,
	// from 0 to 1, is less than this, and solid elsewhere.
	// Transparency and the opacity of vertices apply to what is left.
	AlphaCutoff float64 `json:",omitempty"`
	// Shininess is the specular exponent: higher gives smaller highlights. Default 48.
	Shininess float64
	// Transparency is 1 minus the opacity: 0 is solid and 1 invisible. Values
	// beyond are clamped.
	Transparency float64
	// Texture is the path of a PNG, JPEG or WebP file in the adapter's file system.
	// Its alpha is honoured: a texture that has only 0 and 255 is a cut-out, and
	// any other is blended.
	Texture string
	// Picture, if not nil, is the texture in place of the file that Texture names.
	Picture *Picture `json:",omitempty"`
	// TextureRepeat is how many times the texture fits across and down. Default 1.
	TextureRepeat mgl64.Vec2

	// PBR, if not nil, makes this a metal-roughness material.
	PBR *PBR `json:",omitempty"`
	// Shader, if not nil, is GLSL that changes the surface or moves the vertices.
	Shader *Shader `json:",omitempty"`
}

// Geometry is a mesh's own triangles, counter-clockwise seen from the front.
//
// An adapter copies a Geometry when a first mesh uses it, and meshes that hold
// the same pointer share that copy. Later edits show after UpdateGeometry.
type Geometry struct {
	Positions [][3]float32
	// Normals has one entry for each position. If it is empty they are worked
	// out, smooth across triangles that share an index.
	Normals [][3]float32
	// UVs is empty or has one entry for each position. 0, 0 is a texture's top left.
	UVs [][2]float32
	// Colors is empty or has one entry for each position: red, green, blue and
	// opacity. They are in linear light, as in glTF.
	Colors [][4]float32
	// Indices has three entries for each triangle. If it is empty, every three
	// positions are a triangle.
	Indices []uint32

	// SecondUVs is empty or has one entry for each position, for a [TextureMap] that asks for them.
	SecondUVs [][2]float32 `json:",omitempty"`
	// Tangents is empty or has one entry for each position, as in glTF: the way that U
	// grows, and 1 or -1 for the handedness. Without them a normal map follows the UVs.
	Tangents [][4]float32 `json:",omitempty"`
	// Topology says what the positions are joined into.
	Topology Topology `json:",omitempty"`
}

// Topology is what a [Geometry] is made of. Lines and points are one pixel wide, are
// lit only if they have normals, cast no shadow and cannot be picked.
type Topology uint8

// The topologies, which take three, two and one of the indices at a time.
const (
	Triangles Topology = iota
	Lines
	Points
)

var topologies = enum.Names[Topology]{"triangles", "lines", "points"}

// String returns the name that files use.
func (t Topology) String() string { return topologies.Name(t) }

// MarshalText writes the name.
func (t Topology) MarshalText() ([]byte, error) { return topologies.Marshal(t) }

// UnmarshalText reads a name, in upper or lower case.
func (t *Topology) UnmarshalText(text []byte) error { return topologies.Unmarshal(t, text) }

// Shape is a built-in form of mesh.
type Shape uint8

// The shapes, with the fields of [MeshSpec] that each reads.
const (
	// Box reads Width, Height and Depth.
	Box Shape = iota
	// Sphere reads Diameter.
	Sphere
	// Cylinder stands along Y. It reads Height, and Diameter for each of
	// DiameterTop and DiameterBottom that is 0.
	Cylinder
	// Cone is a Cylinder in which an end of 0 is a point. If both are 0 it points
	// up from a base of Diameter.
	Cone
	// Capsule stands along Y. It reads Diameter and Height, which includes the
	// caps, defaults to twice Diameter and is never less than Diameter.
	Capsule
	// Plane is upright and faces +Z. It reads Width and Height.
	Plane
	// Ground lies flat and faces +Y. It reads Width and Depth.
	Ground
	// Disc is upright and faces +Z. It reads Diameter.
	Disc
	// Torus lies flat around Y. It reads Thickness, and Diameter as measured
	// through the middle of the tube.
	Torus
)

var shapes = enum.Names[Shape]{
	"box", "sphere", "cylinder", "cone", "capsule", "plane", "ground", "disc", "torus",
}

// String returns the name that files use.
func (s Shape) String() string { return shapes.Name(s) }

// MarshalText writes the name.
func (s Shape) MarshalText() ([]byte, error) { return shapes.Marshal(s) }

// UnmarshalText reads a name, in upper or lower case.
func (s *Shape) UnmarshalText(text []byte) error { return shapes.Unmarshal(s, text) }
