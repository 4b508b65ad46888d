package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/renderer"
)

// form is what has been asked about a user's geometry, and of which Version.
type form struct {
	flat   bool
	spans  [2]shape.Span
	seams  shape.Seams
	flatOf uint64
	spanOf uint64
}

// BuiltIn reports whether the geometry is a renderer.Shape, around its own origin.
func (g *Geometry) BuiltIn() bool { return g.key.own == nil }

// Faced reports whether the geometry is triangles, and not lines or points.
func (g *Geometry) Faced() bool { return g.triangles.Topology == renderer.Triangles }

// Convex reports whether the geometry is known to hide no part of its own front.
func (g *Geometry) Convex() bool { return g.BuiltIn() && g.key.shape.Convex() }

// Flat reports whether the geometry lies in one plane.
func (g *Geometry) Flat() bool {
	if g.BuiltIn() {
		return g.key.shape.Flat()
	} else if !g.Faced() {
		return false
	}
	if g.form.flatOf != g.Version {
		g.form.flat, g.form.flatOf = g.triangles.Flat(), g.Version
	}
	return g.form.flat
}

func (g *Geometry) spans() [2]shape.Span {
	if g.BuiltIn() {
		return g.key.shape.Span()
	}
	if f := &g.form; f.spanOf != g.Version {
		f.spans, f.spanOf = [2]shape.Span{f.seams.Span(&g.triangles, 0), f.seams.Span(&g.triangles, 1)}, g.Version
	}
	return g.form.spans
}

// Mapping is how a texture goes on beyond its edges, on one batch.
type Mapping struct {
	// Wrap is for U and for V.
	Wrap [2]renderer.Wrap
	// Shift is whole tiles, to add after TextureRepeat has multiplied.
	Shift mgl32.Vec2
	// ClampCaps says that U wraps only to go round a side, and not on the flat ends.
	ClampCaps bool
}

// Mapping clamps a texture where it neither repeats nor meets itself, since a filter
// would bleed the opposite edge in. A Picture on the user's own geometry, as every
// model has, wraps just as it says.
func (k *BatchKey) Mapping(t *Texture) Mapping {
	const slack = 1e-4
	m := Mapping{Wrap: [2]renderer.Wrap{t.WrapU, t.WrapV}}
	if !t.file && !k.Geometry.BuiltIn() {
		return m
	}
	for axis, span := range k.Geometry.spans() {
		from, to := span.Low*k.TextureRepeat[axis], span.High*k.TextureRepeat[axis]
		low, high := min(from, to), max(from, to)
		tile := float32(math.Floor(float64(low + slack)))
		if m.Wrap[axis] != renderer.WrapRepeat || high > tile+1+slack {
			continue
		}
		m.Shift[axis] = -tile
		if meets := span.Joined && high-low > 1-slack; !meets {
			m.Wrap[axis] = renderer.WrapClamp
		} else if axis == 0 {
			m.ClampCaps = k.Geometry.BuiltIn() && k.Geometry.key.shape.Capped()
		}
	}
	return m
}
