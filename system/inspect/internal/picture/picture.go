// Package picture has the routes that show a game's picture, pick in it, and place an entity in it.
// None of them changes what the game draws.
package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"net/http"

	"golang.org/x/image/draw"

	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/internal/gfx/headless"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

// The kinds of picture.
const (
	pixels   = "pixels"
	sketched = "sketch"
	none     = "none"
)

const sketchLacks = "This is a sketch of the meshes in view, in flat colours and without the HUD."

type picture struct {
	w     *world.World
	stage *stage.Stage // nil for an adapter that is wholly the game's own
	mock  bool         // the stage is that of a mock
	kind  string       // "" until it is known for good
}

// New returns the routes below /api/picture.
func New(w *world.World) serve.Feature {
	p, r := &picture{w: w}, w.Renderer()
	own, mocked := direct.Stage(r), direct.OfMock(r)
	switch p.stage, p.mock = cmp.Or(own, mocked), own == nil && mocked != nil; {
	case p.mock && direct.Stock(r):
		p.kind = sketched
	case !p.mock && !headless.Is(r):
		p.kind = pixels
	}
	return serve.Feature{Routes: []serve.Route{
		{Pattern: "GET /api/picture", Handle: p.get},
		{Pattern: "GET /api/picture/info", Handle: p.info},
		{Pattern: "GET /api/picture/pick", Handle: p.pick},
	}}
}

// describe returns the kind of picture that there is, and what to say about it.
func (p *picture) describe() (kind, note string) {
	if headless.Is(p.w.Renderer()) {
		for range p.stage.MeshHandles() {
			return sketched, "This world has no renderer. " + sketchLacks
		}
		return none, "This world has no renderer and no meshes, so there is no picture."
	}
	if p.kind == "" {
		p.kind = p.tryWrapper()
	}
	if p.kind == pixels {
		return pixels, ""
	}
	return sketched, "The mock draws nothing. " + sketchLacks
}

// tryWrapper finds out whether an adapter that wraps a mock has pixels of its own. It returns ""
// while there is nothing in view to tell by.
func (p *picture) tryWrapper() string {
	img, err := p.w.Renderer().Screenshot()
	if err == nil && len(img.Pix) > 4 && !bytes.Equal(img.Pix[4:], img.Pix[:len(img.Pix)-4]) {
		return pixels
	}
	for range p.stage.InView() {
		return sketched
	}
	return ""
}

func (p *picture) get(r *serve.Request) (any, error) {
	width, err := r.Int("width", 640, 16, 1920)
	if err != nil {
		return nil, err
	}
	switch kind, note := p.describe(); kind {
	case none:
		return nil, serve.Errorf(http.StatusConflict, "%s", note)
	case sketched:
		s := sketchOf(p.stage)
		return serve.Later(func() (any, error) { return encode(s.paint(fit(s.screen, width))) }), nil
	}
	img, err := p.w.Renderer().Screenshot()
	if err != nil {
		return nil, serve.Errorf(http.StatusConflict, "the renderer gave no picture: %v", err)
	}
	return serve.Later(func() (any, error) { return encode(shrink(img, fit(img.Rect.Size(), width))) }), nil
}

// fit scales a size down to a width, and to at most twice that in height.
func fit(size image.Point, width int) image.Point {
	scale := min(1, float64(width)/float64(size.X), 2*float64(width)/float64(size.Y))
	return image.Pt(max(1, int(float64(size.X)*scale+0.5)), max(1, int(float64(size.Y)*scale+0.5)))
}

// shrink halves the size at most in each pass, so that every pixel counts.
func shrink(img *image.RGBA, size image.Point) *image.RGBA {
	for img.Rect.Size() != size {
		next := image.NewRGBA(image.Rect(0, 0, max(size.X, img.Rect.Dx()/2), max(size.Y, img.Rect.Dy()/2)))
		draw.ApproxBiLinear.Scale(next, next.Rect, img, img.Rect, draw.Src, nil)
		img = next
	}
	return img
}

func encode(img *image.RGBA) (any, error) {
	var out bytes.Buffer
	if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: 85}); err != nil {
		return nil, serve.Errorf(http.StatusInternalServerError, "the picture cannot be written: %v", err)
	}
	return serve.Raw{Type: "image/jpeg", Body: out.Bytes()}, nil
}
