package audio

import (
	"fmt"
	"io/fs"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio/internal/clip"
	"github.com/orrery-ecs/orrery/world"
)

// Seconds of play.
const (
	sweepEvery = 1  // and a bad file is looked at again
	keepLong   = 60 // a streamed file that nothing plays
)

// library reads each file once.
type library struct {
	files      fs.FS
	entries    map[string]*entry
	failures   asset.Failures
	now, swept float64
}

type entry struct {
	clip *clip.Clip
	err  error
	used float64
}

func newLibrary(w *world.World) *library {
	l := &library{entries: map[string]*entry{}}
	if source, ok := renderer.As[renderer.FileSource](w.Renderer()); ok {
		l.files = source.Files()
	}
	return l
}

func (l *library) get(name string) (*clip.Clip, error) {
	e := l.entries[name]
	if e == nil {
		e = l.load(name)
		l.entries[name] = e
	}
	e.used = l.now
	return e.clip, e.err
}

func (l *library) load(name string) *entry {
	e := &entry{}
	e.err = l.failures.Try(name, func() (err error) {
		e.clip, err = asset.Load(l.files, name, "a sound", clip.Decode)
		return err
	})
	if e.err != nil {
		e.err = fmt.Errorf("%q: %w", name, e.err)
	}
	return e
}

// age lets go of the music of earlier levels, and of errors, since a file may have been mended.
func (l *library) age(dt float64) {
	if l.now += dt; l.now < l.swept+sweepEvery {
		return
	}
	l.swept = l.now
	l.failures.NextFrame()
	for name, e := range l.entries {
		if e.err != nil || e.clip.Streamed() && l.now-e.used > keepLong+dt {
			delete(l.entries, name)
		}
	}
}
