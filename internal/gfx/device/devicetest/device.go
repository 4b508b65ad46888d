// Package devicetest has a device that draws nothing, records what it is asked,
// and fails the test on what WebGL 2 would refuse.
//
//	dev := devicetest.New(t)
//	painter, err := paint.New(dev, scene)
//	err = painter.Paint(paint.NewOffscreen(dev, 0), size)
//	draws := dev.Take().Draws
package devicetest

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
)

// Device is a [device.Device] for tests.
type Device struct {
	// Refuse, if set, is asked before each program or target is made, and its
	// error is returned in place of that.
	Refuse func() error
	// Fault is the next result of Err.
	Fault error

	t   testing.TB
	log Log

	buffers  slotmap.Map[device.Buffer, buffer]
	textures slotmap.Map[device.Texture, Texture]
	programs slotmap.Map[device.Program, device.ProgramSpec]
	targets  slotmap.Map[device.Target, target]

	target   device.Target
	directed bool // by DrawTo, to target
}

var _ device.Device = (*Device)(nil)

// Log is what a device has been asked.
type Log struct {
	Draws  []Draw
	Clears []mgl32.Vec3
	// Copies has the source and the destination of each.
	Copies [][2]device.Target
	// Uploaded is the bytes written to buffers and textures.
	Uploaded int
}

type buffer struct {
	kind device.BufferKind
	data []byte
}

type target struct {
	device.TargetSpec
	colors, depths device.Texture
}

// Texture is what a texture holds.
type Texture struct {
	device.TextureSpec
	Pixels []byte
}

// New returns an empty device, which offers 4 samples.
func New(t testing.TB) *Device { return &Device{t: t} }

// Take returns what the device has been asked since the last Take.
func (d *Device) Take() (log Log) {
	log, d.log = d.log, Log{}
	return log
}

// Live returns the number of buffers, textures, programs and targets.
func (d *Device) Live() int {
	return d.buffers.Len() + d.textures.Len() + d.programs.Len() + d.targets.Len()
}

// Programs returns the specs of the live programs.
func (d *Device) Programs() (specs []device.ProgramSpec) {
	for _, spec := range d.programs.All() {
		specs = append(specs, *spec)
	}
	return specs
}

func live[H ~uint64, T any](t testing.TB, all *slotmap.Map[H, T], h H) *T {
	v := all.Get(h)
	require.NotNil(t, v, "%T %#x is not live", h, h)
	return v
}

func free[H ~uint64, T any](t testing.TB, all *slotmap.Map[H, T], h H) {
	require.True(t, h == 0 || all.Remove(h), "%T %#x is freed twice", h, h)
}

func (d *Device) refusal() error {
	if d.Refuse == nil {
		return nil
	}
	return d.Refuse()
}

// Limits implements [device.Device].
func (d *Device) Limits() device.Limits {
	return device.Limits{TargetSide: 2048, Samples: 4, Float: true}
}

// NewBuffer implements [device.Device].
func (d *Device) NewBuffer(kind device.BufferKind) device.Buffer {
	return d.buffers.Add(buffer{kind: kind})
}

// WriteBuffer implements [device.Device].
func (d *Device) WriteBuffer(b device.Buffer, data []byte) {
	require.NotEmpty(d.t, data)
	live(d.t, &d.buffers, b).data = slices.Clone(data)
	d.log.Uploaded += len(data)
}

// PatchBuffer implements [device.Device].
func (d *Device) PatchBuffer(h device.Buffer, offset int, data []byte) {
	b := live(d.t, &d.buffers, h)
	require.NotEmpty(d.t, data)
	require.LessOrEqual(d.t, offset+len(data), len(b.data), "a patch beyond the end of a buffer")
	b.data = slices.Clone(b.data) // Recorded draws keep the old bytes.
	d.log.Uploaded += copy(b.data[offset:], data)
}

// FreeBuffer implements [device.Device].
func (d *Device) FreeBuffer(b device.Buffer) { free(d.t, &d.buffers, b) }

// NewTexture implements [device.Device].
func (d *Device) NewTexture(spec device.TextureSpec, pixels []byte) device.Texture {
	require.Equal(d.t, spec.Size.X*spec.Size.Y*spec.Format.PixelSize(), len(pixels), "the bytes of a texture")
	d.log.Uploaded += len(pixels)
	size := spec.Size
	for _, level := range spec.Levels {
		require.NotEqual(d.t, image.Pt(1, 1), size, "a mipmap beyond the last")
		size = device.Halved(size)
		require.Equal(d.t, size.X*size.Y*spec.Format.PixelSize(), len(level), "the bytes of a mipmap")
		d.log.Uploaded += len(level)
	}
	require.True(d.t, spec.Levels == nil || size == image.Pt(1, 1), "some mipmaps are missing")
	return d.textures.Add(Texture{spec, slices.Clone(pixels)})
}

