package replay

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Record returns the plugin "replay", which records the world's frames in the file
// at path, replacing what is there. Mount it first: it fails once the world has
// played a frame or drawn a random number.
//
// Each frame is written before its systems run, and the file is whole after each.
// So a program that crashes, hangs or is killed leaves a recording that ends with the
// frame at fault. A failed write is reported with the code "replay.write" and ends
// the recording, but not the game.
func Record(path string) world.Plugin {
	var recorders sync.Map // by world, since one Plugin value may serve several
	return world.Plugin{
		Name:     "replay",
		Settings: path,
		Mount: func(w *world.World) error {
			r, err := start(w, func() (file, error) { return os.Create(path) })
			if err == nil {
				recorders.Store(w, r)
			}
			return err
		},
		Unmount: func(w *world.World) {
			if r, ok := recorders.LoadAndDelete(w); ok {
				r.(*recorder).stop(nil)
			}
		},
	}
}

type file interface {
	io.WriterAt
	io.Closer
	Truncate(size int64) error
}

// recorder writes each frame over the file's last line, "end", and a new one after it.
type recorder struct {
	world   *world.World
	file    file // nil once stopped
	unwatch func()

	length        int64 // of the file without its last line
	sum           checksum
	width, height int
	buf           []byte
}

func start(w *world.World, create func() (file, error)) (*recorder, error) {
	seed, fresh := w.Seed()
	if !fresh || w.Frame() > 0 {
		return nil, errors.New("replay: the world has already played a frame or drawn a random number; mount Record first, right after world.New")
	}
	f, err := create()
	if err != nil {
		return nil, fmt.Errorf("replay: %w", err)
	}
	r := &recorder{world: w, file: f}
	r.buf = fmt.Appendf(nil, "%s %d\nseed %d\nstep %v\n", magic, version, seed, w.FixedStep())
	r.appendSize()
	if err := r.flush(); err != nil {
		return nil, errors.Join(fmt.Errorf("replay: %w", err), f.Close())
	}
	r.unwatch = w.WatchFrames(r.frame)
	return r, nil
}

func (r *recorder) frame(dt float64, events []renderer.Event) {
	r.buf = fmt.Appendf(r.buf[:0], "frame %v\n", dt) // %v has the fewest digits that read back exactly
	r.appendSize()
	for _, e := range events {
		switch e.Kind { // a world ignores any other kind
		case renderer.KeyDown, renderer.KeyUp:
			r.buf = fmt.Appendf(r.buf, "%v %v\n", e.Kind, e.Key)
		case renderer.CursorMoved, renderer.WheelTurned:
			r.buf = fmt.Appendf(r.buf, "%v %v %v\n", e.Kind, e.X, e.Y)
		case renderer.FocusLost, renderer.CloseRequested:
			r.buf = fmt.Appendf(r.buf, "%v\n", e.Kind)
		}
	}
	if err := r.flush(); err != nil {
		// The old last line fits where it was, even on a full disk.
		r.buf = r.buf[:0]
		if r.flush() == nil {
			err = errors.Join(err, r.file.Truncate(r.length+int64(len(r.buf))))
		}
		r.stop(fmt.Errorf("the recording ends before this frame: %w", err))
	}
}

func (r *recorder) appendSize() {
	if width, height := r.world.Renderer().Size(); width != r.width || height != r.height {
		r.width, r.height = width, height
		r.buf = fmt.Appendf(r.buf, "size %d %d\n", width, height)
	}
}

// flush adds the lines in buf to the file, in one write.
func (r *recorder) flush() error {
	length, sum := r.length+int64(len(r.buf)), r.sum.with(r.buf)
	r.buf = fmt.Appendf(r.buf, "end %v\n", sum)
	if _, err := r.file.WriteAt(r.buf, r.length); err != nil {
		return err
	}
	r.length, r.sum = length, sum
	return nil
}

func (r *recorder) stop(cause error) {
	if r.file == nil {
		return
	}
	r.unwatch()
	err := errors.Join(cause, r.file.Close())
	r.file = nil
	if err != nil {
		r.world.Report(world.LevelError, "replay.write", "replay: %w", err)
	}
}
