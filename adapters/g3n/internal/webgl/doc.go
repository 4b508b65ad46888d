// Package webgl is the [device.Device] of a browser, on WebGL 2. It is empty but under GOOS=js.
//
//	dev := webgl.New(canvas.Call("getContext", "webgl2"))
//	painter, err := paint.New(dev, scene)
//
// A call into JavaScript is costly, so it makes a few for each draw and none for an
// instance, and leaves out those that would change nothing. It evaluates no script,
// which a page's content security policy may forbid.
package webgl
