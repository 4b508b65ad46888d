// Package oto is the sound device for package system/audio, on the desktop and in a browser. It
// is built on github.com/ebitengine/oto.
//
//	err := w.Use(audio.Plugin(audio.WithDevice(oto.New())))
//
// On Linux and the BSDs, sound needs cgo, ALSA's headers (libasound2-dev) and the build tag
// "orrery_alsa". A program that is built without them runs in silence, and says so once. Windows,
// macOS and browsers need nothing. A browser starts the sound after the first click, tap or key.
package oto

import "sync"

// Device is the system's default output. Each world needs its own, and all are heard together.
type Device struct {
	mu     sync.Mutex
	mix    func([]float32) // nil unless it is open
	stream stream
	err    error
}

// stream is a Device's share of the process's one connection to the system.
type stream interface {
	err() error
	fadeOut()
}

// New returns a device. It touches no hardware before Open.
func New() *Device { return &Device{} }

// Open starts to play what mix writes: left and right by turns, rate of each in a second. It does
// not wait for the hardware; [Device.Err] tells if there is none. The audio plugin calls it.
func (d *Device) Open(rate int, mix func(samples []float32)) {
	d.setMix(mix)
	d.stream, d.err = connect(rate, d.fill)
}

// Err returns why there is no sound, once that is known.
func (d *Device) Err() error {
	if d.stream == nil {
		return d.err
	}
	return d.stream.err()
}

// Close fades out, and returns nil. mix is not called after it.
func (d *Device) Close() error {
	if d.stream != nil {
		d.stream.fadeOut()
	}
	d.setMix(nil)
	return nil
}

func (d *Device) setMix(mix func([]float32)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.mix = mix
}

// fill reports false once the device is closed.
func (d *Device) fill(samples []float32) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.mix != nil {
		d.mix(samples)
	}
	return d.mix != nil
}
