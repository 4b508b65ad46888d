//go:build cgo

package opengl

import "github.com/g3n/engine/gls"

// Borrow takes the context from g3n's renderer, until [Device.Return].
func (d *Device) Borrow() {
	d.lender = uint32(d.gl.limit(gls.CURRENT_PROGRAM))
	d.Forget()
}

// Return puts back what g3n's renderer takes for granted. Its materials set all else.
func (d *Device) Return() {
	const defaultAlignment = 4
	d.gl.useProgram(d.lender)
	d.gl.BindVertexArray(0)
	d.gl.alignRows(defaultAlignment)
	d.gl.DepthMask(true) // or a Clear would leave the depths
}
