package render

import (
	"io/fs"
	"maps"
	"path"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

// library holds the files that entities name, those that failed too. A file
// outlives its last user until sweep, so that a new scene does not read it again.
type library struct {
	held    map[string]*modelFile
	garbage bool
}

type modelFile struct {
	model *model.Model
	err   error
	users int
}

func (l *library) hold(name string, r renderer.RendererAdapter) *modelFile {
	key := path.Clean(name)
	file := l.held[key]
	if file == nil || file.err != nil && file.users == 0 {
		if l.held == nil {
			l.held = map[string]*modelFile{}
		}
		file = &modelFile{}
		file.model, file.err = loadModel(r, name)
		l.held[key] = file
	}
	file.users++
	return file
}

// loadModel reads from the adapter's files. Behind a wrapper that has no Files of
// its own it tries the operating system's next, as programs with one rely on.
func loadModel(r renderer.RendererAdapter, name string) (*model.Model, error) {
	var files fs.FS
	if source, ok := renderer.As[renderer.FileSource](r); ok {
		files = source.Files()
	}
	m, err := model.Load(files, name)
	if _, own := r.(renderer.FileSource); err == nil || own || files == nil {
		return m, err
	}
	m, systemErr := model.Load(nil, name)
	if _, absent := fs.Stat(files, path.Clean(name)); systemErr != nil && absent == nil {
		return nil, err // The adapter has the file, so what is wrong with that one matters.
	}
	return m, systemErr
}

func (l *library) release(file *modelFile) {
	if file != nil {
		file.users--
		l.garbage = l.garbage || file.users == 0
	}
}

func (l *library) sweep() {
	if l.garbage {
		l.garbage = false
		maps.DeleteFunc(l.held, func(_ string, file *modelFile) bool { return file.users == 0 })
	}
}
