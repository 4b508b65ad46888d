//go:build cgo

package g3n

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
static void attribute(void *f, word index, int floats, word type, int stride, uintptr_t offset) {
	((void (GLCALL *)(word, int, word, unsigned char, int, const void *))f)(index, floats, type, 0, stride, (const void *)offset);
}
static void elements(void *f, word mode, int count, word type, int instances) {
	((void (GLCALL *)(word, int, word, const void *, int))f)(mode, count, type, 0, instances);
}
static void rows(void *f, word target, int y, int w, int h, word format, word type, const unsigned char *pixels) {
	((void (GLCALL *)(word, int, int, int, int, int, word, word, const void *))f)(target, 0, 0, y, w, h, format, type, pixels);
}
static void blit(void *f, int w, int h, word mask, word filter) {
	((void (GLCALL *)(int, int, int, int, int, int, int, int, word, word))f)(0, 0, w, h, 0, 0, w, h, mask, filter);
}
*/
import "C"

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// device is g3n's OpenGL state, with instancing and framebuffers added. This
// file holds all of the adapter's C and unsafe code.
type device struct {
	*gls.GLS
	procs map[string]unsafe.Pointer
}

func newDevice() (*device, error) {
	state, err := gls.New()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	state.SetCheckErrors(false) // Otherwise any GL error ends the process.
	return &device{GLS: state, procs: map[string]unsafe.Pointer{}}, nil
}

// proc returns a function of OpenGL 3.3, all of which the context has.
func (d *device) proc(name string) unsafe.Pointer {
	p := d.procs[name]
	if p == nil {
		p = glfw.GetProcAddress(name)
		d.procs[name] = p
	}
	return p
}

// err returns the first GL error since the last call.
func (d *device) err() error {
	switch code := C.call0(d.proc("glGetError")); code {
	case gls.NO_ERROR:
		return nil
	case gls.OUT_OF_MEMORY:
		return fmt.Errorf("g3n: the graphics driver is out of memory (OpenGL error %#x)", code)
	default:
		return fmt.Errorf("g3n: OpenGL error %#x", code)
	}
}

func (d *device) limit(name uint32) int { return int(C.fetch(d.proc("glGetIntegerv"), C.word(name))) }

// sizeOf is the stride of a buffer of T.
func sizeOf[T any]() int {
	var v T
	return int(unsafe.Sizeof(v))
}

// upload replaces a buffer with items, which hold only numbers. Viewing them as
// bytes saves copying every instance every frame.
func upload[T any](d *device, target int, buffer uint32, items []T, usage uint32) {
	d.BindBuffer(target, buffer)
	first := (*byte)(unsafe.Pointer(unsafe.SliceData(items)))
	d.BufferData(uint32(target), len(items)*sizeOf[T](), first, usage)
}

// attributes feeds shader inputs, from first on, out of a buffer of T that starts at
// item start. floats gives their sizes. It stands in for gls.VertexAttribPointer,
// which the race detector's pointer check stops.
func attributes[T any](d *device, buffer uint32, start int, first uint32, floats ...int) {
	d.BindBuffer(gls.ARRAY_BUFFER, buffer)
	f, offset := d.proc("glVertexAttribPointer"), start*sizeOf[T]()
	for _, n := range floats {
		C.attribute(f, C.word(first), C.int(n), gls.FLOAT, C.int(sizeOf[T]()), C.uintptr_t(offset))
		first, offset = first+1, offset+4*n
	}
}

// newVertexArray binds a new vertex array with some inputs for each vertex,
// followed by some for each instance.
func (d *device) newVertexArray(perVertex, perInstance uint32) uint32 {
	array := d.GenVertexArray()
	d.BindVertexArray(array)
	for i := range perVertex + perInstance {
		d.EnableVertexAttribArray(i)
		if i >= perVertex {
			C.call2(d.proc("glVertexAttribDivisor"), C.word(i), 1)
		}
	}
	return array
}

func (d *device) drawTriangles(indices, instances int) {
	C.elements(d.proc("glDrawElementsInstanced"), gls.TRIANGLES, C.int(indices), gls.UNSIGNED_INT, C.int(instances))
}

func (d *device) drawQuads(instances int) {
	C.call4(d.proc("glDrawArraysInstanced"), gls.TRIANGLE_STRIP, 0, 4, C.word(instances))
}

// replaceRows copies some rows of img to the bound one-channel texture.
func (d *device) replaceRows(img *image.Alpha, from, to int) {
	C.rows(d.proc("glTexSubImage2D"), gls.TEXTURE_2D, C.int(from), C.int(img.Stride), C.int(to-from),
		gls.RED, gls.UNSIGNED_BYTE, (*C.uchar)(&img.Pix[from*img.Stride]))
}

func (d *device) newFramebuffer() uint32 { return uint32(C.fetch(d.proc("glGenFramebuffers"), 1)) }

func (d *device) newRenderbuffer() uint32 { return uint32(C.fetch(d.proc("glGenRenderbuffers"), 1)) }

func (d *device) bindFramebuffer(target, framebuffer uint32) {
	C.call2(d.proc("glBindFramebuffer"), C.word(target), C.word(framebuffer))
}

// attach sizes a renderbuffer and joins it to the bound framebuffer.
func (d *device) attach(point, buffer, format uint32, size image.Point, samples int) {
	C.call2(d.proc("glBindRenderbuffer"), gls.RENDERBUFFER, C.word(buffer))
	C.call5(d.proc("glRenderbufferStorageMultisample"),
		gls.RENDERBUFFER, C.word(samples), C.word(format), C.word(size.X), C.word(size.Y))
	C.call4(d.proc("glFramebufferRenderbuffer"), gls.FRAMEBUFFER, C.word(point), gls.RENDERBUFFER, C.word(buffer))
}

func (d *device) framebufferComplete() bool {
	return C.call1(d.proc("glCheckFramebufferStatus"), gls.FRAMEBUFFER) == gls.FRAMEBUFFER_COMPLETE
}

// copyColor copies one framebuffer to another, and resolves its samples.
func (d *device) copyColor(from, to uint32, size image.Point) {
	d.bindFramebuffer(gls.READ_FRAMEBUFFER, from)
	d.bindFramebuffer(gls.DRAW_FRAMEBUFFER, to)
	C.blit(d.proc("glBlitFramebuffer"), C.int(size.X), C.int(size.Y), gls.COLOR_BUFFER_BIT, gls.NEAREST)
}
