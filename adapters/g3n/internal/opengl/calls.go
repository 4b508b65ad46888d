//go:build cgo

package opengl

/*
// The OpenGL 3.3 calls that g3n's gls package lacks, by the addresses that GLFW gives.
#include <stdint.h>

#ifdef _WIN32
#define GLCALL __stdcall
#else
#define GLCALL
#endif

typedef unsigned int word;

static word call0(void *f) { return ((word (GLCALL *)(void))f)(); }
static word call1(void *f, word a) { return ((word (GLCALL *)(word))f)(a); }
static void call2(void *f, word a, word b) { ((void (GLCALL *)(word, word))f)(a, b); }
static void call3(void *f, word a, word b, word c) { ((void (GLCALL *)(word, word, word))f)(a, b, c); }
static void call4(void *f, word a, word b, word c, word d) {
	((void (GLCALL *)(word, word, word, word))f)(a, b, c, d);
}
static void call5(void *f, word a, word b, word c, word d, word e) {
	((void (GLCALL *)(word, word, word, word, word))f)(a, b, c, d, e);
}
static word fetch(void *f, word a) {
	word result = 0;
	((void (GLCALL *)(word, word *))f)(a, &result);
	return result;
}
static void discard(void *f, word name) { ((void (GLCALL *)(int, const word *))f)(1, &name); }
static word find(void *f, word program, const unsigned char *name) {
	return ((word (GLCALL *)(word, const unsigned char *))f)(program, name);
}
static void attribute(void *f, word index, int floats, word type, int stride, uintptr_t offset) {
	((void (GLCALL *)(word, int, word, unsigned char, int, const void *))f)(index, floats, type, 0, stride, (const void *)offset);
}
static void elements(void *f, word mode, int count, word type, uintptr_t offset, int instances) {
	((void (GLCALL *)(word, int, word, const void *, int))f)(mode, count, type, (const void *)offset, instances);
}
static void rows(void *f, word target, int y, int w, int h, word format, word type, const unsigned char *pixels) {
	((void (GLCALL *)(word, int, int, int, int, int, word, word, const void *))f)(target, 0, 0, y, w, h, format, type, pixels);
}
static void patch(void *f, word role, intptr_t offset, intptr_t size, const unsigned char *data) {
	((void (GLCALL *)(word, intptr_t, intptr_t, const void *))f)(role, offset, size, data);
}
static void blit(void *f, int w, int h, word mask, word filter) {
	((void (GLCALL *)(int, int, int, int, int, int, int, int, word, word))f)(0, 0, w, h, 0, 0, w, h, mask, filter);
}
*/
import "C"

