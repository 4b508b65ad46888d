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
		var files fs.FS
		if source, ok := r.(renderer.FileSource); ok {
			files = source.Files()
		}
		if l.held == nil {
			l.held = map[string]*modelFile{}
		}
		file = &modelFile{}
		file.model, file.err = model.Load(files, name)
		l.held[key] = file
	}
	file.users++
	return file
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
