package paint

import (
	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// instances is the device's copies of the poses and looks of a stage's batches.
type instances struct {
	device  device.Device
	batches map[*stage.Batch]instanceBuffers
	spans   []span
}

type instanceBuffers struct{ poses, looks device.Buffer }

// span is neighbouring instances in a pair of buffers.
type span struct {
	instanceBuffers
	first, count int
}

func newInstances(dev device.Device) instances {
	return instances{device: dev, batches: map[*stage.Batch]instanceBuffers{}}
}

// begin starts a frame, and frees what the stage has released.
func (in *instances) begin(*stage.Stage) { in.evict(false) }

func (in *instances) free() { in.evict(true) }

func (in *instances) evict(all bool) {
	for b, buffers := range in.batches {
		if all || b.Released {
			in.device.FreeBuffer(buffers.poses)
			in.device.FreeBuffer(buffers.looks)
			delete(in.batches, b)
		}
	}
}

// within returns the meshes of a batch that may be in a volume, perhaps with others.
// They must be drawn before the next call.
func (in *instances) within(b *stage.Batch, _ *stage.Volume) []span {
	buffers, known := in.batches[b]
	if !known {
		buffers = instanceBuffers{in.device.NewBuffer(device.Vertices), in.device.NewBuffer(device.Vertices)}
		in.batches[b] = buffers
	}
	// An earlier painter may have cleared the marks of a batch that this one has not seen.
	if b.PosesChanged || !known {
		in.device.WriteBuffer(buffers.poses, bytesOf(b.Poses))
	}
	if b.LooksChanged || !known {
		in.device.WriteBuffer(buffers.looks, bytesOf(b.Looks))
	}
	b.PosesChanged, b.LooksChanged = false, false
	in.spans = append(in.spans[:0], span{buffers, 0, len(b.Poses)})
	return in.spans
}