import (
	"image"
	"unsafe"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// context is g3n's OpenGL state, with instancing, uniform blocks and framebuffers
// added. This file holds all of the device's C and unsafe code.
type context struct {
	*gls.GLS
	procs map[string]unsafe.Pointer // the addresses of C functions
}

func newContext(state *gls.GLS) context { return context{state, map[string]unsafe.Pointer{}} }

// proc returns a function of OpenGL 3.3, all of which the context has.
func (c context) proc(name string) unsafe.Pointer {
	p := c.procs[name]
	if p == nil {
		p = glfw.GetProcAddress(name)
		c.procs[name] = p
	}
	return p
}

func (c context) errorCode() uint32 { return uint32(C.call0(c.proc("glGetError"))) }

func (c context) limit(name uint32) int { return int(C.fetch(c.proc("glGetIntegerv"), C.word(name))) }

// alignRows says at what multiple of bytes each row of an uploaded picture starts.
func (c context) alignRows(bytes int) {
	C.call2(c.proc("glPixelStorei"), gls.UNPACK_ALIGNMENT, C.word(bytes))
}

func (c context) useProgram(program uint32) { C.call1(c.proc("glUseProgram"), C.word(program)) }

// connectBlock makes a program read its block of this name, if it uses it, from a slot.
func (c context) connectBlock(program uint32, name string, slot int) {
	text := append([]byte(name), 0)
	if index := C.find(c.proc("glGetUniformBlockIndex"), C.word(program), (*C.uchar)(&text[0])); index != gls.INVALID_INDEX {
		C.call3(c.proc("glUniformBlockBinding"), C.word(program), index, C.word(slot))
	}
}

func (c context) bindBlock(slot int, buffer uint32) {
	C.call3(c.proc("glBindBufferBase"), gls.UNIFORM_BUFFER, C.word(slot), C.word(buffer))
}

func (c context) advancePerInstance(location uint32) {
	C.call2(c.proc("glVertexAttribDivisor"), C.word(location), 1)
}

// attributes feeds shader inputs, from location on, out of the bound buffer. floats
// gives their sizes. It stands in for gls.VertexAttribPointer, which the race
// detector's pointer check stops.
func (c context) attributes(location uint32, floats []int, stride, offset int) {
	f := c.proc("glVertexAttribPointer")
	for _, n := range floats {
		C.attribute(f, C.word(location), C.int(n), gls.FLOAT, C.int(stride), C.uintptr_t(offset))
		location, offset = location+1, offset+4*n
	}
}

func (c context) drawElements(mode uint32, first, indices, instances int) {
	C.elements(c.proc("glDrawElementsInstanced"), C.word(mode), C.int(indices), gls.UNSIGNED_INT, C.uintptr_t(4*first), C.int(instances))
}

func (c context) drawArrays(mode uint32, vertices, instances int) {
	C.call4(c.proc("glDrawArraysInstanced"), C.word(mode), 0, C.word(vertices), C.word(instances))
}

// replaceRows copies pixels of this size to the bound texture, from row y on.
func (c context) replaceRows(y int, size image.Point, format, part uint32, pixels []byte) {
	C.rows(c.proc("glTexSubImage2D"), gls.TEXTURE_2D, C.int(y), C.int(size.X), C.int(size.Y),
		C.word(format), C.word(part), (*C.uchar)(&pixels[0]))
}

// patchBuffer copies data into the buffer that is bound in a role.
func (c context) patchBuffer(role uint32, offset int, data []byte) {
	C.patch(c.proc("glBufferSubData"), C.word(role), C.intptr_t(offset), C.intptr_t(len(data)), (*C.uchar)(&data[0]))
}

func (c context) newFramebuffer() uint32 { return uint32(C.fetch(c.proc("glGenFramebuffers"), 1)) }

func (c context) deleteFramebuffer(name uint32) {
	C.discard(c.proc("glDeleteFramebuffers"), C.word(name))
}

func (c context) bindFramebuffer(role, name uint32) {
	C.call2(c.proc("glBindFramebuffer"), C.word(role), C.word(name))
}

// attach makes a renderbuffer and joins it to the bound framebuffer.
func (c context) attach(point, format uint32, size image.Point, samples int) uint32 {
	buffer := C.fetch(c.proc("glGenRenderbuffers"), 1)
	C.call2(c.proc("glBindRenderbuffer"), gls.RENDERBUFFER, buffer)
	C.call5(c.proc("glRenderbufferStorageMultisample"),
		gls.RENDERBUFFER, C.word(samples), C.word(format), C.word(size.X), C.word(size.Y))
	C.call4(c.proc("glFramebufferRenderbuffer"), gls.FRAMEBUFFER, C.word(point), gls.RENDERBUFFER, buffer)
	return uint32(buffer)
}

// attachTexture joins a texture to the bound framebuffer.
func (c context) attachTexture(point, name uint32) {
	C.call5(c.proc("glFramebufferTexture2D"), gls.FRAMEBUFFER, C.word(point), gls.TEXTURE_2D, C.word(name), 0)
}

// dropColors says that the bound framebuffer has only depths.
func (c context) dropColors() {
	C.call1(c.proc("glDrawBuffer"), gls.NONE)
	C.call1(c.proc("glReadBuffer"), gls.NONE)
}

func (c context) deleteRenderbuffer(name uint32) {
	C.discard(c.proc("glDeleteRenderbuffers"), C.word(name))
}

func (c context) framebufferComplete() bool {
	return C.call1(c.proc("glCheckFramebufferStatus"), gls.FRAMEBUFFER) == gls.FRAMEBUFFER_COMPLETE
}

// blit copies between the framebuffers that are bound to read and to draw.
func (c context) blit(size image.Point, mask uint32) {
	C.blit(c.proc("glBlitFramebuffer"), C.int(size.X), C.int(size.Y), C.word(mask), gls.NEAREST)
}
