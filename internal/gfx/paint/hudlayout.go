package paint

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/glyph"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
	"github.com/orrery-ecs/orrery/renderer"
)

// canvas converts a stage's points to pixels.
type canvas struct {
	*stage.Stage
	pixels, ratio mgl64.Vec2
}

// clip returns the left, top, right and bottom of the pixels that a spec's Clip leaves.
func (c *canvas) clip(a renderer.Area) mgl32.Vec4 {
	if a == (renderer.Area{}) {
		return mgl32.Vec4{0, 0, float32(c.pixels[0]), float32(c.pixels[1])}
	}
	pixel := func(x float64, axis int) float32 {
		return float32(min(max(math.Round(x*c.ratio[axis]), 0), c.pixels[axis]))
	}
	return mgl32.Vec4{pixel(a.X, 0), pixel(a.Y, 1), pixel(a.X+a.Width, 0), pixel(a.Y+a.Height, 1)}
}

// corner returns the top left pixel of a box pinned at point. ok is false if
// the box, with a margin around it, is outside the clip.
func (c *canvas) corner(point, pivot, size mgl64.Vec2, margin float64, clip mgl32.Vec4) (x, y float32, ok bool) {
	var at mgl64.Vec2
	for i := range at {
		at[i] = math.Round(point[i]*c.ratio[i] - pivot[i]*size[i])
		if shows := max(at[i]-margin, float64(clip[i])) < min(at[i]+size[i]+margin, float64(clip[i+2])); !shows {
			return 0, 0, false
		}
	}
	return float32(at[0]), float32(at[1]), true
}

func (h *hudPass) layOut(scene *stage.Stage, pixels image.Point) {
	width, height := scene.Size()
	c := canvas{Stage: scene, pixels: mgl64.Vec2{float64(pixels.X), float64(pixels.Y)}}
	c.ratio = mgl64.Vec2{c.pixels[0] / float64(width), c.pixels[1] / float64(height)}
	h.quads.restart()
	clear(h.runs)
	h.runs = append(h.runs[:0], hudRun{})
	for _, item := range scene.Overlay() {
		if item.Rect != nil {
			h.addRect(&c, item.Rect, item.Image)
		} else {
			h.addText(&c, item.Text, item.Fonts)
		}
	}
}

func (h *hudPass) addRect(c *canvas, r *renderer.RectSpec, picture *stage.Texture) {
	point, pivot, ok := c.Pin(&r.Anchor)
	if !ok || r.Hidden || r.Width <= 0 || r.Height <= 0 {
		return
	}
	size, clip := mgl64.Vec2{max(math.Round(r.Width*c.ratio[0]), 1), max(math.Round(r.Height*c.ratio[1]), 1)}, c.clip(r.Clip)
	x, y, ok := c.corner(point, pivot, size, 0, clip)
	if !ok {
		return
	}
	q := quad{
		x: x, y: y, width: float32(size[0]), height: float32(size[1]), clip: clip, color: stage.Tint(r.Color, r.Transparency),
		radius: float32(min(r.CornerRadius*c.ratio[1], size[0]/2, size[1]/2)),
	}
	if r.BorderWidth > 0 {
		q.border, q.borderColor = float32(max(math.Round(r.BorderWidth*c.ratio[1]), 1)), stage.Tint(r.BorderColor, r.Transparency)
	}
	emptyRegion := r.Region != renderer.Area{} && (r.Region.Width <= 0 || r.Region.Height <= 0)
	if r.Hollow || picture != nil && emptyRegion {
		q.color[3] = 0
	} else if picture != nil && picture.Image != nil {
		q.source = sourceOf(r.Region, picture.Image.Rect.Size())
		h.useImage(picture)
	}
	h.quads.add(&q)
}

func sourceOf(region renderer.Area, whole image.Point) mgl32.Vec4 {
	if region == (renderer.Area{}) {
		return mgl32.Vec4{0, 0, float32(whole.X), float32(whole.Y)}
	}
	return mgl32.Vec4{float32(region.X), float32(region.Y), float32(region.Width), float32(region.Height)}
}

// styleOf returns how to set a text, and the pixels to a unit of that style. A plain text is set
// at a whole size in pixels. Any other is set in points, so that it is as it was measured.
func styleOf(t *renderer.TextSpec, fonts typeface.Chain, ratio float64) (style glyph.Style, scale float64) {
	style = glyph.StyleOf(t, fonts)
	if plain := t.WrapWidth <= 0 && t.LineHeight == 0 && t.FontFiles == "" && t.Clip == (renderer.Area{}); plain {
		style.Size = max(math.Round(style.Size*ratio), 1)
		return style, 1
	}
	return style, ratio
}

func (h *hudPass) addText(c *canvas, t *renderer.TextSpec, fonts typeface.Chain) {
	point, pivot, ok := c.Pin(&t.Anchor)
	if !ok || t.Hidden || t.Text == "" {
		return
	}
	style, scale := styleOf(t, fonts, c.ratio[1])
	layout, size, clip := h.setter.Set(t.Text, style), style.Size*scale, c.clip(t.Clip)
	x, y, ok := c.corner(point, pivot, mgl64.Vec2{layout.Width * scale, layout.Height * scale}, size, clip)
	if !ok {
		return
	}
	letters := h.atlas.Letters(layout, scale, image.Rect(int(clip[0]-x), int(clip[1]-y), int(clip[2]-x), int(clip[3]-y)))
	color := stage.Tint(t.Color, t.Transparency)
	if t.Shadow {
		drop := float32(max(math.Round(size/20), 1))
		h.addLetters(letters, x+drop, y+drop, mgl32.Vec4{0, 0, 0, 0.75 * color[3]}, clip)
	}
	h.addLetters(letters, x, y, color, clip)
}

func (h *hudPass) addLetters(letters []glyph.Letter, x, y float32, color, clip mgl32.Vec4) {
	for _, l := range letters {
		h.quads.add(&quad{
			x: x + float32(l.At.X), y: y + float32(l.At.Y), width: float32(l.Source.Dx()), height: float32(l.Source.Dy()),
			clip: clip, color: color, source: mgl32.Vec4{float32(l.Source.Min.X), float32(l.Source.Min.Y)}, radius: -1,
		})
	}
}
