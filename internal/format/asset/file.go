package asset

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// system opens any path of the operating system.
type system struct{}

func (system) Open(name string) (fs.File, error) {
	opened, err := os.Open(name)
	return opened, withRemedy(err)
}

func (system) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// withRemedy explains the "not implemented" that a browser answers for every path.
func withRemedy(err error) error {
	if !errors.Is(err, syscall.ENOSYS) {
		return err
	}
	return fmt.Errorf("%w; a web page has no files, so embed them, and pass them to g3n.WithFS or to the loader", err)
}

// folder opens the files below a folder of the operating system. No link leads out of it.
type folder string

func (f folder) Open(name string) (fs.File, error) { return os.OpenInRoot(string(f), name) }

func (f folder) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	info, err := root.Stat(name)
	return info, errors.Join(err, root.Close())
}

type file struct {
	files fs.FS
	name  string
}

// stamp is what a file system says of a file's content. It may say nothing, or be wrong.
type stamp struct {
	size     int64
	modified time.Time
}

func stampOf(info fs.FileInfo) stamp { return stamp{max(info.Size(), 0), info.ModTime()} }

func (s stamp) equal(other stamp) bool {
	return s.size == other.size && s.modified.Equal(other.modified)
}

// settled reports whether a write from now on would change the stamp. Some file systems
// keep no times, and FAT keeps them to two seconds.
func (s stamp) settled() bool { return s.modified.Unix() > 0 && time.Since(s.modified) > 2*time.Second }

var errNotAFile = errors.New("it is a folder or a device, not a file")

func noFile(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNotAFile) }

func special(info fs.FileInfo) bool {
	return info.Mode()&(fs.ModeDir|fs.ModeDevice|fs.ModeCharDevice|fs.ModeNamedPipe|fs.ModeSocket) != 0
}

// open refuses what is not a file, and where it can before opening it, which for a pipe blocks.
func (f file) open() (fs.File, stamp, error) {
	if files, ok := f.files.(fs.StatFS); ok {
		if info, err := files.Stat(f.name); err == nil && special(info) {
			return nil, stamp{}, errNotAFile
		}
	}
	opened, err := f.files.Open(f.name)
	if err != nil {
		return nil, stamp{}, err
	}
	info, err := opened.Stat()
	switch {
	case err != nil || info == nil:
		return opened, stamp{}, nil
	case special(info):
		return nil, stamp{}, errors.Join(errNotAFile, opened.Close())
	}
	return opened, stampOf(info), nil
}

// read asks take for each byte that it will hold.
func (f file) read(take func(size int64) error) ([]byte, stamp, error) {
	opened, s, err := f.open()
	if err != nil {
		return nil, s, err
	}
	defer opened.Close() //nolint:errcheck // it is only read
	if err := take(s.size); err != nil {
		return nil, s, err
	}
	data, err := readAll(opened, s.size, take)
	return data, s, err
}

// readAll takes memory as bytes prove to be there, since the size in an archive is only
// declared. Those beyond the declared size have yet to be asked for.
func readAll(from io.Reader, declared int64, take func(size int64) error) ([]byte, error) {
	const first, growth = 4 << 20, 8
	data, taken := make([]byte, 0, min(declared, first)+1), declared // one more, to meet the end
	for {
		n, err := from.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		size := int64(len(data))
		if size > taken {
			if err := take(size - taken); err != nil {
				return nil, err
			}
			taken = size
		}
		switch {
		case err == io.EOF:
			return data, nil
		case err != nil:
			return nil, err
		case len(data) < cap(data):
		case size <= declared:
			data = append(make([]byte, 0, min(declared, growth*size)+1), data...)
		default:
			data = append(data, 0)[:size]
		}
	}
}
