package paint

import (
	"cmp"
	"errors"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/glyph"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// hudPass draws every text and rectangle in one call. Both are set on whole
// pixels, at the display's own resolution, which keeps them crisp.
type hudPass struct {
	device  device.Device
	atlas   *glyph.Atlas
	texture device.Texture // of the atlas
	quads   stream[quad]
	call    device.Draw
}

// quad is a letter or a rectangle, in pixels; see shaders/hud.glsl.
type quad struct {
	x, y, width, height float32
	color               mgl32.Vec4
	atlasX, atlasY      float32
	radius              float32 // of a rectangle's corners; negative for a letter
}

var errTooMuchText = errors.New("g3n: some letters were left out, because one frame's text needs more than " +
	"4096 by 4096 pixels of distinct letters; use fewer or smaller text sizes")

var hudInputs = []device.Layout{{Floats: []int{4, 4, 3}, PerInstance: true}}

func (h *hudPass) init(dev device.Device, f *frame) (err error) {
	h.device, h.atlas, h.quads = dev, glyph.NewAtlas(), newStream[quad](dev, device.Vertices)
	h.call = device.Draw{
		State:  device.State{Blend: true},
		Inputs: []device.Buffer{h.quads.buffer}, Blocks: f.blocks, Topology: device.TriangleStrip, Count: 4,
	}
	h.call.Program, err = dev.NewProgram(programSpec(shader("hud"), hudInputs, "atlas"))
	h.replaceTexture()
	return err
}

func (h *hudPass) free() {
	h.device.FreeProgram(h.call.Program)
	h.device.FreeTexture(h.texture)
	h.quads.free()
}

func (h *hudPass) draw(scene *stage.Stage, pixels image.Point) error {
	h.layOut(scene, pixels)
	// Drop the letters of past frames first, and grow only if this frame needs it.
	for grow := false; h.atlas.Full && h.atlas.MakeRoom(grow); grow = true {
		h.layOut(scene, pixels)
	}
	if h.quads.count > 0 {
		h.uploadAtlas()
		h.quads.send()
		h.call.Instances = h.quads.count
		h.device.Draw(&h.call)
	}
	if h.atlas.Full {
		return errTooMuchText
	}
	return nil
}

func (h *hudPass) uploadAtlas() {
	img, changed := h.atlas.Image, h.atlas.Changed
	if changed == img.Rect { // Its size may have changed too.
		h.replaceTexture()
	} else if !changed.Empty() {
		h.device.WriteTexture(h.texture, changed.Min.Y, img.Pix[changed.Min.Y*img.Stride:changed.Max.Y*img.Stride])
		h.atlas.Changed = image.Rectangle{}
	}
}

func (h *hudPass) replaceTexture() {
	img := h.atlas.Image
	h.device.FreeTexture(h.texture)
	h.texture = h.device.NewTexture(device.TextureSpec{Size: img.Rect.Size(), Format: device.R8, Pixelated: true, PixelatedFar: true}, img.Pix)
	h.call.Textures = append(h.call.Textures[:0], device.Sampler{Texture: h.texture})
	h.atlas.Changed = image.Rectangle{}
}

// canvas converts a stage's points to pixels.
type canvas struct {
	*stage.Stage
	pixels, ratio mgl64.Vec2
}

// corner returns the top left pixel of a box pinned at point. ok is false if
// the box, with a margin around it, is off the screen.
func (c *canvas) corner(point, pivot, size mgl64.Vec2, margin float64) (x, y float32, ok bool) {
	var at mgl64.Vec2
	for i := range at {
		at[i] = math.Round(point[i]*c.ratio[i] - pivot[i]*size[i])
		if onScreen := at[i]-margin < c.pixels[i] && at[i]+size[i]+margin > 0; !onScreen {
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
	for _, item := range scene.Overlay() {
		if item.Rect != nil {
			h.addRect(&c, item.Rect)
		} else {
			h.addText(&c, item.Text)
		}
	}
}

func (h *hudPass) addRect(c *canvas, r *renderer.RectSpec) {
	point, pivot, ok := c.Pin(&r.Anchor)
	if !ok || r.Hidden || r.Width <= 0 || r.Height <= 0 {
		return
	}
	size := mgl64.Vec2{max(math.Round(r.Width*c.ratio[0]), 1), max(math.Round(r.Height*c.ratio[1]), 1)}
	if x, y, ok := c.corner(point, pivot, size, 0); ok {
		h.quads.add(&quad{
			x: x, y: y, width: float32(size[0]), height: float32(size[1]), color: stage.Tint(r.Color, r.Transparency),
			radius: float32(min(r.CornerRadius*c.ratio[1], size[0]/2, size[1]/2)),
		})
	}
}

func (h *hudPass) addText(c *canvas, t *renderer.TextSpec) {
	point, pivot, ok := c.Pin(&t.Anchor)
	if !ok || t.Hidden || t.Text == "" {
		return
	}
	size := math.Round(cmp.Or(t.Size, 18) * c.ratio[1])
	block := h.atlas.Set(t.Text, t.Font, int(size), pivot[0])
	x, y, ok := c.corner(point, pivot, mgl64.Vec2{float64(block.Size.X), float64(block.Size.Y)}, size)
	if !ok {
		return
	}
	color := stage.Tint(t.Color, t.Transparency)
	if t.Shadow {
		drop := float32(max(math.Round(size/20), 1))
		h.addLetters(block.Letters, x+drop, y+drop, mgl32.Vec4{0, 0, 0, 0.75 * color[3]})
	}
	h.addLetters(block.Letters, x, y, color)
}

func (h *hudPass) addLetters(letters []glyph.Letter, x, y float32, color mgl32.Vec4) {
	for _, l := range letters {
		h.quads.add(&quad{
			x: x + float32(l.At.X), y: y + float32(l.At.Y), width: float32(l.Source.Dx()), height: float32(l.Source.Dy()),
			color: color, atlasX: float32(l.Source.Min.X), atlasY: float32(l.Source.Min.Y), radius: -1,
		})
	}
}
