package canvas

import (
	"errors"
	"fmt"
	"image"
	"sync"
	"syscall/js"

	"github.com/orrery-ecs/orrery/renderer"
)

// ID is the id of the canvas that a page may provide.
const ID = "orrery"

// fillWindow is the style of a canvas that covers the page.
var fillWindow = map[string]string{"position": "fixed", "left": "0", "top": "0", "width": "100%", "height": "100%"}

// inUse is the open Canvas that has the page's own element, which no second one may take.
var inUse *Canvas

// Canvas is a canvas element, and all that the user does to it.
type Canvas struct {
	window, document, element js.Value

	hidden, borrowed bool
	pixels           image.Point
	undo             []func() // what Close must do

	pace     pace
	keyboard keyboard
	pointers pointers
	wishes   wishes
	pads     pads

	// The browser calls listeners on goroutines of their own.
	mu     sync.Mutex
	events []renderer.Event
}

// Open takes the page's canvas, or else adds one that fills the window. A hidden one is
// no part of the page, and has no input.
func Open(hidden bool) (*Canvas, error) {
	c := &Canvas{window: js.Global(), document: js.Global().Get("document"), hidden: hidden}
	if !c.document.Truthy() {
		return nil, errors.New("there is no web page to draw in; run it in a browser, outside a worker, or use adapters/mock")
	}
	if err := c.findElement(); err != nil {
		return nil, err
	}
	c.startPace()
	if !hidden {
		c.listenToKeys()
		c.listenToPointers()
		c.listenToGrants()
		c.startPads()
	}
	return c, nil
}

func (c *Canvas) findElement() error {
	if own := c.document.Call("getElementById", ID); own.Truthy() && !c.hidden && inUse == nil {
		if !own.InstanceOf(c.window.Get("HTMLCanvasElement")) {
			return fmt.Errorf("the page's element with the id %q is a <%s>; make it a <canvas>", ID, own.Get("localName").String())
		}
		c.element, c.borrowed, inUse = own, true, c
		c.onClose(func() { inUse = nil })
		return nil
	}
	c.element = c.document.Call("createElement", "canvas")
	if !c.hidden {
		restyle(c.element, fillWindow)
		c.add(c.element)
	}
	return nil
}

// add puts an element in the page until Close. A script in the head may run before there is a body.
func (c *Canvas) add(element js.Value) {
	parent := c.document.Get("body")
	if !parent.Truthy() {
		parent = c.document.Get("documentElement")
	}
	parent.Call("append", element)
	c.onClose(func() { element.Call("remove") })
}

// Element returns the HTMLCanvasElement.
func (c *Canvas) Element() js.Value { return c.element }

// Borrowed reports whether the element is the page's own, and so outlasts Close.
func (c *Canvas) Borrowed() bool { return c.borrowed }

// Points returns the size that the page gives the canvas: none while it is not displayed.
func (c *Canvas) Points() image.Point {
	return image.Pt(c.element.Get("clientWidth").Int(), c.element.Get("clientHeight").Int())
}

// Ratio returns the display's pixels to a point, which the page's zoom is a part of.
func (c *Canvas) Ratio() float64 { return c.window.Get("devicePixelRatio").Float() }

// SetPixels sizes the canvas's picture, and keeps its size in the page.
func (c *Canvas) SetPixels(pixels image.Point) {
	if pixels == c.pixels {
		return
	}
	c.pixels = pixels
	before := c.Points()
	c.element.Set("width", pixels.X)
	c.element.Set("height", pixels.Y)
	// A side that CSS leaves open follows the picture, and on HiDPI would grow without end.
	if c.Points().X != before.X {
		restyle(c.element, map[string]string{"width": fmt.Sprint(before.X, "px")})
	}
	if c.Points().Y != before.Y {
		restyle(c.element, map[string]string{"aspect-ratio": fmt.Sprint(before.X, "/", before.Y)})
	}
}

// Listen calls handle for the canvas's events of a name, until Close. It must not block.
func (c *Canvas) Listen(name string, handle func(event js.Value)) { c.listen(c.element, name, handle) }

func (c *Canvas) listen(target js.Value, name string, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any { handle(args[0]); return nil })
	target.Call("addEventListener", name, listener, map[string]any{"passive": false})
	c.onClose(func() {
		target.Call("removeEventListener", name, listener)
		listener.Release()
	})
}

func (c *Canvas) queue(e renderer.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.events = append(c.events, e)
}

// Poll appends the input since the last call to buf.
func (c *Canvas) Poll(buf []renderer.Event) []renderer.Event {
	c.breathe(longestPoll)
	c.pollPads()
	c.mu.Lock()
	defer c.mu.Unlock()
	buf = append(buf, c.events...)
	c.events = c.events[:0]
	return buf
}

func (c *Canvas) onClose(undo func()) { c.undo = append(c.undo, undo) }

// Close stops listening, and takes out of the page what Open put there.
func (c *Canvas) Close() {
	for i := len(c.undo) - 1; i >= 0; i-- {
		c.undo[i]()
	}
	c.undo = nil
}
