package audio

import (
	"github.com/orrery-ecs/orrery/system/audio/internal/mix"
	"github.com/orrery-ecs/orrery/world"
)

// Device is what sound comes out of. Package adapters/oto has the real one; a test or a recorder may
// bring its own. The methods are called on the world's goroutine, and must not block.
type Device interface {
	// Open is called once, as the plugin mounts. From then on the device calls mix, on any goroutine,
	// to have it fill a slice with the next samples: left and right by turns, from -1 to 1, and rate
	// of each in a second. What is played while it makes no calls is passed over.
	Open(rate int, mix func(samples []float32))
	// Err returns why there is no sound, once that is known. It is called in each real frame.
	Err() error
	// Close is called once, as the world closes.
	Close() error
}

// patience is the seconds of play after which a device that takes no samples counts as
// stalled, as a browser's is until the first click.
const patience = 0.5

// output looks after the device.
type output struct {
	world     *world.World
	device    Device
	desk      *mix.Desk // nil with no working device
	forgotten bool      // nobody has chosen a device, nor been told
	idle      float64
	damage    []mix.Fault // found since the last frame
}

func newOutput(w *world.World, set settings) *output {
	o := &output{world: w, device: set.device, forgotten: !set.hasDevice}
	if o.device != nil {
		o.desk = mix.New(set.voices)
	}
	return o
}

func (o *output) open() {
	if o.device == nil {
		return
	}
	desk := o.desk
	o.device.Open(mix.Rate, desk.Mix)
	o.world.Cleanup(func() {
		desk.Reset()
		if err := o.device.Close(); err != nil {
			o.world.Advise("audio.device", "closing the sound device: %w", err)
		}
	})
}

func (o *output) poll(dt float64) {
	if o.desk == nil {
		return
	}
	if err := o.device.Err(); err != nil {
		o.desk.Reset()
		o.desk, o.damage = nil, nil
		o.world.Advise("audio.device", "the game goes on without sound: %w", err)
		return
	}
	var mixed bool
	if mixed, o.damage = o.desk.News(); mixed {
		o.idle = 0
	} else {
		o.idle += max(dt, 0.001) // frames with no dt must not fill the queue either
	}
	if o.stalled() {
		o.desk.Reset()
	}
}

// stalled reports whether each frame starts its voices anew, for the device to join in when it can.
func (o *output) stalled() bool { return o.idle > patience }

// deskForSound returns the desk, or nil, for a sound that should be heard now.
func (o *output) deskForSound() *mix.Desk {
	if o.forgotten {
		o.forgotten = false
		o.world.Advise("audio.device", "the game goes on without sound: it has no device; mount audio.Plugin(audio.WithDevice(oto.New()))")
	}
	return o.desk
}
