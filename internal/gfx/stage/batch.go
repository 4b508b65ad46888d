package stage

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/renderer"
)

// BatchKey is what the meshes of one draw call must have in common.
type BatchKey struct {
	Geometry *Geometry
	Texture  *Texture // nil for none
	// TextureRepeat multiplies texture coordinates.
	TextureRepeat mgl32.Vec2
	// Cutoff is the least alpha that the material's AlphaCutoff keeps, or 0 if the texture is opaque.
	Cutoff      uint8
	DoubleSided bool
	// Mirrored meshes have a transform that turns their triangles clockwise.
	Mirrored bool
	// Hidden meshes are not drawn.
	Hidden bool
	// Additive meshes hide nothing behind them.
	Additive bool

	transparent bool
}

// Blended reports whether the meshes must be drawn after the solid ones, far to near.
func (k *BatchKey) Blended() bool {
	return k.transparent || k.Additive || k.Geometry.triangles.Translucent || k.Texture != nil && k.Texture.soft && k.Cutoff == 0
}

// CutOut reports whether each point of the texture is either a hole or solid.
func (k *BatchKey) CutOut() bool {
	return k.Cutoff != 0 || k.Texture != nil && k.Texture.clear && !k.Blended()
}

// MostAlpha returns the most that the texture can multiply an opacity by.
func (k *BatchKey) MostAlpha() float32 {
	if k.Texture == nil || k.Cutoff != 0 {
		return 1
	}
	return float32(k.Texture.mostAlpha) / 255
}

// Pose is the three rows of an affine matrix from a batch's geometry to the world.
type Pose [3]mgl32.Vec4

// Look is a material as a shader reads it, in linear light.
type Look struct {
	Color     mgl32.Vec3
	Opacity   float32
	Emissive  mgl32.Vec3
	Lit       float32 // 1 or 0
	Specular  mgl32.Vec3
	Shininess float32
}

// Batch is like meshes, as two parallel arrays that are ready to upload. It may be empty.
type Batch struct {
	BatchKey
	Shared
	Poses []Pose
	Looks []Look
	// PosesChanged and LooksChanged are set by the stage and cleared by its painter.
	PosesChanged, LooksChanged bool

	meshes []renderer.MeshHandle
}

// Batches returns the batches, oldest first. The slice is good until the next change.
func (s *Stage) Batches() []*Batch { return s.assets.batches }

// Birth returns a number for mesh i of a batch that is less for an older mesh.
// Unlike i, it does not change as other meshes come and go.
func (s *Stage) Birth(b *Batch, i int) uint32 { return s.meshes.Get(b.meshes[i]).birth }

var (
	defaultGrey     = linear(renderer.Color{R: 0.8, G: 0.8, B: 0.8})
	defaultSpecular = linear(renderer.Color{R: 0.35, G: 0.35, B: 0.35})
)

func lookOf(m *renderer.Material, g *Geometry) Look {
	look := Look{
		Color: defaultGrey, Opacity: opacity(m.Transparency),
		Emissive: linear(m.Emissive), Lit: 1,
		Specular: defaultSpecular, Shininess: float32(cmp.Or(m.Shininess, 48)),
	}
	if m.Color != (renderer.Color{}) {
		look.Color = linear(m.Color)
	} else if textured(m) || g.triangles.Colored {
		look.Color = mgl32.Vec3{1, 1, 1}
	}
	if m.Specular != (renderer.Color{}) {
		look.Specular = linear(m.Specular)
	}
	if m.Unlit {
		look.Lit = 0
	}
	return look
}

// place puts a mesh in the batch for key, and rewrites its pose and look there.
func (s *Stage) place(h renderer.MeshHandle, m *mesh, key BatchKey, look Look) {
	if m.batch == nil || m.batch.BatchKey != key {
		if m.batch != nil {
			s.unplace(m)
		}
		b := s.assets.batch(key)
		s.assets.use(b, +1)
		m.batch, m.index = b, len(b.meshes)
		b.meshes, b.Poses, b.Looks = append(b.meshes, h), append(b.Poses, Pose{}), append(b.Looks, Look{})
	}
	m.batch.Looks[m.index], m.batch.LooksChanged = look, true
	m.writePose()
}

// unplace takes a mesh out of its batch, whose last mesh fills the gap.
func (s *Stage) unplace(m *mesh) {
	b, i, last := m.batch, m.index, len(m.batch.meshes)-1
	b.meshes[i], b.Poses[i], b.Looks[i] = b.meshes[last], b.Poses[last], b.Looks[last]
	s.meshes.Get(b.meshes[i]).index = i
	b.meshes, b.Poses, b.Looks = b.meshes[:last], b.Poses[:last], b.Looks[:last]
	b.PosesChanged, b.LooksChanged = true, true
	s.assets.use(b, -1)
}
