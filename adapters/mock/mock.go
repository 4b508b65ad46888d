package mock

import (
	"io/fs"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// Renderer is a [renderer.RendererAdapter] that draws nothing. Use it from one
// goroutine at a time. Its scene can still be read after Close.
type Renderer struct {
	stage  *stage.Stage
	files  fs.FS
	frames int
	input  input
	window WindowState

	recording bool
	calls     []Call
	failures  map[string]failure
}

var _ renderer.RendererAdapter = (*Renderer)(nil)

// Option configures [New].
type Option func(*settings)

type settings struct {
	width, height int
	files         fs.FS
}

// WithSize sets the size of the screen in points. Default 1280 by 720.
func WithSize(width, height int) Option {
	return func(s *settings) { s.width, s.height = width, height }
}

// WithFS sets where textures and models are read from. Default: the operating
// system's files, relative to the working directory.
func WithFS(files fs.FS) Option { return func(s *settings) { s.files = files } }

// New returns a renderer with an empty scene. It panics on an invalid size.
func New(opts ...Option) *Renderer {
	s := settings{width: stage.DefaultWidth, height: stage.DefaultHeight}
	for _, option := range opts {
		option(&s)
	}
	r := &Renderer{stage: stage.Reading(s.files), files: s.files, window: WindowState{VSync: true}, failures: map[string]failure{}}
	if err := r.stage.Resize(s.width, s.height); err != nil {
		panic("mock: WithSize: " + err.Error())
	}
	return r
}

// Files implements [renderer.FileSource]: it returns what [WithFS] gave.
func (r *Renderer) Files() fs.FS { return r.files }
