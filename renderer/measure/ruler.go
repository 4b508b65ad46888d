package measure

import (
	"io/fs"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/internal/gfx/glyph"
	"github.com/orrery-ecs/orrery/internal/gfx/texture"
	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
	"github.com/orrery-ecs/orrery/renderer"
)

// Ruler measures. It reads each file once, and allocates nothing for what it has measured
// lately. Use it from one goroutine at a time.
//
// It reports no faults, since the adapter does when it is given the same spec. A value that
// the adapter refuses, such as a font that cannot be read, counts as not set.
type Ruler struct {
	files    fs.FS
	setter   glyph.Setter
	library  typeface.Library
	failures asset.Failures
	chains   map[chainKey]typeface.Chain
	images   map[string]mgl64.Vec2
}

type chainKey struct {
	files string
	last  renderer.Font
}

// NewRuler returns a ruler that reads fonts and images from where r does: see
// [renderer.FileSource]. If r is nil or does not say, that is the operating system.
func NewRuler(r renderer.RendererAdapter) *Ruler {
	ruler := &Ruler{}
	if source, ok := renderer.As[renderer.FileSource](r); ok {
		ruler.files = source.Files()
	}
	return ruler
}

// Text returns the width and height of a text. An empty one is one line high. Giving
// the width back as WrapWidth leaves the lines as they are.
func (r *Ruler) Text(spec renderer.TextSpec) mgl64.Vec2 {
	l := r.set(&spec)
	return mgl64.Vec2{l.Width, l.Height}
}

// Image returns the size in pixels of the image that a rectangle shows, or of its
// Region. Without an image that can be read it is 0 by 0.
func (r *Ruler) Image(spec renderer.RectSpec) mgl64.Vec2 {
	var size mgl64.Vec2
	switch {
	case spec.Picture != nil && spec.Picture.Image != nil:
		size = mgl64.Vec2{float64(spec.Picture.Image.Rect.Dx()), float64(spec.Picture.Image.Rect.Dy())}
	case spec.Picture == nil && spec.Texture != "":
		size = r.fileSize(spec.Texture)
	}
	if size == (mgl64.Vec2{}) || spec.Region == (renderer.Area{}) {
		return size
	}
	return mgl64.Vec2{upTo(spec.Region.Width, longest), upTo(spec.Region.Height, longest)}
}

func (r *Ruler) fileSize(path string) mgl64.Vec2 {
	size, known := r.images[path]
	if !known {
		if img, err := texture.Load(r.files, path); err == nil {
			size = mgl64.Vec2{float64(img.Rect.Dx()), float64(img.Rect.Dy())}
		}
		put(&r.images, path, size)
	}
	return size
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// longest is the most that an adapter takes for a length.
const longest = 1e18

// upTo returns x, or 0 if that is not from 0 to most.
func upTo(x, most float64) float64 {
	if x >= 0 && x <= most {
		return x
	}
	return 0
}

func (r *Ruler) set(spec *renderer.TextSpec) *glyph.Layout {
	spec.Size, spec.LineHeight = upTo(spec.Size, 512), upTo(spec.LineHeight, 10)
	spec.WrapWidth = upTo(spec.WrapWidth, longest)
	if spec.Font > renderer.FontMono {
		spec.Font = renderer.FontRegular
	}
	return r.setter.Set(spec.Text, glyph.StyleOf(spec, r.chain(chainKey{spec.FontFiles, spec.Font})))
}

// chain returns nil for the stock font alone.
func (r *Ruler) chain(key chainKey) typeface.Chain {
	chain, known := r.chains[key]
	if known || key.files == "" {
		return chain
	}
	if r.library == nil {
		r.library, _ = typeface.NewLibrary(r.files, &r.failures)
	}
	if r.library != nil {
		chain, _ = r.library.Chain(key.files, key.last)
	}
	put(&r.chains, key, chain)
	return chain
}
