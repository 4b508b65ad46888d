package asset

import (
	"errors"
	"hash/maphash"
	"io"
	"io/fs"
	"path"
	"slices"
)

// sighting is a file as a reader found it.
type sighting struct {
	file
	absent  bool
	stamp   stamp
	settled bool
	sum     uint64
}

var seed = maphash.MakeSeed()

func checksum(data []byte) uint64 { return maphash.Bytes(seed, data) }

// looksChanged goes by what can be learnt without opening the file.
func (s *sighting) looksChanged() bool {
	files, ok := s.files.(fs.StatFS)
	if !ok {
		return false
	}
	info, err := files.Stat(s.name)
	if err != nil || special(info) {
		return !s.absent
	}
	return s.absent || !stampOf(info).equal(s.stamp)
}

// changed reads the file again, unless its stamp can be trusted.
func (s *sighting) changed() bool {
	opened, now, err := s.open()
	if err != nil {
		return !s.absent || !noFile(err)
	}
	defer opened.Close() //nolint:errcheck // it is only read
	if s.absent || !now.equal(s.stamp) {
		return true
	}
	if s.settled {
		return false
	}
	s.settled = now.settled()
	var sum maphash.Hash
	sum.SetSeed(seed)
	_, err = io.Copy(&sum, io.LimitReader(opened, MaxMemory+1))
	return err != nil || sum.Sum64() != s.sum
}

// blamed is an error that comes again for as long as some files stay as they are.
type blamed struct {
	error
	seen []sighting
}

func (b *blamed) Unwrap() error { return b.error }

// Blame marks err, if any, as caused by the files that have been read, for [Failures].
// It leaves alone one that costs nothing to get again, or that may pass.
func (r *Reader) Blame(err error) error {
	if err == nil || r.unsure || len(r.seen) == 0 || r.seen[0].absent {
		return err
	}
	return &blamed{err, slices.Clone(r.seen)}
}

// Failures remembers the bad assets of one file system, so that each is decoded once
// however many ask for it, and again when one of its files has changed. The zero value is ready.
type Failures struct {
	known map[string]*failure
	frame uint64
}

type failure struct {
	err     error
	seen    []sighting
	checked uint64 // the frame in which the files were last opened
}

// Try returns what load returns, or without calling it the error that it would.
func (f *Failures) Try(name string, load func() error) error {
	key := path.Clean(name)
	if known := f.known[key]; known != nil && known.stands(f.frame) {
		return known.err
	}
	delete(f.known, key)
	err := load()
	if cause, ok := errors.AsType[*blamed](err); ok {
		if f.known == nil {
			f.known = map[string]*failure{}
		}
		f.known[key] = &failure{err, cause.seen, f.frame}
	}
	return err
}

// NextFrame ends a frame. The files of a bad asset are opened at most once in each.
func (f *Failures) NextFrame() { f.frame++ }

func (f *failure) stands(frame uint64) bool {
	for i := range f.seen {
		if s := &f.seen[i]; s.looksChanged() || f.checked != frame && s.changed() {
			return false
		}
	}
	f.checked = frame
	return true
}
