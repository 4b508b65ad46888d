package replay

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"sync"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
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
// the recording, but not the game. An event of a kind that package renderer does not
// have is left out, with the advice "replay.event".
//
// Only the frames of Update are recorded. What the game's systems simulate and rewind, they do
// again in a replay. If other code does so, the recording ends there, with the advice "replay.rewind".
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

	version       int
	warned        [256]bool // by kind of event
	length        int64     // of the file without its last line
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
	r := &recorder{world: w, file: f, version: 1}
	r.buf = fmt.Appendf(nil, "%sseed %d\nstep %v\n", firstLine, seed, w.FixedStep())
	r.appendSize()
	if err := r.flush(); err != nil {
		return nil, errors.Join(fmt.Errorf("replay: %w", err), f.Close())
	}
	r.unwatch = w.WatchFrames(r.frame)
	return r, nil
}

func (r *recorder) frame(dt float64, events []renderer.Event) {
	if r.endIfSteered(); r.file == nil || r.world.Simulating() {
		return
	}
	r.buf = fmt.Appendf(r.buf[:0], "frame %v\n", dt) // %v has the fewest digits that read back exactly
	r.appendSize()
	needs := r.version
	for _, e := range events {
		if _, known := layouts[e.Kind]; !known {
			continue
		}
		r.buf, needs = appendEvent(r.buf, e), max(needs, versionFor(e))
	}
	err := r.raiseVersion(needs)
	if err == nil {
		err = r.flush()
	}
	if err != nil {
		// The old last line fits where it was, even on a full disk.
		r.buf = r.buf[:0]
		if r.flush() == nil {
			err = errors.Join(err, r.file.Truncate(r.length+int64(len(r.buf))))
		}
		r.stop(fmt.Errorf("the recording ends before this frame: %w", err))
	}
	r.warnOfUnknown(events)
}

func (r *recorder) raiseVersion(to int) error {
	if to == r.version {
		return nil
	}
	r.version = to
	_, err := r.file.WriteAt([]byte(strconv.Itoa(to)), int64(len(magic+" ")))
	return err
}

func (r *recorder) endIfSteered() {
	if bridge.Of(r.world).Steered() {
		r.stop(nil)
		r.world.Advise("replay.rewind", "replay: the recording ends here, since code outside the frames has simulated one, "+
			"restored a snapshot or paused a history, which a replay would not do; ask for that from a system")
	}
}

// warnOfUnknown tells once of each kind of event that a file has no line for.
func (r *recorder) warnOfUnknown(events []renderer.Event) {
	for _, e := range events {
		if _, known := layouts[e.Kind]; !known && !r.warned[e.Kind] {
			r.warned[e.Kind] = true
			r.world.Advise("replay.event", "replay: the renderer sent an event of the unknown kind %d; "+
				"the recording leaves such events out, so a replay may differ", uint8(e.Kind))
		}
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
