package wasm_test

import (
	"crypto/rand"
	_ "embed"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/testkit/guestbuild"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

//go:embed testdata/guest.go
var guestSource string

var buildGuest = sync.OnceValues(func() ([]byte, error) { return guestbuild.Build(guestSource) })

func goGuest(t *testing.T) []byte {
	code, err := buildGuest()
	require.NoError(t, err)
	return code
}

// writable opens a folder's files for writing too.
type writable struct{ *os.Root }

func (w writable) Open(name string) (fs.File, error) {
	if name == "." {
		return w.Root.Open(name)
	}
	return w.OpenFile(name, os.O_RDWR, 0)
}

func TestAGoGuest(t *testing.T) {
	code := goGuest(t)
	t.Setenv("LEVEL", "host")
	var log strings.Builder
	w, modules := start(t, wasm.WithMemoryLimit(32<<20), wasm.WithTimeLimit(time.Minute), wasm.WithLogger(slog.New(slog.NewTextHandler(&log, nil))))
	started := worldtest.Collect(w, eventbus.NewTopic[float64]("go.started"))
	m, err := modules.Load("go", code)
	require.NoError(t, err)
	assert.Len(t, *started, 1)
	random, now := export[func() uint64](t, m, "random"), export[func() int64](t, m, "now")
	first, then := random(), now()

	t.Run("has nothing of the machine, so runs repeat", func(t *testing.T) {
		require.NoError(t, m.Restart())
		assert.Equal(t, first, random())
		assert.Equal(t, then, now())
		assert.Less(t, then, time.Now().Unix()-3600)
		export[func()](t, m, "tell")()
		assert.Contains(t, log.String(), `level=INFO msg="file= env=" module=go`)
	})

	t.Run("says why it failed", func(t *testing.T) {
		fail := export[func(int32)](t, m, "fail")
		for how, cause := range []string{"fail: trap: panic: no path", "exit_code(0)", "over the memory limit of 33554432 bytes"} {
			assert.ErrorContains(t, w.CatchErrors(func() { fail(int32(how)) }), cause)
			require.NoError(t, m.Restart())
			assert.Equal(t, first, random())
		}
		assert.Regexp(t, `level=WARN msg="panic: no path.*main\.fail`, log.String())
	})

	t.Run("has what it is given, and only reads files", func(t *testing.T) {
		root, err := os.OpenRoot(t.TempDir())
		require.NoError(t, err)
		defer func() { assert.NoError(t, root.Close()) }()
		require.NoError(t, root.WriteFile("note.txt", []byte("hello"), 0o600))
		given, err := modules.Load("given", code,
			wasm.WithFS(writable{root}), wasm.WithEnv("LEVEL", "caves"), wasm.WithRealClock(), wasm.WithRandom(rand.Reader))
		require.NoError(t, err)

		assert.NotEqual(t, first, export[func() uint64](t, given, "random")())
		assert.InDelta(t, time.Now().Unix(), export[func() int64](t, given, "now")(), 60)
		assert.False(t, export[func() bool](t, given, "scribble")())
		export[func()](t, given, "tell")()
		assert.Contains(t, log.String(), "file=hello env=caves")
	})
}
