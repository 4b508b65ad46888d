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

	badOwn, badSystem asset.Failures // of the adapter's files, and of the operating system's

	advised map[string]string // by file: what it was last said to leave out
	advice  []string          // waits for the end of a pass, since listeners may change the world
}

type modelFile struct {
	model *model.Model
	err   error
	users int
	frame uint64 // in which it was tried
}

func (l *library) hold(name string, r renderer.RendererAdapter) *modelFile {
	key := path.Clean(name)
	file := l.held[key]
	if file == nil || file.worthRetrying(l.frame) {
		if l.held == nil {
			l.held, l.advised = map[string]*modelFile{}, map[string]string{}
		}
		file = &modelFile{frame: l.frame}
		if file.model, file.err = l.load(r, name); file.err == nil {
			l.noteLeftOut(key, file.model)
		}
		l.held[key] = file
	}
	file.users++
	return file
}

func (f *modelFile) worthRetrying(frame uint64) bool {
	return f.err != nil && (f.users == 0 || f.frame != frame)
}

// load reads from the adapter's files. Behind a wrapper that has no Files of
// its own it tries the operating system's next, as programs with one rely on.
func (l *library) load(r renderer.RendererAdapter, name string) (*model.Model, error) {
	var files fs.FS
	if source, ok := renderer.As[renderer.FileSource](r); ok {
		files = source.Files()
	}
	m, err := loadUnlessBad(&l.badOwn, files, name)
	if _, own := r.(renderer.FileSource); err == nil || own || files == nil {
		return m, err
	}
	m, systemErr := loadUnlessBad(&l.badSystem, nil, name)
	if _, absent := fs.Stat(files, path.Clean(name)); systemErr != nil && absent == nil {
		return nil, err // The adapter has the file, so what is wrong with that one matters.
	}
	return m, systemErr
}

func loadUnlessBad(bad *asset.Failures, files fs.FS, name string) (m *model.Model, err error) {
	err = bad.Try(name, func() (err error) {
		m, err = model.Load(files, name)
		return err
	})
	return m, err
}

func (l *library) noteLeftOut(name string, m *model.Model) {
	if leftOut := strings.Join(m.Warnings(), "; "); leftOut != "" && leftOut != l.advised[name] {
		l.advised[name] = leftOut
		l.advice = append(l.advice, fmt.Sprintf("model %q is not shown in full: %s", name, leftOut))
	}
}

// advise tells what the files read since the last call leave out, once for each file.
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

func (l *library) sweep() {
	l.frame++
	l.badOwn.NextFrame()
	l.badSystem.NextFrame()
	if l.garbage {
		l.garbage = false
		maps.DeleteFunc(l.held, func(_ string, file *modelFile) bool { return file.users == 0 })
	}
}
