package stage

import (
	"fmt"
	"image"
	"io/fs"
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/gfx/texture"
	"github.com/orrery-ecs/orrery/renderer"
)

// Reading returns an empty stage that reads from files, or if that is nil from the operating system.
func Reading(files fs.FS) *Stage {
	s := New()
	s.assets.reads, s.assets.files = true, files
	return s
}

// read returns the zero T for no path, and on a stage that reads no files.
func read[T any](a *assets, path, kind string, decode func([]byte) (T, error)) (v T, err error) {
	if path == "" || !a.reads {
		return v, nil
	}
	err = a.failures.Try(kind+":"+path, func() (err error) {
		v, err = asset.Load(a.files, path, kind, decode)
		return err
	})
	return v, err
}

// Shared is the life of something that meshes share.
type Shared struct {
	// Released is set, for good, by the first Draw that finds it unused. The
	// painter then frees its own copy.
	Released bool
	users    int
}

func (s *Shared) release() bool {
	s.Released = s.users == 0
	return s.Released
}

// Geometry is the triangles of one or more meshes.
type Geometry struct {
	Shared
	// Version changes whenever the triangles do. It is never 0.
	Version uint64

	key       geometryKey
	triangles shape.Triangles
	form      form
}

// geometryKey has one of its two fields set.
type geometryKey struct {
	shape shape.Key
	own   *renderer.Geometry
}

// Triangles returns the triangles. A built-in shape is built on first use.
func (g *Geometry) Triangles() *shape.Triangles {
	if g.triangles.Vertices == nil {
		g.triangles = g.key.shape.Build()
	}
	return &g.triangles
}

// read copies the user's vertices, or changes nothing.
func (g *Geometry) read() error {
	if err := shape.Check(g.key.own); err != nil {
		return fmt.Errorf("%w: %w", renderer.ErrInvalidSpec, err)
	}
	g.triangles.Load(g.key.own)
	g.Version++
	return nil
}

// Texture is the picture on one or more meshes.
type Texture struct {
	Shared
	// Picture's Image has no gaps between its rows. It is nil for a file on a
	// stage that reads no files.
	renderer.Picture
	alphas
	file bool // so nobody chose how it wraps
}

// textureKey has one of its two fields set.
type textureKey struct {
	path    string
	picture *renderer.Picture
}

// alphas is what kinds of alpha a picture has.
type alphas struct {
	clear, soft bool // some are 0; some are between 0 and 255
	mostAlpha   uint8
}

func alphasOf(img *image.NRGBA) (found alphas) {
	if img == nil {
		return alphas{mostAlpha: 255}
	}
	for i := 3; i < len(img.Pix); i += 4 {
		a := img.Pix[i]
		found.clear, found.soft = found.clear || a == 0, found.soft || a != 0 && a != 255
		found.mostAlpha = max(found.mostAlpha, a)
	}
	return found
}

func (a alphas) holed() bool { return a.clear || a.soft }

// assets finds or makes what meshes share. Each part outlives its last user
// until sweep, so that replacing a mesh within a frame loads nothing again.
type assets struct {
	reads      bool
	files      fs.FS
	failures   asset.Failures
	geometries map[geometryKey]*Geometry
	textures   map[textureKey]*Texture
	maps       map[[MapKinds]Map]*Maps
	shaders    map[shaderKey]*Shader
	codes      map[string]*Code
	batchOf    map[BatchKey]*Batch
	batches    []*Batch // oldest first, so that frames repeat
	garbage    bool     // something may be unused
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func (a *assets) geometry(key geometryKey) (*Geometry, error) {
	g := a.geometries[key]
	if g == nil {
		g = &Geometry{key: key, Version: 1}
		put(&a.geometries, key, g)
		a.garbage = true
	}
	if key.own != nil && g.users == 0 {
		return g, g.read()
	}
	return g, nil
}

func (a *assets) texture(path string, picture *renderer.Picture) (*Texture, error) {
	key := textureKey{picture: picture}
	if picture == nil {
		key.path = path
	}
	if t := a.textures[key]; t != nil {
		return t, nil
	}
	t := &Texture{file: picture == nil}
	if picture != nil {
		t.Picture = *picture
		t.Image = texture.Packed(t.Image)
	} else if a.reads {
		err := a.failures.Try(key.path, func() (err error) {
			t.Image, err = texture.Load(a.files, key.path)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("renderer: texture %q: %w", key.path, err)
		}
	}
	t.alphas = alphasOf(t.Image)
	put(&a.textures, key, t)
	a.garbage = true
	return t, nil
}

func (a *assets) batch(key BatchKey) *Batch {
	b := a.batchOf[key]
	if b == nil {
		b = &Batch{BatchKey: key}
		put(&a.batchOf, key, b)
		a.batches = append(a.batches, b)
	}
	return b
}

// use counts a mesh into (+1) or out of (-1) a batch and what that draws.
func (a *assets) use(b *Batch, change int) {
	b.users += change
	b.Geometry.users += change
	if b.Texture != nil {
		b.Texture.users += change
	}
	if b.Maps != nil {
		b.Maps.use(change)
	}
	if b.Shader != nil {
		b.Shader.use(change)
	}
	a.garbage = a.garbage || b.users == 0
}

func (a *assets) sweep() {
	a.failures.NextFrame()
	if !a.garbage {
		return
	}
	a.garbage = false
	a.batches = slices.DeleteFunc(a.batches, (*Batch).release)
	maps.DeleteFunc(a.batchOf, func(_ BatchKey, b *Batch) bool { return b.Released })
	maps.DeleteFunc(a.geometries, func(_ geometryKey, g *Geometry) bool { return g.release() })
	maps.DeleteFunc(a.textures, func(_ textureKey, t *Texture) bool { return t.release() })
	maps.DeleteFunc(a.maps, func(_ [MapKinds]Map, m *Maps) bool { return m.release() })
	a.sweepShaders()
}
