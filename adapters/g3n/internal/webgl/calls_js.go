package webgl

import "syscall/js"

// WebGL's numbers, which are those of OpenGL.
const (
	glPoints, glLines, glTriangles, glTriangleStrip = 0x0, 0x1, 0x4, 0x5
	glOne, glOneMinusSrcAlpha                       = 0x1, 0x303
	glZero, glSrcColor                              = 0x0, 0x300
	glDepthBit, glColorBit                          = 0x100, 0x4000
	glLessOrEqual                                   = 0x203
	glOutOfMemory                                   = 0x505
	glClockwise, glCounterClockwise                 = 0x900, 0x901

	glCullFace, glDepthTest, glBlend, glPolygonOffsetFill = 0xB44, 0xB71, 0xBE2, 0x8037
	glUnsignedByte, glUnsignedInt, glFloat                = 0x1401, 0x1405, 0x1406

	glArrayBuffer, glElementArrayBuffer, glUniformBuffer = 0x8892, 0x8893, 0x8A11
	glStaticDraw, glDynamicDraw                          = 0x88E4, 0x88E8

	glTexture2D, glTexture0, glUnpackAlignment             = 0xDE1, 0x84C0, 0xCF5
	glRed, glRGBA                                          = 0x1903, 0x1908
	glR8, glRGBA8, glSRGB8Alpha8, glDepth24                = 0x8229, 0x8058, 0x8C43, 0x81A6
	glMagFilter, glMinFilter, glWrapS, glWrapT             = 0x2800, 0x2801, 0x2802, 0x2803
	glRGB, glDepthComponent, glHalfFloat, glSharedExponent = 0x1907, 0x1902, 0x140B, 0x8C3E
	glRGB9E5, glRGBA16F, glRGBA32F                         = 0x8C3D, 0x881A, 0x8814
	glNearest, glCompareMode, glCompareToTexture           = 0x2600, 0x884C, 0x884E
	glRepeat, glClampToEdge, glMirroredRepeat              = 0x2901, 0x812F, 0x8370

	glFragmentShader, glVertexShader, glLinkStatus = 0x8B30, 0x8B31, 0x8B82
	glInvalidIndex                                 = 0xFFFFFFFF

	glFramebuffer, glReadFramebuffer, glDrawFramebuffer = 0x8D40, 0x8CA8, 0x8CA9
	glRenderbuffer, glFramebufferComplete               = 0x8D41, 0x8CD5
	glColorAttachment, glDepthAttachment                = 0x8CE0, 0x8D00
	glMaxRenderbufferSize, glMaxSamples                 = 0x84E8, 0x8D57
)

// context is a WebGL2RenderingContext. The methods that every frame needs are bound
// once, since a call by name decodes the name each time.
type context struct {
	js.Value

	bindBuffer, bindBufferBase, bufferData     js.Value
	activeTexture, bindTexture, texParameteri  js.Value
	bufferSubData, texSubImage2D               js.Value
	useProgram, bindVertexArray                js.Value
	uniform4f, vertexAttribPointer             js.Value
	enable, disable, blendFunc                 js.Value
	depthMask, polygonOffset, frontFace        js.Value
	drawArraysInstanced, drawElementsInstanced js.Value
	bindFramebuffer, blitFramebuffer           js.Value
	viewport, clearColor, clear                js.Value

	// staging is the Uint8Array through which bytes pass, since WebGL cannot see Go's memory.
	staging     js.Value
	stagingSize int
}

func newContext(gl js.Value) context {
	c := context{Value: gl}
	for name, method := range map[string]*js.Value{
		"bindBuffer": &c.bindBuffer, "bindBufferBase": &c.bindBufferBase, "bufferData": &c.bufferData,
		"activeTexture": &c.activeTexture, "bindTexture": &c.bindTexture, "texParameteri": &c.texParameteri,
		"bufferSubData": &c.bufferSubData, "texSubImage2D": &c.texSubImage2D,
		"useProgram": &c.useProgram, "bindVertexArray": &c.bindVertexArray,
		"uniform4f": &c.uniform4f, "vertexAttribPointer": &c.vertexAttribPointer,
		"enable": &c.enable, "disable": &c.disable, "blendFunc": &c.blendFunc,
		"depthMask": &c.depthMask, "polygonOffset": &c.polygonOffset, "frontFace": &c.frontFace,
		"drawArraysInstanced": &c.drawArraysInstanced, "drawElementsInstanced": &c.drawElementsInstanced,
		"bindFramebuffer": &c.bindFramebuffer, "blitFramebuffer": &c.blitFramebuffer,
		"viewport": &c.viewport, "clearColor": &c.clearColor, "clear": &c.clear,
	} {
		*method = gl.Get(name).Call("bind", gl)
	}
	return c
}

// mostKept is the size of the largest staging array that outlasts its use.
const mostKept = 16 << 20

// room returns a Uint8Array of at least this size, which is good until the next call.
func (c *context) room(size int) js.Value {
	if size > mostKept {
		return js.Global().Get("Uint8Array").New(size)
	}
	if size > c.stagingSize {
		c.stagingSize = min(2*size, mostKept)
		c.staging = js.Global().Get("Uint8Array").New(c.stagingSize)
	}
	return c.staging
}

// staged returns a Uint8Array that starts with data, which is good until the next call.
func (c *context) staged(data []byte) js.Value {
	array := c.room(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// stagedAs is staged for pixels, whose array must be of the type of their parts.
func (c *context) stagedAs(part int, pixels []byte) js.Value {
	switch array := c.staged(pixels); part {
	case glFloat:
		return js.Global().Get("Float32Array").New(array.Get("buffer"), 0, len(pixels)/4)
	case glSharedExponent:
		return js.Global().Get("Uint32Array").New(array.Get("buffer"), 0, len(pixels)/4)
	default:
		return array
	}
}

// offers turns an extension on, if there is one of this name.
func (c *context) offers(extension string) bool { return c.Call("getExtension", extension).Truthy() }

// limit returns 0 if the context is lost.
func (c *context) limit(name int) int {
	if value := c.Call("getParameter", name); value.Truthy() {
		return value.Int()
	}
	return 0
}
