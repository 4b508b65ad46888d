package main

import (
	"os"

	"github.com/orrery-ecs/orrery/world"
)

// watcher polls a path, so it also notices an editor that replaces the file by renaming.
type watcher struct {
	path  string
	timer world.Timer
	seen  os.FileInfo // nil while there is no file
}

func newWatcher(path string) watcher {
	seen, _ := os.Stat(path) // reading the file will give the error
	return watcher{path: path, timer: world.Timer{Duration: 0.2, Repeat: true}, seen: seen}
}

// changed reports once that the file has been written, replaced or removed.
func (w *watcher) changed(dt float64) bool {
	if w.timer.Tick(dt) == 0 {
		return false
	}
	before := w.seen
	w.seen, _ = os.Stat(w.path)
	if before == nil || w.seen == nil {
		return before != w.seen
	}
	return !os.SameFile(before, w.seen) || before.Size() != w.seen.Size() || !before.ModTime().Equal(w.seen.ModTime())
}
