package paint

import (
	"image"
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// skins is the device's copies of what bends batches.
type skins struct {
	device device.Device
	pulls  map[*stage.Skin]*sharedPulls
	joints map[*stage.Batch]*jointTexture
	rows   []stage.Pose // kept so that a frame allocates nothing
}

type sharedPulls struct {
	buffer  device.Buffer
	batches int
}

// jointTexture has the joints of a batch's figures one after another, three pixels to each.
type jointTexture struct {
	texture device.Texture
	side    int    // in joints, each way
	bends   uint64 // the batch's
}

func newSkins(dev device.Device) skins {
	return skins{device: dev, pulls: map[*stage.Skin]*sharedPulls{}, joints: map[*stage.Batch]*jointTexture{}}
}

// of returns the vertex buffer and the texture of a batch that has a Skin.
func (s *skins) of(b *stage.Batch) (device.Buffer, device.Sampler) {
	if s.pulls[b.Skin] == nil {
		s.pulls[b.Skin] = &sharedPulls{buffer: s.device.NewBuffer(device.Vertices)}
		s.device.WriteBuffer(s.pulls[b.Skin].buffer, bytesOf(b.Skin.Pulls))
	}
	pulls, t := s.pulls[b.Skin], s.joints[b]
	if t == nil {
		t = &jointTexture{}
		s.joints[b] = t
		pulls.batches++
	}
	if t.bends != b.Bends {
		s.send(t, b)
	}
	return pulls.buffer, device.Sampler{Texture: t.texture, Wrap: clamped}
}

func (s *skins) send(t *jointTexture, b *stage.Batch) {
	s.rows, t.bends = s.rows[:0], b.Bends
	for _, f := range b.Figures {
		s.rows = append(s.rows, f.Joints...)
	}
	count := len(s.rows)
	if count <= t.side*t.side {
		s.device.WriteTexture(t.texture, 0, s.padded((count+t.side-1)/t.side*t.side))
		return
	}
	for t.side*t.side < count {
		t.side = max(2*t.side, 4)
	}
	s.device.FreeTexture(t.texture)
	spec := device.TextureSpec{Size: image.Pt(3*t.side, t.side), Format: device.RGBA32F, Pixelated: true, PixelatedFar: true}
	t.texture = s.device.NewTexture(spec, s.padded(t.side*t.side))
}

// padded returns the rows, and after them anything, as so many joints.
func (s *skins) padded(joints int) []byte {
	s.rows = slices.Grow(s.rows, joints-len(s.rows))
	return bytesOf(s.rows[:joints])
}

func (s *skins) evict(all bool) {
	for b, t := range s.joints {
		if !all && !b.Released {
			continue
		}
		s.device.FreeTexture(t.texture)
		delete(s.joints, b)
		pulls := s.pulls[b.Skin]
		if pulls.batches--; pulls.batches == 0 {
			s.device.FreeBuffer(pulls.buffer)
			delete(s.pulls, b.Skin)
		}
	}
}
