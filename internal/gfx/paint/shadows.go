package paint

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/paint/internal/shadowmap"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// shadowBlock is the block of shaders/shadow.glsl, in the std140 layout.
type shadowBlock struct {
	worldToMap   [shadowmap.MaxMaps]mgl32.Mat4
	tiles, balls [shadowmap.MaxMaps]mgl32.Vec4
	lampMaps     [MaxLamps][4]int32
}

// shadows draws the shadow maps of a frame, into one target.
type shadows struct {
	device  device.Device
	plan    shadowmap.Plan
	block   stream[shadowBlock]
	target  device.Target
	size    image.Point // of the target, also if it was refused
	sampler device.Sampler
}

func (s *shadows) free() {
	s.drop()
	s.block.free()
}

func (s *shadows) drop() {
	s.device.FreeTarget(s.target)
	s.target, s.size = 0, image.Point{}
}

// any reports whether this frame has shadows.
func (s *shadows) any() bool { return s.target != 0 && len(s.plan.Maps) > 0 }

// update plans a frame. The target only grows while some light casts, as lights come into view and leave it.
func (s *shadows) update(scene *stage.Stage, lamps []stage.Source) (err error) {
	const largest = 8192
	lamps = lamps[:min(len(lamps), MaxLamps)]
	s.plan.Make(scene, lamps, min(s.device.Limits().TargetSide, largest))
	if !slices.ContainsFunc(lamps, func(l stage.Source) bool { return l.Shadows }) {
		s.drop()
	}
	if size := image.Pt(max(s.size.X, s.plan.Size.X), max(s.size.Y, s.plan.Size.Y)); size != s.size {
		s.drop()
		s.size = size
		if s.target, err = s.device.NewTarget(device.TargetSpec{Size: size, Depth: true, Readable: true, Shadow: true}); err != nil {
			return fmt.Errorf("shadows are left out: %w", err)
		}
		_, depths := s.device.TexturesOf(s.target)
		s.sampler = device.Sampler{Texture: depths, Wrap: clamped}
	}
	if s.any() {
		s.send()
	}
	return nil
}

func (s *shadows) send() {
	var block shadowBlock
	for i := range s.plan.Maps {
		m := &s.plan.Maps[i]
		for k, x := range m.WorldToClip {
			block.worldToMap[i][k] = float32(x)
		}
		half := float32(m.Tile.Dx()) / 2
		block.tiles[i] = mgl32.Vec4{float32(m.Tile.Min.X) + half, float32(m.Tile.Min.Y) + half, half, float32(m.Pixel)}
		block.balls[i] = affine.Narrow(m.Middle).Vec4(float32(m.Radius))
		maps := &block.lampMaps[m.Lamp]
		maps[0], maps[1] = int32(i)-maps[1], maps[1]+1
	}
	s.block.restart()
	s.block.add(&block)
	s.block.send()
}

func (s *shadows) draw(scene *stage.Stage, meshes *meshPass) {
	if !s.any() {
		return
	}
	s.device.DrawTo(s.target, s.size)
	s.device.Clear(mgl32.Vec3{})
	for i := range s.plan.Maps {
		m := &s.plan.Maps[i]
		s.device.Narrow(m.Tile)
		for _, b := range scene.BatchesIn(&m.Volume) {
			if casts(b) {
				meshes.drawWithin(&m.Volume, portion{batch: b, features: casting, shadowMap: i})
			}
		}
	}
}

func casts(b *stage.Batch) bool {
	return !b.NoShadow && !b.Additive && !b.Glass && b.Geometry.Faced()
}

// cullsBack reports whether the backs of a batch cast no shadow into a map. They do for a
// sun, so that a roof needs no outside. They do not for a lamp, which may be inside its bulb.
func (s *shadows) cullsBack(b *stage.Batch, shadowMap int) bool {
	if b.DoubleSided {
		return false
	}
	return s.plan.Maps[shadowMap].Radius == 0 || b.Geometry.Convex() && !b.CutOut() && !b.Blended() && b.Shader == nil
}
