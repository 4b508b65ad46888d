package paint

import (
	"image"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
)

// Offscreen is a picture for [Painter.Paint]. Frames are drawn into one because
// the pixels of a hidden or covered window are undefined.
type Offscreen struct {
	device  device.Device
	size    image.Point
	samples int
	// world takes the meshes and flat the HUD. Without MSAA they are one.
	world, flat device.Target
}

// NewOffscreen returns an empty picture with so many samples to a pixel, lowered
// to what the device offers.
func NewOffscreen(dev device.Device, samples int) *Offscreen {
	o := &Offscreen{device: dev}
	if samples = min(samples, dev.Limits().Samples); samples > 1 {
		o.samples = samples
	}
	return o
}

// Free empties the picture, and frees its targets.
func (o *Offscreen) Free() {
	o.device.FreeTarget(o.world)
	if o.flat != o.world {
		o.device.FreeTarget(o.flat)
	}
	o.size, o.world, o.flat = image.Point{}, 0, 0
}

func (o *Offscreen) resize(size image.Point) (err error) {
	if size == o.size {
		return nil
	}
	o.Free()
	if o.world, err = o.device.NewTarget(device.TargetSpec{Size: size, Samples: o.samples, Depth: true}); err != nil {
		return err
	}
	if o.samples == 0 {
		o.flat = o.world
	} else if o.flat, err = o.device.NewTarget(device.TargetSpec{Size: size}); err != nil {
		return err
	}
	o.size = size
	return nil
}

// flatten resolves the world's samples.
func (o *Offscreen) flatten() {
	if o.flat != o.world {
		o.device.Copy(o.world, o.flat, o.size)
	}
}

// Fill makes the picture from what passes draws into a target with depths, for a frame
// that is more than [Painter.Paint].
func (o *Offscreen) Fill(size image.Point, passes func(device.Target, image.Point) error) error {
	if err := o.resize(size); err != nil {
		return err
	}
	defer o.flatten()
	return passes(o.world, size)
}

// Show copies the finished picture to the screen.
func (o *Offscreen) Show() { o.device.Copy(o.flat, device.Screen, o.size) }

// Read returns an opaque copy of the finished picture.
func (o *Offscreen) Read() *image.RGBA {
	bottomUp := o.device.Read(o.flat, o.size)
	img := image.NewRGBA(image.Rectangle{Max: o.size})
	for y := range o.size.Y {
		copy(img.Pix[y*img.Stride:][:img.Stride], bottomUp[(o.size.Y-1-y)*img.Stride:])
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img
}
