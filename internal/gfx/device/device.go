// Package device is all that the painter asks of a graphics card. It is limited
// to what WebGL 2 has, and its calls are few and coarse, since in a browser each
// one is costly and memory cannot be mapped.
//
//	program, err := dev.NewProgram(device.ProgramSpec{Source: glsl, Inputs: layouts})
//	corners := dev.NewBuffer(device.Vertices)
//	dev.WriteBuffer(corners, data)
//	dev.DrawTo(device.Screen, size)
//	dev.Draw(&device.Draw{Program: program, Inputs: []device.Buffer{corners}, Count: 3, Instances: 1})
//	err = dev.Err()
//
// A new feature is a new field of a spec, whose zero value draws as before.
package device

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/renderer"
)

// Device draws with one graphics context, on the thread that owns it. It keeps
// no slice or pointer that it is given, but for those of a [ProgramSpec].
//
// Its handles are never 0 and never used again, and freeing 0 does nothing. They
// end with the context: one that was lost comes back as a new Device.
type Device interface {
	// Limits returns what the driver can do. It is cheap.
	Limits() Limits

	// NewBuffer makes an empty buffer.
	NewBuffer(kind BufferKind) Buffer
	// WriteBuffer replaces all of a buffer with data, which is not empty.
	WriteBuffer(b Buffer, data []byte)
	// PatchBuffer replaces the bytes from an offset on, within what WriteBuffer gave.
	PatchBuffer(b Buffer, offset int, data []byte)
	FreeBuffer(b Buffer)

	// NewTexture makes a texture of pixels, which has no gaps between its rows.
	NewTexture(spec TextureSpec, pixels []byte) Texture
	// WriteTexture replaces whole rows of a texture that has no mipmaps.
	WriteTexture(t Texture, firstRow int, pixels []byte)
	FreeTexture(t Texture)

	// NewProgram compiles a shader. Its error holds the compiler's words.
	NewProgram(spec ProgramSpec) (Program, error)
	FreeProgram(p Program)

	// NewTarget makes a picture to draw into, whose pixels are undefined.
	NewTarget(spec TargetSpec) (Target, error)
	FreeTarget(t Target)
	// TexturesOf returns the pictures of a Readable target, which end with it. It may lack either.
	TexturesOf(t Target) (colors, depths Texture)

	// DrawTo directs Clear and Draw to a target of this size in pixels. That
	// holds until another call that takes or makes a target, or Forget.
	DrawTo(t Target, size image.Point)
	// Narrow directs Draw to a part of that target, counted from its bottom left, until the next DrawTo.
	Narrow(part image.Rectangle)
	// Clear fills the target with an opaque colour, and sets its depths to the farthest.
	Clear(color mgl32.Vec3)
	// Draw makes one draw call. It sets only the state that differs from the last.
	Draw(d *Draw)
	// Copy copies the colours of one target to another, which has no samples of
	// its own, and averages the samples of each pixel.
	Copy(from, to Target, size image.Point)
	// CopyDepths is Copy for depths. It takes one of the samples of each pixel.
	CopyDepths(from, to Target, size image.Point)
	// Read returns the RGBA pixels of a target without samples, bottom row first.
	// They are good until the next call.
	Read(from Target, size image.Point) []byte

	// Forget must follow any use of the context by other code. The device drops
	// what it knew of the context's state, and sets again all that it relies on.
	Forget()
	// Err returns the first fault since it was last called. It may wait for the
	// driver, so it is called once in a frame.
	Err() error
}

// Limits is what a driver can do.
type Limits struct {
	// TargetSide is the most pixels that a target may have each way.
	TargetSide int
	// Samples is the most samples to a pixel.
	Samples int
	// Float says that a target may be Float.
	Float bool
}

// Buffer names numbers that a device holds. 0 is none.
type Buffer uint64

// BufferKind is what a buffer is for. WebGL lets no buffer change its kind.
type BufferKind uint8

// The kinds of buffer.
const (
	Vertices BufferKind = iota // float32s, as a Layout describes them
	Indices                    // uint32s
	Uniforms                   // a whole uniform block, in the std140 layout
)

// Texture names a picture that shaders read. 0 is none.
type Texture uint64

// TextureSpec describes a texture.
type TextureSpec struct {
	Size   image.Point
	Format Format
	// Mipmaps keeps a texture that is seen from afar from shimmering.
	Mipmaps bool
	// Levels, if not nil, has the pixels of all the mipmaps, which the device
	// otherwise makes. Each has the size that [Halved] gives, down to 1 by 1.
	Levels [][]byte
	// NearestMipmap reads one mipmap, and does not blend two.
	NearestMipmap bool
	// Pixelated takes the nearest pixel from close by, and PixelatedFar from afar.
	Pixelated, PixelatedFar bool
}

// Filters returns the numbers of OpenGL and of WebGL for how to read the texture from close by and from afar.
func (s *TextureSpec) Filters() (near, far int) {
	const nearest, linear, oneMipmap, twoMipmaps = 0x2600, 0x2601, 0x100, 0x102
	near, far = linear, linear
	if s.Pixelated {
		near = nearest
	}
	if s.PixelatedFar {
		far = nearest
	}
	switch {
	case !s.Mipmaps:
		return near, far
	case s.NearestMipmap:
		return near, far + oneMipmap
	default:
		return near, far + twoMipmaps
	}
}

// Halved returns the size of the next smaller mipmap.
func Halved(size image.Point) image.Point { return image.Pt(max(size.X/2, 1), max(size.Y/2, 1)) }

// Sampler is a texture as one draw reads it.
type Sampler struct {
	Texture Texture
	// Wrap is for U and for V.
	Wrap [2]renderer.Wrap
}

// Format is the layout of a texture's pixels.
type Format uint8

// The formats.
const (
	SRGBA8  Format = iota // four bytes, which a shader reads in linear light
	R8                    // one byte, which a shader reads as red
	RGBA8                 // four bytes, which a shader reads as they are
	RGB9E5                // a uint32: three parts of 9 bits from the low end, and their exponent
	RGBA32F               // four float32s, for texelFetch; it must be Pixelated and PixelatedFar
)

// PixelSize returns the bytes in a pixel.
func (f Format) PixelSize() int {
	return [...]int{SRGBA8: 4, R8: 1, RGBA8: 4, RGB9E5: 4, RGBA32F: 16}[f]
}

// Target names a picture that is drawn into.
type Target uint64

// Screen is the target that the window or the canvas shows.
const Screen Target = 0

// TargetSpec describes a target. Its colours are RGBA, a byte each, as the shader wrote them.
type TargetSpec struct {
	Size image.Point
	// Samples is 0, or from 2 to Limits.Samples for anti-aliasing.
	Samples int
	// Depth gives it a depth buffer of 24 bits.
	Depth bool
	// Float gives it colours of 16-bit floats.
	Float bool
	// Readable makes its colours and depths textures. It must have no samples.
	Readable bool
	// Shadow, with Depth and Readable, leaves out the colours. Its depths are read as a sampler2DShadow.
	Shadow bool
}

// DepthTexture describes the depths of a Readable target, which are filtered only by comparing.
func (s *TargetSpec) DepthTexture() *TextureSpec {
	return &TextureSpec{Size: s.Size, Pixelated: !s.Shadow, PixelatedFar: !s.Shadow}
}
