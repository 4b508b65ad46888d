package device

import "github.com/go-gl/mathgl/mgl32"

// What every WebGL 2 driver grants to one program.
const (
	MaxInputs   = 16 // vertex attributes
	MaxBlocks   = 12
	MaxSamplers = 16
)

// Program names a compiled shader. 0 is none.
type Program uint64

// ProgramSpec describes a program. The device keeps its slices.
type ProgramSpec struct {
	// Source is GLSL that is valid both as 3.30 and as ES 3.00, with no #version
	// and no precisions. It is compiled twice: see [ProgramSpec.Shaders].
	Source string
	// Inputs describes each vertex buffer. Their attributes take the locations
	// from 0 on, in order.
	Inputs []Layout
	// Blocks names the uniform blocks, and Samplers the sampler uniforms.
	Blocks, Samplers []string
}

// Shaders returns the two shaders of a program, under a device's own header of
// version and precisions. The first has VERTEX defined, and in both VARYING
// declares what the first hands to the second.
//
// A header may define SAMPLE_MASK, if it gives the second gl_NumSamples and
// gl_SampleMask. In WebGL 2 those are the extension OES_sample_variables, so a
// shader must also work without.
func (s *ProgramSpec) Shaders(header string) (vertex, fragment string) {
	return header + "#define VERTEX\n#define VARYING out\n" + s.Source, header + "#define VARYING in\n" + s.Source
}

// Layout describes the items of a vertex buffer: float32s with no gaps.
type Layout struct {
	// Floats is the size of each attribute, from 1 to 4.
	Floats []int
	// PerInstance gives an item to each instance, rather than to each vertex.
	PerInstance bool
}

// Stride returns the bytes in an item.
func (l Layout) Stride() (size int) {
	for _, n := range l.Floats {
		size += 4 * n
	}
	return size
}

// Draw is all of one draw call, so none depends on the one before.
type Draw struct {
	Program Program
	State

	// Inputs, Blocks and Textures have an entry for each of the Inputs, Blocks and
	// Samplers of the program's spec.
	Inputs   []Buffer
	Blocks   []Buffer
	Textures []Sampler
	Params   Params

	Topology Topology
	// Indices is 0 to draw the vertices in order.
	Indices Buffer
	// Count is the number of indices, or without them of vertices.
	Count int
	// FirstIndex is where in Indices the draw starts.
	FirstIndex int
	// Instances is at least 1. They are read from item FirstInstance on.
	FirstInstance, Instances int
}

// Params is the few values that change from draw to draw, which would be slow
// to send in a block. A shader may declare them as "uniform vec4 params[2]".
type Params [2]mgl32.Vec4

// ParamsName is the uniform that receives [Params].
const ParamsName = "params"

// Topology is what vertices are joined into.
type Topology uint8

// The topologies. Lines are one pixel wide.
const (
	Triangles Topology = iota
	TriangleStrip
	Lines
	Points // The vertex shader must set gl_PointSize to 1.
)

// State is how a draw meets what its target holds. The zero State overwrites
// it, with both sides of each triangle.
type State struct {
	// DepthTest leaves out what is farther than the depth already there.
	DepthTest bool
	// DepthWrite, with DepthTest, records the depth of what is drawn.
	DepthWrite bool
	// DepthBias pushes triangles back by their slope in depth across this many
	// pixels, plus as many of the smallest steps in depth.
	DepthBias float32
	// Blend lays premultiplied colour over what is there.
	Blend bool
	// Multiply, with Blend, multiplies what is there by the colour instead.
	Multiply bool
	// CullBack leaves out the triangles that are seen from behind.
	CullBack bool
	// Clockwise says which way a triangle turns when seen from the front.
	Clockwise bool
}
