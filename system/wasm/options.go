package wasm

import (
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
)

// Option sets what a module may do. Given to [Plugin] it holds for all modules, and
// given to [Modules.Load] for that one, after the plugin's.
type Option func(*settings)

type settings struct {
	timeLimit   time.Duration
	memoryLimit int64
	manualStep  bool
	rewind      bool
	realClock   bool
	ownRandom   bool
	logger      *slog.Logger
	system      wazero.ModuleConfig
	imports     map[string]any
}

func configure(opts []Option) settings {
	s := settings{timeLimit: time.Second, memoryLimit: 64 << 20, system: wazero.NewModuleConfig(), imports: map[string]any{}}
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

func (s *settings) importNames() []string { return slices.Sorted(maps.Keys(s.imports)) }

// tableEntries is how many entries a guest's tables may have together.
func (s *settings) tableEntries() uint64 {
	const least, bytesEach = 1 << 20, 8
	return uint64(max(least, s.memoryLimit/bytesEach))
}

// WithAutoStep sets whether [StepSystem] calls the export "step", as it does by default.
// With false that is an export like any other, of any signature, for the game to call.
func WithAutoStep(on bool) Option { return func(s *settings) { s.manualStep = !on } }

// WithRewind puts the guest into the snapshots and checksums of package world/rewind: its
// memory, its globals, its default clock and random bytes, and whether it has stopped. It is
// still in no save. Loading fails for a guest with state that cannot be reached, such as
// a table that it changes.
func WithRewind() Option { return func(s *settings) { s.rewind = true } }

// WithTimeLimit sets how long one call may take by the wall clock; the guest's
// start-up gets ten times as long. The default is one second.
//
// 0 is no limit. That makes a guest's loops many times faster, but an endless one
// hangs the program. It panics if limit is negative.
func WithTimeLimit(limit time.Duration) Option {
	if limit < 0 {
		panic(fmt.Sprintf("wasm: WithTimeLimit got %v; pass a positive time, or 0 for no limit", limit))
	}
	return func(s *settings) { s.timeLimit = min(limit, math.MaxInt64/startUpFactor) }
}

// WithMemoryLimit caps a guest's linear memory. The default is 64 MiB. All of it is
// reserved in Go's heap on loading, so that the memory never moves. It panics unless
// the cap is from 64 KiB to 4 GiB, or to 1 GiB on a 32-bit machine.
//
// A guest's tables may take as much again, and at least 8 MiB, at 8 bytes an entry.
func WithMemoryLimit(bytes int64) Option {
	const least, most = 64 << 10, min(4<<30, math.MaxInt/2+1)
	if bytes < least || bytes > most {
		panic(fmt.Sprintf("wasm: WithMemoryLimit got %d; pass from %d to %d bytes, such as 64<<20", bytes, least, int64(most)))
	}
	return func(s *settings) { s.memoryLimit = bytes }
}

// WithLogger sets where the guest's log, standard output and standard error go. The
// default is slog's.
func WithLogger(logger *slog.Logger) Option { return func(s *settings) { s.logger = logger } }

// WithFS lets the guest read files, as its root directory. By default it has none.
// For a folder, pass the FS of an [os.Root], which no link leads out of.
func WithFS(files fs.FS) Option {
	return func(s *settings) {
		config := wazero.NewFSConfig()
		if files != nil {
			config = config.WithFSMount(readOnly{files}, "/")
		}
		s.system = s.system.WithFSConfig(config)
	}
}

// WithEnv gives the guest an environment variable. By default it has none.
func WithEnv(key, value string) Option {
	return func(s *settings) { s.system = s.system.WithEnv(key, value) }
}

// WithRealClock lets the guest read the machine's clock. By default its clock starts
// at a fixed time and gains a millisecond at each reading, so that runs repeat.
func WithRealClock() Option {
	return func(s *settings) { s.system, s.realClock = s.system.WithSysWalltime().WithSysNanotime(), true }
}

// WithRandom sets the source of the guest's random bytes, such as crypto/rand.Reader.
// By default they are the same in every run.
func WithRandom(source io.Reader) Option {
	return func(s *settings) { s.system, s.ownRandom = s.system.WithRandSource(source), source != nil }
}

// WithImport lets the guest import fn under that name from the module "game". It is
// the way to give it anything else, such as a network. fn takes and returns int32,
// uint32, int64, uint64, float32 and float64, or types made from those.
//
// fn runs inside the guest's call: it may use [Slice], but not call that module, and
// the time limit cannot cut it short. A panic in it stops the module.
func WithImport(name string, fn any) Option {
	if v := reflect.ValueOf(fn); v.Kind() != reflect.Func || v.IsNil() {
		panic(fmt.Sprintf("wasm: WithImport got %T for %q; pass a function that is not nil", fn, name))
	}
	return func(s *settings) { s.imports[name] = fn }
}

// readOnly hides the write methods of files, which wazero would otherwise use.
type readOnly struct{ files fs.FS }

func (r readOnly) Open(name string) (fs.File, error) {
	file, err := r.files.Open(name)
	if err != nil {
		return nil, err
	}
	return readOnlyFile{file}, nil
}

type readOnlyFile struct{ fs.File }

func (f readOnlyFile) ReadDir(n int) ([]fs.DirEntry, error) {
	if dir, ok := f.File.(fs.ReadDirFile); ok {
		return dir.ReadDir(n)
	}
	return nil, fs.ErrInvalid
}

func (f readOnlyFile) Seek(offset int64, whence int) (int64, error) {
	if seeker, ok := f.File.(io.Seeker); ok {
		return seeker.Seek(offset, whence)
	}
	return 0, fs.ErrInvalid
}
