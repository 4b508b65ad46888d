// Package asset opens the files that a game names, of whatever kind, with the same
// checks, and remembers those that are bad.
//
//	img, err := asset.Load(files, "art/crate.png", "a texture", texture.Decode)
//
// A kind that takes several files, or much more memory than its bytes, uses a [Reader].
package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
)

// MaxMemory is the most bytes that loading one asset may ask for.
const MaxMemory = 1 << 30

// Load reads a file and decodes it. If files is nil, name is a path of the operating
// system. kind is for messages, as [Reader.Kind].
func Load[T any](files fs.FS, name, kind string, decode func([]byte) (T, error)) (v T, err error) {
	r := Reader{Files: files, Name: name, Kind: kind, Limit: MaxMemory}
	data, err := r.Read()
	if err == nil {
		v, err = decode(data)
	}
	return v, r.Blame(err)
}

// Reader reads the files of one asset, and counts the memory that it asks for.
type Reader struct {
	// Files is nil for the operating system's.
	Files fs.FS
	// Name is the path of the asset's own file.
	Name string
	// Kind is what messages call the asset, such as "a model".
	Kind string
	// Limit is the most bytes that it may take.
	Limit int64
	// Confined refuses a Name that leads out of Files even if Files would open it, as one
	// that only wraps os.Open does. It is for a kind that names further files.
	Confined bool

	used   int64
	seen   []sighting
	unsure bool // a read failed in a way that may pass
}

// Take must succeed before count items of a size in bytes are allocated.
func (r *Reader) Take(count int64, size int) error {
	if count < 0 || count > (r.Limit-r.used)/int64(size) {
		return fmt.Errorf("too large: it needs %.0f MiB more, and %s may take %d MiB in all",
			float64(count)*float64(size)/(1<<20), r.Kind, r.Limit>>20)
	}
	r.used += count * int64(size)
	return nil
}

// Read returns the bytes of the asset's own file.
func (r *Reader) Read() ([]byte, error) {
	switch name := path.Clean(r.Name); {
	case r.Name == "":
		return nil, badPath("the path is empty")
	case r.Files == nil:
		return r.read(file{system{}, r.Name})
	case fs.ValidPath(name):
		return r.read(file{r.Files, name})
	case !r.Confined:
		if data, err := r.read(file{r.Files, name}); !errors.Is(err, fs.ErrInvalid) && !errors.Is(err, fs.ErrNotExist) {
			return data, err
		}
	}
	return nil, badPath("the path leaves the file system; give one from its root, with no leading slash")
}

// ErrOutside means that a path given to [Reader.ReadBeside] leads where it may not.
var ErrOutside = errors.New("it leaves the asset's files")

// ReadBeside returns the bytes of a file that the asset names, by a path from its own
// folder. That may not leave Files or, if there are none, the folder.
func (r *Reader) ReadBeside(name string) ([]byte, error) {
	f := file{folder(filepath.Dir(r.Name)), path.Clean(name)}
	if r.Files != nil {
		f = file{r.Files, path.Join(path.Dir(r.Name), name)}
	}
	if path.IsAbs(name) || !fs.ValidPath(f.name) {
		return nil, ErrOutside
	}
	return r.read(f)
}

func (r *Reader) read(f file) ([]byte, error) {
	var tooLarge error
	data, s, err := f.read(func(size int64) error {
		tooLarge = r.Take(size, 1)
		return tooLarge
	})
	switch {
	case err == nil:
		r.seen = append(r.seen, sighting{file: f, stamp: s, settled: s.settled(), sum: checksum(data)})
	case tooLarge != nil: // whatever it holds
		r.seen = append(r.seen, sighting{file: f, stamp: s, settled: true})
	case noFile(err):
		r.seen = append(r.seen, sighting{file: f, absent: true})
	default:
		r.unsure = true
	}
	switch {
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("the file is a Git LFS pointer; run git lfs pull")
	}
	return data, nil
}

// badPath is a path that no file can have. File systems differ in what they call that.
type badPath string

func (e badPath) Error() string      { return string(e) }
func (badPath) Is(target error) bool { return target == fs.ErrInvalid || target == fs.ErrNotExist }
