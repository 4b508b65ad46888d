// Package canvas is a window in a web page: a canvas element with its size, its input
// and its pace, and what a game may ask of it. It is empty but under GOOS=js.
//
//	c, err := canvas.Open(false)
//	for {
//		events = c.Poll(events[:0])
//		// draw on c.Element()
//		c.AwaitFrame()
//	}
package canvas
