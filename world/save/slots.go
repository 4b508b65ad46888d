package save

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/world"
)

const extension = ".save"

// Slots is a folder of named saves, one file each. A file is replaced in one step, so a
// crash or a full disk leaves the old save whole.
//
// A name is up to 200 bytes of any script, without the characters that some file system
// refuses (/ \ : * ? " < > |), and without a dot or space at either end. Any other
// gives an error that wraps [os.ErrInvalid]. Names may ignore case, as the file systems of
// Windows and macOS do: there "Quick" and "quick" are one slot.
//
// Its methods see the folder as it is after the autosaves that have begun. On Windows they
// wait up to two seconds for a file that another program has open. An error of the file
// system is wrapped.
type Slots struct {
	dir   string
	files *sync.RWMutex // read while a slot is open, and written to replace or delete one

	mu       sync.Mutex
	writing  chan struct{} // closed when the newest write is over
	lastTime time.Time
}

// Slot describes one save.
type Slot struct {
	Name string
	// Time is when it was saved.
	Time time.Time
	// Metadata is what [WithMetadata] gave.
	Metadata map[string]string
	// Err is set if even the start of the file cannot be read. Time is then the file's.
	Err error
}

// OpenSlots returns the slots in a folder, which it makes if need be.
// [os.UserConfigDir] is a good place for it.
//
// In a browser, the folder is a name in the site's local storage, and a relative one belongs
// to the page's folder. This package gives os.UserConfigDir an answer there, by setting HOME.
// The error for full storage wraps [syscall.ENOSPC], and for refused storage [os.ErrPermission].
func OpenSlots(dir string) (*Slots, error) {
	dir, err := medium.makeFolder(dir)
	if err != nil {
		return nil, fmt.Errorf("save: opening slots: %w", err)
	}
	s := &Slots{dir: dir, files: lockOf(dir), writing: make(chan struct{})}
	close(s.writing)
	return s, nil
}

// isDeviceName reports whether Windows takes a file of that name for a device.
func isDeviceName(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.ToLower(strings.TrimRight(stem, " "))
	if len(stem) == 4 && '0' <= stem[3] && stem[3] <= '9' {
		return stem[:3] == "com" || stem[:3] == "lpt"
	}
	return slices.Contains([]string{"con", "prn", "aux", "nul"}, stem)
}

type badName struct{}

func (badName) Error() string {
	return `a slot's name must be a plain file name of 1 to 200 bytes, without / \ : * ? " < > | or a dot or space at either end`
}

func (badName) Unwrap() error { return os.ErrInvalid }

func (s *Slots) path(name string) (string, error) {
	forbidden := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) }
	if name == "" || len(name) > 200 || !utf8.ValidString(name) || strings.ContainsFunc(name, forbidden) ||
		strings.Trim(name, ". ") != name || isDeviceName(name) {
		return "", badName{}
	}
	return filepath.Join(s.dir, name+extension), nil
}

// newest returns a channel that is closed when the writes begun so far are over.
func (s *Slots) newest() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.writing
}

// stamp returns the time for a save, later than the last one's even on a coarse clock.
func (s *Slots) stamp() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now := time.Now().Round(0); now.After(s.lastTime) {
		s.lastTime = now
	} else {
		s.lastTime = s.lastTime.Add(1)
	}
	return s.lastTime
}

// queue takes the next turn to write. The function it returns waits for that turn.
func (s *Slots) queue(path string, data []byte) (write func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	earlier, over := s.writing, make(chan struct{})
	s.writing = over
	return func() error {
		defer close(over)
		<-earlier
		return medium.replace(path, data, s.files)
	}
}

// Save is [Write] to the named slot.
func (s *Slots) Save(w *world.World, name string, opts ...Option) error {
	return s.save(w, name, settingsOf(opts))
}

// Autosave is [Slots.Save] that writes the file off the world's goroutine, so that play
// does not wait for the disk. Call it at a checkpoint, or from a [world.Timer].
//
// The world reports a failed write in a later frame, and closing it waits for the write.
func (s *Slots) Autosave(w *world.World, name string, opts ...Option) error {
	set := settingsOf(opts)
	set.background = true
	return s.save(w, name, set)
}

