package asset

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func asText(data []byte) (string, error) { return string(data), nil }

// plain hides every method of a file system but Open, and counts the calls of that.
type plain struct {
	files fs.FS
	opens int
}

func (p *plain) Open(name string) (fs.File, error) {
	p.opens++
	return p.files.Open(name)
}

func TestWhatIsNoAssetIsAnErrorThatNamesTheCause(t *testing.T) {
	files := fstest.MapFS{
		"art/a": {Data: []byte("a")}, "empty": {}, "pipe": {Mode: fs.ModeNamedPipe}, "zero": {Mode: fs.ModeDevice},
		"pointer": {Data: []byte("version https://git-lfs.github.com/spec/v1\n")},
	}
	for _, files := range []fs.FS{files, &plain{files: files}} {
		for name, cause := range map[string]string{
			"": "path is empty", "/art/a": "leaves", "../a": "leaves", "art": "not a file", "pipe": "not a file", "zero": "not a file",
			"empty": "file is empty", "pointer": "git lfs pull", "gone": "does not exist",
		} {
			_, err := Load(files, name, "a text", asText)
			assert.ErrorContains(t, err, cause)
		}
		text, err := Load(files, "./art//a", "a text", asText)
		require.NoError(t, err)
		assert.Equal(t, "a", text)
	}
}

// declared is one file, whose size is not the one that it gives.
type declared struct {
	io.Reader
	fs.FileInfo
	size int64
}

func (d declared) Open(string) (fs.File, error) { return d, nil }
func (d declared) Stat() (fs.FileInfo, error)   { return d, nil }
func (d declared) Size() int64                  { return d.size }
func (declared) Mode() fs.FileMode              { return 0 }
func (declared) ModTime() time.Time             { return time.Time{} }
func (declared) Close() error                   { return nil }

func TestADeclaredSizeTakesNoMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	text, err := Load(declared{Reader: bytes.NewBufferString("a"), size: MaxMemory}, "a", "a text", asText)
	runtime.ReadMemStats(&after)

	require.NoError(t, err)
	assert.Equal(t, "a", text)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(8<<20))
	_, err = Load(declared{size: 3 << 30}, "a", "a text", asText)
	assert.EqualError(t, err, "too large: it needs 3072 MiB more, and a text may take 1024 MiB in all")
}

// Whatever size a file declares, it is read whole if it is within the limit.
func FuzzRead(f *testing.F) {
	const limit = 6 << 20
	for _, sizes := range [][2]int64{{1, 1}, {100, 0}, {100, -1}, {100, 99}, {100, limit}, {5 << 20, 5 << 20}, {limit + 1, 0}, {1, 1 << 62}} {
		f.Add(uint32(sizes[0]), sizes[1])
	}
	content := bytes.Repeat([]byte("1234567"), 1<<20)
	f.Fuzz(func(t *testing.T, held uint32, size int64) {
		want := content[:max(1, held%uint32(len(content)))]
		r := Reader{Files: declared{Reader: iotest.HalfReader(bytes.NewReader(want)), size: size}, Name: "a", Limit: limit}
		got, err := r.Read()
		if len(want) > limit || size > limit {
			require.ErrorContains(t, err, "too large")
		} else {
			require.NoError(t, err)
			require.True(t, bytes.Equal(want, got))
		}
	})
}

// asker loads a file, which is good if it holds "good", and counts the decodings.
type asker struct {
	Failures
	files   fs.FS
	name    string
	decodes int
}

var errBad = errors.New("bad")

func (a *asker) ask() error {
	return a.Try(a.name, func() error {
		_, err := Load(a.files, a.name, "a text", func(data []byte) (string, error) {
			if a.decodes++; string(data) != "good" {
				return "", errBad
			}
			return "good", nil
		})
		return err
	})
}

func TestABadFileIsDecodedOnceUntilItChanges(t *testing.T) {
	memory, path := fstest.MapFS{}, filepath.Join(t.TempDir(), "a")
	write := func(text string) {
		memory["a"] = &fstest.MapFile{Data: []byte(text)}
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	for _, a := range []*asker{{files: memory, name: "a"}, {files: &plain{files: memory}, name: "a"}, {name: path}} {
		write("evil")
		for range 10 {
			assert.ErrorIs(t, errors.Join(a.ask(), a.ask()), errBad)
			a.NextFrame()
		}
		assert.Equal(t, 1, a.decodes)

		write("good") // of the same size, and perhaps the same time
		assert.NoError(t, a.ask())
	}
}

func TestABadFileIsOpenedOnceInAFrameUnlessItIsSeenToChange(t *testing.T) {
	memory := fstest.MapFS{"a": {Data: []byte("bad")}}
	counted := &plain{files: memory}
	a, b := &asker{files: counted, name: "a"}, &asker{files: memory, name: "a"}
	for range 500 {
		assert.Error(t, a.ask())
		assert.Error(t, b.ask())
	}
	assert.Equal(t, 1, counted.opens)

	memory["a"].Data = []byte("good")
	assert.NoError(t, b.ask())
}

func TestAnAssetIsTriedAgainWhenAFileThatItNamesArrives(t *testing.T) {
	files, loads := fstest.MapFS{"art/a": {Data: []byte("b")}}, 0
	var failures Failures
	ask := func() error {
		defer failures.NextFrame()
		return failures.Try("art/a", func() error {
			loads++
			r := Reader{Files: files, Name: "art/a", Limit: MaxMemory}
			name, err := r.Read()
			require.NoError(t, err)
			_, err = r.ReadBeside(string(name))
			return r.Blame(err)
		})
	}
	assert.ErrorIs(t, ask(), fs.ErrNotExist)
	assert.ErrorIs(t, ask(), fs.ErrNotExist)
	assert.Equal(t, 1, loads)

	files["art/b"] = &fstest.MapFile{Data: []byte("b")}
	assert.NoError(t, ask())
}

func TestAFailedReadIsNotRemembered(t *testing.T) {
	a := &asker{files: declared{Reader: iotest.TimeoutReader(bytes.NewBufferString("lostgood")), size: 3}, name: "a"}
	assert.ErrorIs(t, a.ask(), iotest.ErrTimeout)
	assert.NoError(t, a.ask())
}

// lax opens any path, as a game's own wrapper of os.Open may.
type lax struct{}

func (lax) Open(name string) (fs.File, error) { return os.Open(name) }

func TestAFileSystemMayOpenPathsOutsideItself(t *testing.T) {
	name := filepath.Join(t.TempDir(), "crate.png")
	require.NoError(t, os.WriteFile(name, []byte("wood"), 0o600))

	data, err := (&Reader{Files: lax{}, Name: name, Limit: 100}).Read()
	require.NoError(t, err)
	assert.Equal(t, "wood", string(data))

	_, err = (&Reader{Files: lax{}, Name: "../crate.png", Limit: 100, Confined: true}).Read()
	assert.ErrorContains(t, err, "leaves the file system")
}
