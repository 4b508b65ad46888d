package stage

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/renderer"
)

// BatchKey is what the meshes of one draw call must have in common.
type BatchKey struct {
	Geometry *Geometry
	Texture  *Texture // nil for none
	Maps     *Maps    // nil for none
	Shader   *Shader  // nil for none
	// Skin bends the geometry, by the joints of each mesh. It is nil for a rigid one.
	Skin *Skin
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
	// NoShadow and Unshadowed are those of renderer.MeshSpec.
	NoShadow, Unshadowed bool
	// Metal says that the materials have a PBR, and Glass that it has a Transmission.
	Metal, Glass bool

	transparent bool
}

// Blended reports whether the meshes must be drawn after the solid ones, far to near.
func (k *BatchKey) Blended() bool {
	return k.transparent || k.Additive || k.Glass || k.Geometry.triangles.Translucent || k.Texture != nil && k.Texture.soft && k.Cutoff == 0
}

// Unbounded reports whether the meshes may be drawn outside the box of their geometry.
// An edit of their shader can change that.
func (k *BatchKey) Unbounded() bool { return k.Shader.Runs() && k.Shader.Code.Vertex }

// Pickable reports whether a ray can hit the meshes.
func (k *BatchKey) Pickable() bool { return !k.Hidden && k.Geometry.Faced() }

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

// resolve checks a spec and loads what it names.
func (s *Stage) resolve(spec *renderer.MeshSpec) (key BatchKey, size mgl64.Vec3, err error) {
	if err = s.checkMesh(spec); err != nil {
		return key, size, err
	}
	material := &spec.Material
	key = BatchKey{
		DoubleSided: material.DoubleSided, Additive: material.Additive,
		NoShadow: spec.NoShadow, Unshadowed: spec.Unshadowed,
		Hidden: spec.Hidden, transparent: material.Transparency > 0,
	}
	geometry, size := geometryKey{own: spec.Geometry}, mgl64.Vec3{1, 1, 1}
	if spec.Geometry == nil {
		geometry.shape, size = shape.Of(spec)
		key.DoubleSided = key.DoubleSided || geometry.shape.Flat()
	}
	if key.Geometry, err = s.assets.geometry(geometry); err != nil || plain(material) {
		return key, size, err
	}
	err = s.assets.finish(&key, material)
	return key, size, err
}

// finish puts a material's textures and shader in a key.
func (a *assets) finish(key *BatchKey, m *renderer.Material) (err error) {
	if textured(m) {
		if key.Texture, err = a.texture(m.Texture, m.Picture); err != nil {
			return err
		} else if key.Texture.holed() {
			key.Cutoff = uint8(math.Ceil(255 * m.AlphaCutoff))
		}
	}
	if m.PBR != nil {
		key.Metal, key.Glass = true, m.PBR.Transmission > 0 && !m.Unlit && !m.Additive
		if key.Maps, err = a.mapsFor(m.PBR); err != nil {
			return err
		}
	}
	if m.Shader != nil {
		key.Shader, err = a.shader(m.Shader, asMaterial)
	}
	if key.Texture != nil || key.Maps != nil || key.Shader != nil {
		key.TextureRepeat = mgl32.Vec2{float32(cmp.Or(m.TextureRepeat[0], 1)), float32(cmp.Or(m.TextureRepeat[1], 1))}
	}
	return err
}

func plain(m *renderer.Material) bool { return !textured(m) && m.PBR == nil && m.Shader == nil }

func textured(m *renderer.Material) bool { return m.Texture != "" || m.Picture != nil }
