package render

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"sync"
	"sync/atomic"

	"github.com/orrery-ecs/orrery/renderer/model"
)

// jobs reads files in the background, one after another, so that the game keeps a core.
type jobs struct {
	running sync.WaitGroup
	last    chan struct{} // closed when the newest job and all before it have ended
}

// job is the reading of one file.
type job struct {
	cancel context.CancelFunc
	hurry  chan struct{} // closed so that it does not wait its turn
	share  atomic.Uint64 // the bits of a float64
	done   chan struct{} // closed once the rest is set
	model  *model.Model
	err    error
}

func (js *jobs) start(from shelf, name string, pbr bool) *job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{cancel: cancel, hurry: make(chan struct{}), done: make(chan struct{})}
	before, after := js.last, make(chan struct{})
	if js.last = after; before == nil {
		before = make(chan struct{})
		close(before)
	}
	js.running.Go(func() {
		select {
		case <-before:
		case <-j.hurry:
		case <-ctx.Done():
		}
		j.run(ctx, from, name, pbr)
		<-before
		close(after)
	})
	return j
}

func (j *job) run(ctx context.Context, from shelf, name string, pbr bool) {
	defer close(j.done)
	defer j.cancel()
	defer func() { // A game's own file system may panic, and the world cannot catch that here.
		if cause := recover(); cause != nil {
			j.err = fmt.Errorf("model %q: panic: %v", name, cause)
		}
	}()
	var opts []model.LoadOption
	if !pbr {
		opts = append(opts, model.WithoutPBR())
	}
	j.model, j.err = from.load(name, func(files fs.FS, name string) (*model.Model, error) {
		return model.LoadContext(ctx, files, name, func(share float64) {
			j.share.Store(math.Float64bits(max(share, j.progress())))
		}, opts...)
	})
}

func (j *job) progress() float64 { return math.Float64frombits(j.share.Load()) }

func (j *job) ended() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// wait may be called once.
func (j *job) wait() (*model.Model, error) {
	close(j.hurry)
	<-j.done
	return j.model, j.err
}
