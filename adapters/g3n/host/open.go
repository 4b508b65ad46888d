//go:build cgo

package host

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gui"
	g3nrenderer "github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// Option configures [Open] and [Attach].
type Option func(*settings)

type settings struct{ files fs.FS }

// WithFS sets where the world's textures and models are read from, such as an embed.FS.
// Default: the operating system's files, relative to the working directory.
func WithFS(files fs.FS) Option { return func(s *settings) { s.files = files } }

// only is the one window that g3n allows in the life of a process.
var only struct {
	sync.Mutex
	taken bool                  // a Renderer is open
	g3n   *g3nrenderer.Renderer // if Open made the window
}

var errTaken = errors.New("host: g3n has only one window, and it is in use; close its renderer first, or use g3n.Open for more windows")

// Open opens g3n's window at a size in points, with an empty [Renderer.Scene] whose panels
// get input. Draw waits for the display.
//
// It fails while another Renderer is open, and if the program has made g3n's window itself.
// Where no window can be shown, the error wraps ErrUnavailable of package adapters/g3n.
func Open(title string, width, height int, opts ...Option) (*Renderer, error) {
	r := newRenderer(core.NewNode(), opts)
	if err := r.stage.Resize(width, height); err != nil {
		return nil, fmt.Errorf("host: %w", err)
	}
	only.Lock()
	defer only.Unlock()
	if only.taken {
		return nil, errTaken
	}
	if only.g3n == nil {
		if err := makeWindow(width, height); err != nil {
			return nil, err
		}
	}
	win := g3nWindow()
	r.context = context{window: win.Window, floats: true}
	err := r.context.run(func() error {
		if err := r.start(win, only.g3n); err != nil {
			return err
		}
		r.SetTitle(title)
		r.SetVSync(true)
		if err := r.size.Show(); err != nil {
			r.stop()
			return err
		}
		gui.Manager().Set(r.frame.scene)
		return nil
	})
	return r.opened(err)
}

// Attach joins a program that has made g3n's window, with app.App or window.Init, and draws
// scene with its renderer. The program's loop calls the world's Update where it cleared and
// rendered, and goes on polling events and swapping buffers. It also gives the scene to
// gui.Manager, as ever.
//
// Attach fails while another Renderer is open. Close leaves the window and the scene to the program.
func Attach(g3n *g3nrenderer.Renderer, scene *core.Node, opts ...Option) (*Renderer, error) {
	only.Lock()
	defer only.Unlock()
	win := g3nWindow()
	switch {
	case only.taken:
		return nil, errTaken
	case win == nil || only.g3n != nil:
		return nil, errors.New("host: the program has made no g3n window to attach to; call app.App or window.Init first, or use host.Open")
	case g3n == nil:
		return nil, errors.New("host: Attach got no renderer; pass that of the application")
	case scene == nil:
		return nil, errors.New("host: Attach got no scene; pass the root of the application's, or core.NewNode()")
	}
	r := newRenderer(scene, opts)
	r.context = context{window: win.Window}
	return r.opened(r.context.run(func() error {
		if err := r.start(win, g3n); err != nil {
			return err
		}
		return r.size.MatchWindow()
	}))
}

func newRenderer(scene *core.Node, opts []Option) *Renderer {
	var s settings
	for _, option := range opts {
		option(&s)
	}
	r := &Renderer{files: s.files}
	r.stage = stage.Reading(r.files)
	r.scenery, r.frame.stage, r.frame.scene = r.stage, r.stage, scene
	return r
}

func (r *Renderer) opened(err error) (*Renderer, error) {
	if err != nil {
		return nil, err
	}
	only.taken = true
	return r, nil
}

// g3nWindow returns nil if there is none yet, which g3n tells only by a panic.
func g3nWindow() (win *window.GlfwWindow) {
	defer func() { _ = recover() }()
	win, _ = window.Get().(*window.GlfwWindow)
	return win
}

// makeWindow leaves it hidden, and its context with no thread. The calling goroutine keeps its
// thread for good, since on Windows the window and its input belong to that.
func makeWindow(width, height int) error {
	if g3nWindow() != nil {
		return errors.New("host: g3n has only one window, and the program has made it; use host.Attach")
	}
	runtime.LockOSThread() // window.Init takes a lock of its own
	defer runtime.UnlockOSThread()
	if err := desktop.Connect(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	if _, err := desktop.CreateWindow(func() (*glfw.Window, error) { return initG3N(width, height) }); err != nil {
		return err
	}
	defer glfw.DetachCurrentContext()
	only.g3n = g3nrenderer.NewRenderer(g3nWindow().Gls())
	return only.g3n.AddDefaultShaders()
}

// initG3N returns neither a window nor an error if GLFW has only logged a refusal. g3n then
// goes on with a nil window.
func initG3N(width, height int) (*glfw.Window, error) {
	defer func() {
		cause := recover()
		if _, crashed := cause.(runtime.Error); cause != nil && !crashed {
			panic(cause)
		}
	}()
	if err := window.Init(width, height, ""); err != nil {
		return nil, err
	}
	return g3nWindow().Window, nil
}