// WriteTexture implements [device.Device].
func (d *Device) WriteTexture(h device.Texture, firstRow int, pixels []byte) {
	t := live(d.t, &d.textures, h)
	row := t.Size.X * t.Format.PixelSize()
	require.False(d.t, t.Mipmaps, "a texture with mipmaps is written to")
	require.Zero(d.t, len(pixels)%row, "a part of a row is written")
	t.Pixels = slices.Clone(t.Pixels) // Recorded draws keep the old ones.
	require.Equal(d.t, len(pixels), copy(t.Pixels[firstRow*row:], pixels), "rows beyond the last are written")
	d.log.Uploaded += len(pixels)
}

// FreeTexture implements [device.Device].
func (d *Device) FreeTexture(t device.Texture) { free(d.t, &d.textures, t) }

// NewProgram implements [device.Device].
func (d *Device) NewProgram(spec device.ProgramSpec) (device.Program, error) {
	attributes := 0
	for _, layout := range spec.Inputs {
		attributes += len(layout.Floats)
	}
	require.LessOrEqual(d.t, attributes, device.MaxInputs)
	require.LessOrEqual(d.t, len(spec.Blocks), device.MaxBlocks)
	require.LessOrEqual(d.t, len(spec.Samplers), device.MaxSamplers)
	if err := d.refusal(); err != nil {
		return 0, err
	}
	return d.programs.Add(spec), nil
}

// FreeProgram implements [device.Device].
func (d *Device) FreeProgram(p device.Program) { free(d.t, &d.programs, p) }

// NewTarget implements [device.Device].
func (d *Device) NewTarget(spec device.TargetSpec) (device.Target, error) {
	require.LessOrEqual(d.t, spec.Samples, d.Limits().Samples)
	d.directed = false
	if err := d.refusal(); err != nil {
		return 0, err
	}
	t := target{TargetSpec: spec}
	if spec.Readable {
		require.Zero(d.t, spec.Samples, "a readable target with samples")
		if !spec.Shadow {
			t.colors = d.textures.Add(Texture{TextureSpec: device.TextureSpec{Size: spec.Size}})
		}
		if spec.Depth {
			t.depths = d.textures.Add(Texture{TextureSpec: *spec.DepthTexture()})
		}
	}
	return d.targets.Add(t), nil
}

// TexturesOf implements [device.Device].
func (d *Device) TexturesOf(h device.Target) (colors, depths device.Texture) {
	t := live(d.t, &d.targets, h)
	require.True(d.t, t.Readable, "a target is not readable")
	return t.colors, t.depths
}

// FreeTarget implements [device.Device].
func (d *Device) FreeTarget(t device.Target) {
	d.directed = false
	if old := d.targets.Get(t); old != nil {
		d.FreeTexture(old.colors)
		d.FreeTexture(old.depths)
	}
	free(d.t, &d.targets, t)
}

// samples checks that a target has this size, and returns its samples.
func (d *Device) samples(t device.Target, size image.Point) int {
	if t == device.Screen {
		return 0
	}
	spec := live(d.t, &d.targets, t)
	require.Equal(d.t, spec.Size, size)
	return spec.Samples
}

// DrawTo implements [device.Device].
func (d *Device) DrawTo(t device.Target, size image.Point) {
	d.samples(t, size)
	d.target, d.directed = t, true
}

// Narrow implements [device.Device].
func (d *Device) Narrow(part image.Rectangle) {
	require.True(d.t, d.directed, "Narrow without DrawTo")
	require.True(d.t, part.In(image.Rectangle{Max: live(d.t, &d.targets, d.target).Size}), "a part beyond its target")
}

// Clear implements [device.Device].
func (d *Device) Clear(color mgl32.Vec3) {
	require.True(d.t, d.directed, "Clear without DrawTo")
	d.log.Clears = append(d.log.Clears, color)
}

// Copy implements [device.Device].
func (d *Device) Copy(from, to device.Target, size image.Point) {
	d.samples(from, size)
	require.Zero(d.t, d.samples(to, size), "a copy to a target with samples")
	require.NotEqual(d.t, from, to)
	d.directed = false
	d.log.Copies = append(d.log.Copies, [2]device.Target{from, to})
}

// CopyDepths implements [device.Device].
func (d *Device) CopyDepths(from, to device.Target, size image.Point) {
	require.True(d.t, live(d.t, &d.targets, from).Depth && live(d.t, &d.targets, to).Depth, "a target has no depths")
	d.Copy(from, to, size)
}

// Read implements [device.Device]. Each byte is the number of its row, from the bottom.
func (d *Device) Read(from device.Target, size image.Point) (pixels []byte) {
	require.Zero(d.t, d.samples(from, size), "a read of a target with samples")
	d.directed = false
	for y := range size.Y {
		pixels = append(pixels, slices.Repeat([]byte{byte(y)}, 4*size.X)...)
	}
	return pixels
}

// Forget implements [device.Device].
func (d *Device) Forget() { d.directed = false }

// Err implements [device.Device].
func (d *Device) Err() (err error) {
	err, d.Fault = d.Fault, nil
	return err
}
