package save

import (
	"io"
	"os"
	"path/filepath"
	"sync"
)

// storage is where slots are kept. Its errors are those of package os.
type storage interface {
	// makeFolder returns the folder's absolute path.
	makeFolder(dir string) (string, error)
	// replace gives path new contents in one step, while it holds the folder's lock.
	replace(path string, data []byte, folder sync.Locker) error
	open(path string) (io.ReadCloser, error)
	remove(path string) error
	list(dir string) ([]os.DirEntry, error)
}

// medium is the disk, except in a browser.
var medium storage = disk{}

type disk struct{}

func (disk) makeFolder(dir string) (string, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	return filepath.Abs(dir)
}

func (disk) replace(path string, data []byte, folder sync.Locker) error {
	return replaceFile(path, data, folder)
}

func (disk) open(path string) (io.ReadCloser, error) { return os.Open(path) }
func (disk) remove(path string) error                { return os.Remove(path) }
func (disk) list(dir string) ([]os.DirEntry, error)  { return os.ReadDir(dir) }
