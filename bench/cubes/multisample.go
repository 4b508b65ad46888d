//go:build !older

package main

/*
// The framebuffer calls that g3n lacks, by the addresses that GLFW gives.
typedef unsigned int word;

static word generate(void *f) { word name = 0; ((void (*)(int, word *))f)(1, &name); return name; }
static void bindTo(void *f, word target, word name) { ((void (*)(word, word))f)(target, name); }
static void allocate(void *f, word target, int samples, word format, int w, int h) {
	((void (*)(word, int, word, int, int))f)(target, samples, format, w, h);
}
static void attach(void *f, word target, word point, word kind, word name) {
	((void (*)(word, word, word, word))f)(target, point, kind, name);
}
static void blit(void *f, int w, int h, word mask, word filter) {
	((void (*)(int, int, int, int, int, int, int, int, word, word))f)(0, 0, w, h, 0, 0, w, h, mask, filter);
}
*/
import "C"

import (
	"github.com/g3n/engine/gls"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// multisampler gives plain g3n its anti-aliasing. Xvfb's windows have one sample to
// a pixel whatever is asked for, so it draws off the screen, as the adapter does.
type multisampler struct {
	framebuffer   C.word
	width, height C.int
}

func newMultisampler(s scene) *multisampler {
	proc := glfw.GetProcAddress
	m := &multisampler{C.generate(proc("glGenFramebuffers")), C.int(s.Width), C.int(s.Height)}
	m.begin()
	for point, format := range map[C.word]C.word{gls.COLOR_ATTACHMENT0: gls.RGBA8, gls.DEPTH_ATTACHMENT: gls.DEPTH_COMPONENT24} {
		buffer := C.generate(proc("glGenRenderbuffers"))
		C.bindTo(proc("glBindRenderbuffer"), gls.RENDERBUFFER, buffer)
		C.allocate(proc("glRenderbufferStorageMultisample"), gls.RENDERBUFFER, C.int(s.Samples), format, m.width, m.height)
		C.attach(proc("glFramebufferRenderbuffer"), gls.FRAMEBUFFER, point, gls.RENDERBUFFER, buffer)
	}
	return m
}

func (m *multisampler) begin() { bindFramebuffer(gls.FRAMEBUFFER, m.framebuffer) }

// resolve copies the picture to the window.
func (m *multisampler) resolve() {
	bindFramebuffer(gls.DRAW_FRAMEBUFFER, 0)
	C.blit(glfw.GetProcAddress("glBlitFramebuffer"), m.width, m.height, gls.COLOR_BUFFER_BIT, gls.NEAREST)
	bindFramebuffer(gls.READ_FRAMEBUFFER, 0)
}

func bindFramebuffer(target, name C.word) {
	C.bindTo(glfw.GetProcAddress("glBindFramebuffer"), target, name)
}