func (s *Slots) save(w *world.World, name string, set settings) error {
	doing := fmt.Sprintf("writing slot %q", name)
	path, err := s.path(name)
	if err != nil {
		return set.finish(w, doing, err)
	}
	return set.atRest(w, doing, func() error {
		data, err := capture(w, set.metadata, s.stamp())
		if err != nil {
			return err
		}
		write := s.queue(path, data)
		if !set.background {
			return write()
		}
		inBackground(w, write, func(err error) error { return set.finish(w, doing, err) })
		return nil
	})
}

// inBackground runs job on a goroutine of its own. Its result goes to finish at the start
// of a later frame, or as the world closes, and finish's error is reported.
func inBackground(w *world.World, job func() error, finish func(error) error) {
	rt, result := storeOf(w).Runtime(), make(chan error, 1)
	var link *scope.Link
	deliver := sync.OnceFunc(func() {
		link.Cancel()
		if err := finish(<-result); err != nil {
			rt.Report(err)
		}
	})
	link = rt.Root.Defer(deliver)
	go func() {
		result <- job()
		bridge.Of(w).Post(deliver)
	}()
}

// Load is [Read] from the named slot. If there is none, the error wraps [os.ErrNotExist].
func (s *Slots) Load(w *world.World, name string, opts ...Option) error {
	set, doing := settingsOf(opts), fmt.Sprintf("reading slot %q", name)
	// The file is read only when its turn comes, so that it follows a Save in the same frame.
	return set.atRest(w, doing, func() error {
		doc, err := s.read(name)
		if err != nil {
			return err
		}
		return restore(w, doc)
	})
}

func (s *Slots) read(name string) (*contents, error) {
	<-s.newest()
	s.files.RLock()
	defer s.files.RUnlock()
	f, err := s.open(name, time.Now().Add(patience))
	if err != nil {
		return nil, err
	}
	doc, err := readContents(f)
	return doc, errors.Join(err, f.Close())
}

func (s *Slots) open(name string, deadline time.Time) (io.ReadCloser, error) {
	path, err := s.path(name)
	if err != nil {
		return nil, err
	}
	return openPatiently(path, deadline)
}

func openPatiently(path string, deadline time.Time) (f io.ReadCloser, err error) {
	err = whileBusy(deadline, func() (fault error) {
		f, fault = medium.open(path)
		return fault
	})
	return f, err
}

// Delete removes the named slot. If there is none, the error wraps [os.ErrNotExist].
func (s *Slots) Delete(name string) error {
	path, err := s.path(name)
	if err == nil {
		<-s.newest()
		err = alter(s.files, func() error { return medium.remove(path) })
	}
	if err != nil {
		return fmt.Errorf("save: deleting slot %q: %w", name, err)
	}
	return nil
}

// List returns the slots, newest first. It reads only the start of each file.
func (s *Slots) List() ([]Slot, error) {
	<-s.newest()
	s.files.RLock()
	defer s.files.RUnlock()
	files, err := medium.list(s.dir)
	if err != nil {
		return nil, fmt.Errorf("save: listing slots: %w", err)
	}
	var slots []Slot
	deadline := time.Now().Add(patience)
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), extension); ok && !file.IsDir() {
			slot := s.describe(name, file, deadline)
			if deleted := errors.Is(slot.Err, os.ErrNotExist) && file.Type().IsRegular(); !deleted {
				slots = append(slots, slot)
			}
		}
	}
	slices.SortFunc(slots, func(a, b Slot) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.Name, b.Name)) })
	return slots, nil
}

func (s *Slots) describe(name string, file os.DirEntry, deadline time.Time) Slot {
	var head header
	f, err := s.open(name, deadline)
	if err == nil {
		head, _, err = readHeader(f)
		err = errors.Join(err, f.Close())
	}
	slot := Slot{Name: name, Time: time.Unix(0, head.Time), Metadata: head.Metadata, Err: err}
	if info, err := file.Info(); head.Time == 0 && err == nil {
		slot.Time = info.ModTime()
	}
	return slot
}
