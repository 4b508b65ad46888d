// Package opengl is the painter's device for OpenGL 3.3. It needs cgo.
//
//	gl, err := gls.New() // with a context current
//	painter, err := paint.New(opengl.New(gl), scene)
//
// Whatever state gls caches is set through gls, so g3n's own renderer can share
// the context. That renderer also remembers its program, which a draw replaces:
// see [Device.Borrow].
package opengl
