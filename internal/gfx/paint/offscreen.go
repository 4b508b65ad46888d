package paint

import (
	"image"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
)

// Offscreen is a picture for [Painter.Paint]. Frames are drawn into one because
// the pixels of a hidden or covered window are undefined.
type Offscreen struct {
	device  device.Device
	samples int
	// floats says that the device has not refused a target that holds light.
	floats bool
	layout

	// world takes the meshes, resolved their mean samples, and flat the HUD. Where nothing
	// lies between two, they are one.
	world, resolved, flat device.Target
	// spare take turns between the effects.
	spare [2]device.Target
	all   []device.Target
}

// layout is what decides the targets of a picture.
type layout struct {
	size image.Point
	// inLight says that the world holds linear light.
	inLight bool
	// effects is how many there are, or 2 for any more.
	effects int
}

// NewOffscreen returns an empty picture with so many samples to a pixel, lowered
// to what the device offers.
func NewOffscreen(dev device.Device, samples int) *Offscreen {
	o := &Offscreen{device: dev, floats: dev.Limits().Float}
	if samples = min(samples, dev.Limits().Samples); samples > 1 {
		o.samples = samples
	}
	return o
}

// Free empties the picture, and frees its targets.
func (o *Offscreen) Free() {
	for _, t := range o.all {
		o.device.FreeTarget(t)
	}
	o.layout, o.all = layout{}, o.all[:0]
}

// resize gives up on light if the device can make the picture only without.
func (o *Offscreen) resize(l layout) error {
	if l.inLight = l.inLight && o.floats; l == o.layout {
		return nil
	}
	err := o.build(l)
	if err != nil && l.inLight {
		l.inLight = false
		err = o.build(l)
		o.floats = err != nil
	}
	return err
}

func (o *Offscreen) build(l layout) (err error) {
	o.Free()
	add := func(spec device.TargetSpec) (t device.Target) {
		if spec.Size = l.size; err == nil {
			t, err = o.device.NewTarget(spec)
			o.all = append(o.all, t)
		}
		return t
	}
	read := l.inLight || l.effects > 0
	o.world = add(device.TargetSpec{Samples: o.samples, Depth: true, Float: l.inLight, Readable: read && o.samples == 0})
	if o.resolved = o.world; o.samples > 0 {
		o.resolved = add(device.TargetSpec{Depth: l.effects > 0, Float: l.inLight, Readable: read})
	}
	if o.flat = o.resolved; read {
		o.flat = add(device.TargetSpec{})
	}
	for i := range l.effects {
		o.spare[i] = add(device.TargetSpec{Readable: true})
	}
	if err == nil {
		o.layout = l
	}
	return err
}

// after returns where a pass draws that so many effects follow.
func (o *Offscreen) after(effects int) device.Target {
	if effects == 0 {
		return o.flat
	}
	return o.spare[(effects-1)%2]
}

// flatten resolves the world's samples.
func (o *Offscreen) flatten() {
	if o.resolved != o.world {
		o.device.Copy(o.world, o.resolved, o.size)
	}
}

// Fill makes the picture from what passes draws into a target with depths, for a frame
// that is more than [Painter.Paint].
func (o *Offscreen) Fill(size image.Point, passes func(device.Target, image.Point) error) error {
	if err := o.resize(layout{size: size}); err != nil {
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
