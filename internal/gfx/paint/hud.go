package paint

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/glyph"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// hudPass draws every text and rectangle in one call, and one more for each change of image.
// Both are set on whole pixels, at the display's own resolution, which keeps them crisp.
type hudPass struct {
	device   device.Device
	resident *resident
	setter   glyph.Setter
	atlas    *glyph.Atlas
	texture  device.Texture // of the atlas
	quads    stream[quad]
	runs     []hudRun
	call     device.Draw
}

// quad is a letter or a rectangle, in pixels; see shaders/hud.glsl.
type quad struct {
	x, y, width, height float32
	clip                mgl32.Vec4 // left, top, right and bottom
	color, borderColor  mgl32.Vec4
	source              mgl32.Vec4 // left, top, width and height in the atlas or the image; no width for neither
	radius              float32    // of a rectangle's corners; negative for a letter
	border              float32
}

// hudRun is quads that need no image but one, which may be nil. It ends where the next starts.
type hudRun struct {
	first int
	image *stage.Texture
}

var errTooMuchText = errors.New("g3n: some letters were left out, because one frame's text needs more than " +
	"4096 by 4096 pixels of distinct letters; use fewer or smaller text sizes")

var hudInputs = []device.Layout{{Floats: []int{4, 4, 4, 4, 4, 2}, PerInstance: true}}

func (h *hudPass) init(dev device.Device, f *frame, images *resident) (err error) {
	h.device, h.resident, h.atlas, h.quads = dev, images, glyph.NewAtlas(), newStream[quad](dev, device.Vertices)
	h.call = device.Draw{
		State:  device.State{Blend: true},
		Inputs: []device.Buffer{h.quads.buffer}, Blocks: f.blocks, Textures: make([]device.Sampler, 2),
		Topology: device.TriangleStrip, Count: 4,
	}
	h.call.Program, err = dev.NewProgram(programSpec(shader("hud"), hudInputs, "atlas", "picture"))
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
	// Drop the letters of past frames first. Grow if this frame's leave little room, or
	// text that scrolls would soon have them all drawn again.
	for grow, crowded := false, h.atlas.Full; crowded && h.atlas.MakeRoom(grow); grow, crowded = true, h.atlas.Crowded() {
		h.layOut(scene, pixels)
	}
	if h.quads.count > 0 {
		h.uploadAtlas()
		h.quads.send()
		h.drawRuns()
	}
	if h.atlas.Full {
		return errTooMuchText
	}
	return nil
}

func (h *hudPass) drawRuns() {
	for i, run := range h.runs {
		end := h.quads.count
		if i+1 < len(h.runs) {
			end = h.runs[i+1].first
		}
		h.call.Textures[0], h.call.Textures[1] = device.Sampler{Texture: h.texture}, device.Sampler{Texture: h.texture}
		if run.image != nil {
			h.call.Textures[1] = device.Sampler{Texture: h.resident.texture(textureKey{texture: run.image, use: asOverlay}), Wrap: clamped}
		}
		h.call.FirstInstance, h.call.Instances = run.first, end-run.first
		h.device.Draw(&h.call)
	}
}

// useImage lets the next quad read an image.
func (h *hudPass) useImage(image *stage.Texture) {
	if run := &h.runs[len(h.runs)-1]; run.image == nil {
		run.image = image
	} else if run.image != image {
		h.runs = append(h.runs, hudRun{h.quads.count, image})
	}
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
	h.atlas.Changed = image.Rectangle{}
}

// dimmed returns the pixels with their sRGB bytes scaled by alpha, as the HUD blends them.
func dimmed(pixels []byte) []byte {
	out := make([]byte, len(pixels))
	for i := range pixels {
		if out[i] = pixels[i]; i%4 != 3 {
			out[i] = byte((int(pixels[i])*int(pixels[i|3]) + 127) / 255)
		}
	}
	return out
}
