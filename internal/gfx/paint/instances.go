package paint

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

const (
	// idleFrames is how long a selection is kept, at least, after its last use.
	idleFrames = 256
	// Of a batch of at most smallBatch meshes, all from the first to the last that is seen are drawn,
	// if those that are not have at most spareIndices. That is cheaper than a selection.
	smallBatch, spareIndices = 64, 3000
)

// instances is the device's copies of the poses and looks of a stage's batches.
type instances struct {
	device  device.Device
	scene   *stage.Stage
	batches map[*stage.Batch]*copies
	frame   uint64
	sweeps  uint64 // the stage's, at the last eviction
	spans   [1]span
}

// copies is what the device has of one batch: all of it, and what each view sees of it.
// Either is sent only when it is drawn.
type copies struct {
	poses      patched[stage.Pose]
	looks      patched[stage.Look]
	selections []*selection
}

// selection is the meshes of a batch that are in a volume. They keep the batch's order, by which
// the later of two in one plane wins.
type selection struct {
	volume  stage.Volume
	version uint64 // the batch's
	used    uint64 // the last frame in which it was
	poses   gathered[stage.Pose]
	looks   gathered[stage.Look]
}

type instanceBuffers struct{ poses, looks device.Buffer }

// span is neighbouring instances in a pair of buffers.
type span struct {
	instanceBuffers
	first, count int
}

func newInstances(dev device.Device) instances {
	return instances{device: dev, batches: map[*stage.Batch]*copies{}}
}

// begin starts a frame, and frees what the stage has released.
func (in *instances) begin(scene *stage.Stage) {
	in.scene = scene
	if in.frame++; in.sweeps != scene.Sweeps() || in.frame%idleFrames == 0 {
		in.sweeps = scene.Sweeps()
		in.evict(false)
	}
}

func (in *instances) free() { in.evict(true) }

func (in *instances) evict(all bool) {
	for b, c := range in.batches {
		gone := all || b.Released
		c.selections = slices.DeleteFunc(c.selections, func(s *selection) bool {
			idle := gone || in.frame-s.used > idleFrames
			if idle {
				in.device.FreeBuffer(s.poses.buffer)
				in.device.FreeBuffer(s.looks.buffer)
			}
			return idle
		})
		if gone {
			in.device.FreeBuffer(c.poses.buffer)
			in.device.FreeBuffer(c.looks.buffer)
			delete(in.batches, b)
		}
	}
}

// within returns the meshes of a batch that may be in a volume, perhaps with others.
// They must be drawn before the next call.
func (in *instances) within(b *stage.Batch, v *stage.Volume) []span {
	c := in.batches[b]
	if c == nil {
		c = &copies{}
		in.batches[b] = c
	}
	s := c.selectionOf(v)
	if s != nil && s.version == b.Version && !b.Unbounded() {
		return in.selected(s)
	}
	seen, all := in.scene.Seen(b, v)
	switch {
	case all:
		return in.stretch(b, c, 0, len(b.Poses))
	case len(seen) == 0:
		return nil
	}
	first, count := int(seen[0]), int(seen[len(seen)-1]-seen[0])+1
	if unseen := count - len(seen); len(b.Poses) <= smallBatch && unseen*len(b.Geometry.Triangles().Indices) <= spareIndices {
		return in.stretch(b, c, first, count)
	}
	if s == nil {
		s = c.spareSelection(in.frame)
	}
	s.volume, s.version = *v, b.Version
	s.poses.gather(in.device, b.Poses, seen)
	s.looks.gather(in.device, b.Looks, seen)
	return in.selected(s)
}

func (in *instances) stretch(b *stage.Batch, c *copies, first, count int) []span {
	c.poses.send(in.device, b.Poses, &b.PoseChanges)
	c.looks.send(in.device, b.Looks, &b.LookChanges)
	in.spans[0] = span{instanceBuffers{c.poses.buffer, c.looks.buffer}, first, count}
	return in.spans[:]
}

func (in *instances) selected(s *selection) []span {
	s.used = in.frame
	in.spans[0] = span{instanceBuffers{s.poses.buffer, s.looks.buffer}, 0, len(s.poses.items)}
	return in.spans[:]
}

func (c *copies) selectionOf(v *stage.Volume) *selection {
	for _, s := range c.selections {
		if s.volume == *v {
			return s
		}
	}
	return nil
}

// spareSelection returns the first that this frame has not used. Views come in the same order in
// every frame, so one that has moved gets back its own, which is nearly right.
func (c *copies) spareSelection(frame uint64) *selection {
	for _, s := range c.selections {
		if s.used != frame {
			return s
		}
	}
	c.selections = append(c.selections, &selection{})
	return c.selections[len(c.selections)-1]
}
