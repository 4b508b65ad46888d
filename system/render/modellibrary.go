package render

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/world"
)

// library holds the files that entities name, those that failed too. A file
// outlives its last user until sweep, so that a new scene does not read it again.
type library struct {
	held    map[string]*modelFile
	garbage bool
	frame   uint64
	sweeps  uint64 // the frames that were no repeats

	badOwn, badSystem asset.Failures // of the adapter's files, and of the operating system's

	advised map[[2]string]bool // files, and what they were said to leave out
	advice  []string           // waits for the end of a pass, since listeners may change the world

	jobs jobs
}

type modelFile struct {
	model  *model.Model
	names  *catalog // of model, once it is needed
	err    error
	job    *job // that is yet to give those
	users  int
	frame  uint64 // in which it was tried
	spared uint64 // until so many sweeps
	noted  uint8  // a bit for each way of showing it whose warnings have been looked at
}

// hold returns a file that has been read, or has failed.
func (l *library) hold(name string, r renderer.RendererAdapter) *modelFile {
	file, fresh := l.entry(name)
	if fresh {
		file.model, file.err = shelfOf(r).load(name, l.loadUnlessBad)
	}
	file.wait()
	return file
}

// holdSoon returns a file that may still be read in the background.
func (l *library) holdSoon(name string, r renderer.RendererAdapter, pbr bool) *modelFile {
	file, fresh := l.entry(name)
	if fresh {
		file.job = l.jobs.start(shelfOf(r), name, pbr)
	}
	return file
}

// entry adds a user to a file. If it is fresh, the caller must read it.
func (l *library) entry(name string) (file *modelFile, fresh bool) {
	key := path.Clean(name)
	file = l.held[key]
	if fresh = file == nil || file.worthRetrying(l.frame); fresh {
		if l.held == nil {
			l.held, l.advised = map[string]*modelFile{}, map[[2]string]bool{}
		}
		file = &modelFile{frame: l.frame}
		l.held[key] = file
	}
	file.users++
	return file, fresh
}

func (f *modelFile) worthRetrying(frame uint64) bool {
	return f.err != nil && (f.users == 0 || f.frame != frame)
}

// wait takes the result of the file's job, if it has one.
func (f *modelFile) wait() {
	if f.job != nil {
		f.model, f.err = f.job.wait()
		f.job = nil
	}
}

// shelf is where an adapter's models lie.
type shelf struct {
	files fs.FS
	// orSystem is set behind a wrapper that has no Files of its own. Then the operating
	// system's are tried next, as programs with one rely on.
	orSystem bool
}

func shelfOf(r renderer.RendererAdapter) (s shelf) {
	if source, ok := renderer.As[renderer.FileSource](r); ok {
		s.files = source.Files()
	}
	_, own := r.(renderer.FileSource)
	s.orSystem = !own && s.files != nil
	return s
}

func (s shelf) load(name string, read func(fs.FS, string) (*model.Model, error)) (*model.Model, error) {
	m, err := read(s.files, name)
	if err == nil || !s.orSystem {
		return m, err
	}
	m, systemErr := read(nil, name)
	if _, absent := fs.Stat(s.files, path.Clean(name)); systemErr != nil && absent == nil {
		return nil, err // The adapter has the file, so what is wrong with that one matters.
	}
	return m, systemErr
}

func (l *library) loadUnlessBad(files fs.FS, name string) (m *model.Model, err error) {
	bad := &l.badOwn
	if files == nil {
		bad = &l.badSystem
	}
	err = bad.Try(name, func() (err error) {
		m, err = model.Load(files, name)
		return err
	})
	return m, err
}

// noteLeftOut looks at the warnings of an instance, if it is the file's first to be shown in its way.
func (l *library) noteLeftOut(name string, file *modelFile, instance *model.Instance, state *model.State) {
	way := uint8(1)
	if state.PBR {
		way <<= 1
	}
	if state.Lights {
		way <<= 2
	}
	if file.noted&way != 0 {
		return
	}
	file.noted |= way
	name, leftOut := path.Clean(name), strings.Join(instance.Warnings(), "; ")
	if said := [2]string{name, leftOut}; leftOut != "" && !l.advised[said] {
		l.advised[said] = true
		l.advice = append(l.advice, fmt.Sprintf("model %q is not shown in full: %s", name, leftOut))
	}
}

// advise tells what has been noted since the last call.
func (l *library) advise(w *world.World) {
	advice := l.advice
	l.advice = nil
	for _, message := range advice {
		w.Advise("render.model", "%s", message)
	}
}

func (l *library) release(file *modelFile) {
	if file != nil {
		file.users--
		l.garbage = l.garbage || file.users == 0
	}
}

// reprieveFrames is how long a file outlasts its use in a rewind. The next rollback or plan
// is likely to want it again.
const reprieveFrames = 120

// reprieve has the files in use outlast their last user.
func (l *library) reprieve() {
	for _, file := range l.held {
		if file.users > 0 && file.err == nil {
			file.spared = l.sweeps + reprieveFrames
		}
	}
}

// sweep ends a frame. One that is repeated lets no file go.
func (l *library) sweep(repeated bool) {
	l.frame++
	l.badOwn.NextFrame()
	l.badSystem.NextFrame()
	if repeated {
		l.reprieve()
		return
	}
	if l.sweeps++; !l.garbage {
		return
	}
	l.garbage = false
	maps.DeleteFunc(l.held, func(_ string, file *modelFile) bool {
		switch {
		case file.users > 0:
			return false
		case file.spared > l.sweeps:
			l.garbage = true
			return false
		case file.job != nil:
			file.job.cancel()
		}
		return true
	})
}

// close returns once no file is being read.
func (l *library) close() {
	for _, file := range l.held {
		if file.job != nil {
			file.job.cancel()
		}
	}
	l.jobs.running.Wait()
}
