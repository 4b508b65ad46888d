package g3n

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"syscall/js"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/canvas"
	"github.com/orrery-ecs/orrery/adapters/g3n/internal/webgl"
	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

var errContextLost = errors.New("g3n: the browser has taken the WebGL context away; try again when it is back")

// page is the backend in a browser.
type page struct {
	*canvas.Canvas
	stage    *stage.Stage
	settings settings
	gl       js.Value

	// painter is nil from the loss of a context until the first frame on the next.
	painter *paint.Painter
	picture *paint.Offscreen
	limit   int         // the most pixels each way
	pixels  image.Point // the size of the picture
}

func openWindow(scene *stage.Stage, s settings) (backend, error) {
	c, err := canvas.Open(s.hidden)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	p := &page{Canvas: c, stage: scene, settings: s}
	if err = p.open(); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *page) open() error {
	// The canvas only receives finished pictures.
	p.gl = p.Element().Call("getContext", "webgl2", map[string]any{"alpha": false, "antialias": false, "depth": false})
	if !p.gl.Truthy() || p.lost() {
		return fmt.Errorf("%w: this browser has no WebGL 2, or has it turned off; "+
			"turn on its graphics acceleration, or use a newer one", ErrUnavailable)
	}
	p.Listen("webglcontextlost", func(event js.Value) {
		event.Call("preventDefault") // which asks for it back
		p.painter = nil
	})
	if err := p.startPainter(); err != nil {
		return err
	}
	if p.settings.title != defaultTitle {
		p.SetTitle(p.settings.title)
	}
	if p.settings.hidden {
		return p.fit()
	}
	p.followPage()
	return nil
}

func (p *page) lost() bool { return p.gl.Call("isContextLost").Bool() }

func (p *page) startPainter() (err error) {
	dev := webgl.New(p.gl)
	p.picture, p.limit = paint.NewOffscreen(dev, p.settings.samples), cmp.Or(dev.Limits().TargetSide, p.limit)
	p.painter, err = paint.New(dev, p.stage)
	return err
}

// pixelsAt returns the size of the stage at a ratio of pixels to a point.
func (p *page) pixelsAt(ratio float64) image.Point {
	width, height := p.stage.Size()
	return image.Pt(max(int(math.Round(float64(width)*ratio)), 1), max(int(math.Round(float64(height)*ratio)), 1))
}

func (p *page) ratio() float64 { return cmp.Or(p.settings.scale, p.Ratio()) }

// followPage sizes the stage and the picture to the canvas. One that is larger than
// the driver can draw gets fewer pixels to a point.
func (p *page) followPage() {
	if points := p.Points(); points != image.Pt(p.stage.Size()) {
		_ = p.stage.Resize(points.X, points.Y) // A canvas that is not displayed keeps its last size.
	}
	width, height := p.stage.Size()
	p.pixels = p.pixelsAt(min(p.ratio(), float64(p.limit)/float64(max(width, height))))
}

func (p *page) fit() error {
	pixels := p.pixelsAt(p.ratio())
	if max(pixels.X, pixels.Y) > p.limit {
		return fmt.Errorf("g3n: %d by %d pixels is more than this browser's %d each way; use a smaller size",
			pixels.X, pixels.Y, p.limit)
	}
	p.pixels = pixels
	return nil
}

func (p *page) poll(buf []renderer.Event) []renderer.Event {
	buf = p.Poll(buf)
	if !p.settings.hidden {
		p.followPage()
	}
	return buf
}

func (p *page) paint() error {
	if p.painter == nil {
		if p.lost() {
			return errContextLost
		}
		if err := p.startPainter(); err != nil {
			return err
		}
	}
	return p.painter.Paint(p.picture, p.pixels)
}

// draw lets the game go on unseen while the context is lost.
func (p *page) draw() error {
	defer p.AwaitFrame()
	if err := p.paint(); err != nil {
		if p.lost() {
			return nil
		}
		return err
	}
	if !p.settings.hidden {
		p.SetPixels(p.pixels)
		p.picture.Show()
	}
	return nil
}

func (p *page) screenshot() (img *image.RGBA, err error) {
	if err = p.paint(); err == nil {
		img = p.picture.Read()
	}
	if p.lost() {
		return nil, errContextLost
	}
	return img, err
}

// close ends the context, of which a browser grants only a few, unless the page's own
// canvas has it: that keeps its last picture, and may be opened again.
func (p *page) close() error {
	p.Close()
	if p.painter != nil {
		p.painter.Free()
		p.picture.Free()
	}
	if p.gl.Truthy() && !p.Borrowed() {
		if extension := p.gl.Call("getExtension", "WEBGL_lose_context"); extension.Truthy() {
			extension.Call("loseContext")
		}
	}
	return nil
}
