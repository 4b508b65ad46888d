package save_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// tempDir is t.TempDir, removed file by file, since os.RemoveAll fails under Wine 8.
func tempDir(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	t.Cleanup(func() {
		var paths []string
		assert.NoError(t, filepath.WalkDir(dir, func(path string, _ os.DirEntry, err error) error {
			paths = append(paths, path)
			return err
		}))
		for _, path := range slices.Backward(paths) {
			assert.NoError(t, os.Remove(path))
		}
	})
	return dir
}

func openSlots(t *testing.T, dir string) *save.Slots {
	t.Helper()
	slots, err := save.OpenSlots(dir)
	require.NoError(t, err)
	return slots
}

func TestSlotsAreListedNewestFirstWithTheirMetadata(t *testing.T) {
	dir := filepath.Join(tempDir(t), "new", "folder")
	w, slots := testWorld(t), openSlots(t, dir)
	for _, name := range []string{"b", "セーブ 1", "a", "gone", "b"} {
		w.Spawn()
		require.NoError(t, slots.Save(w.World, name, save.WithMetadata(map[string]string{"entities": fmt.Sprint(w.EntityCount())})))
	}
	require.NoError(t, slots.Delete("gone"))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "broken.save"), []byte("junk"), 0o600))
	require.NoError(t, os.Chtimes(filepath.Join(dir, "broken.save"), time.Time{}, time.Unix(1e9, 0)))

	list, err := slots.List()

	require.NoError(t, err)
	var got []string
	for _, slot := range list {
		got = append(got, slot.Name+":"+slot.Metadata["entities"])
	}
	assert.Equal(t, []string{"b:5", "a:3", "セーブ 1:2", "broken:"}, got)
	assert.ErrorIs(t, list[3].Err, save.ErrCorrupt)
	assert.WithinDuration(t, time.Now(), list[0].Time, time.Hour)
	require.NoError(t, slots.Load(w.World, "a"))
	assert.Equal(t, 3, w.EntityCount())
	assert.ErrorIs(t, slots.Load(w.World, "gone"), os.ErrNotExist)
	assert.ErrorIs(t, slots.Delete("gone"), os.ErrNotExist)
	assert.ErrorIs(t, slots.Load(w.World, "broken"), save.ErrCorrupt)
	_, err = save.OpenSlots(filepath.Join(dir, "notes.txt"))
	assert.ErrorContains(t, err, "notes.txt")
}

func TestASlotsNameCannotLeaveTheFolder(t *testing.T) {
	outer := tempDir(t)
	w, slots := testWorld(t), openSlots(t, filepath.Join(outer, "saves"))
	for _, name := range []string{"", ".", "..", "../x", `..\x`, "a/b", filepath.Join(outer, "x"), "C:x", "a\x00", "a ", "NUL", "com1.x", "\xff", strings.Repeat("x", 201)} {
		for _, err := range []error{slots.Save(w.World, name), slots.Autosave(w.World, name), slots.Load(w.World, name), slots.Delete(name)} {
			assert.ErrorContains(t, err, "a plain file name", name)
		}
	}
	files, err := filepath.Glob(filepath.Join(outer, "*"))
	require.NoError(t, err)
	assert.Len(t, files, 1)
}

func TestAutosavesLandInOrderAndCloseWaitsForThem(t *testing.T) {
	dir := tempDir(t)
	w, slots := testWorld(t), openSlots(t, dir)
	done := 0
	for range 5 {
		inFrame(t, w, func() {
			w.Spawn()
			require.NoError(t, slots.Autosave(w.World, "auto", save.OnDone(func(err error) {
				assert.NoError(t, err)
				done++
			})))
		})
	}

	require.NoError(t, w.Close())

	assert.Equal(t, 5, done)
	other := testWorld(t)
	require.NoError(t, openSlots(t, dir).Load(other.World, "auto"))
	assert.Equal(t, 5, other.EntityCount())
}

func TestALoadFollowsASaveOfTheSameFrame(t *testing.T) {
	w, slots := testWorld(t), openSlots(t, tempDir(t))
	hero := w.Spawn()

	inFrame(t, w, func() {
		require.NoError(t, slots.Autosave(w.World, "quick"))
		require.NoError(t, slots.Load(w.World, "quick"))
	})

	assert.False(t, hero.Alive())
	assert.True(t, w.Entity(hero.ID()).Alive())
}

func TestAFailedAutosaveIsReported(t *testing.T) {
	dir := filepath.Join(tempDir(t), "saves")
	w, slots := testWorld(t), openSlots(t, dir)
	require.NoError(t, os.Remove(dir))

	require.NoError(t, slots.Autosave(w.World, "auto"))

	assert.ErrorContains(t, w.CatchErrors(func() { _ = w.Close() }), `writing slot "auto"`)
}

// TestWriterProcess is the process that the two tests below start.
func TestWriterProcess(t *testing.T) {
	dir := os.Getenv("SAVE_TEST_DIR")
	if dir == "" {
		t.Skip("runs only as a child process")
	}
	w, slots := world.New(), openSlots(t, dir)
	require.NoError(t, register(w))
	w.Spawn(Bag{Items: []string{strings.Repeat("x", 4<<20)}})
	for range 1000 {
		fmt.Println("saving")
		require.NoError(t, slots.Save(w, "slot"))
	}
}

func writerWithOldSave(t *testing.T, shell string) (writer *exec.Cmd, load func() int) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("needs sh and ulimit")
	}
	dir := tempDir(t)
	w, slots := testWorld(t), openSlots(t, dir)
	w.Spawn(Bag{Items: []string{"old"}})
	require.NoError(t, slots.Save(w.World, "slot"))
	writer = exec.Command("sh", "-c", shell+` exec "$0" -test.run '^TestWriterProcess$'`, os.Args[0])
	writer.Env = append(os.Environ(), "SAVE_TEST_DIR="+dir)
	return writer, func() int {
		require.NoError(t, slots.Load(w.World, "slot"))
		list, err := slots.List()
		require.NoError(t, err)
		assert.Len(t, list, 1)
		return len(entity.Get[Bag](w.Track(entity.Query{}).First()).Items[0])
	}
}

func TestAWriteThatRunsOutOfRoomLeavesTheOldSaveWhole(t *testing.T) {
	writer, load := writerWithOldSave(t, "ulimit -f 1024;")

	out, err := writer.CombinedOutput()

	require.Error(t, err)
	assert.Contains(t, string(out), "file too large")
	assert.Equal(t, len("old"), load())
}

func TestACrashDuringAWriteLeavesASaveWhole(t *testing.T) {
	for delay := range 8 {
		writer, load := writerWithOldSave(t, "")
		out, err := writer.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, writer.Start())
		require.True(t, bufio.NewScanner(out).Scan())
		time.Sleep(time.Duration(delay) * 4 * time.Millisecond)

		require.NoError(t, writer.Process.Kill())
		require.Error(t, writer.Wait())

		assert.Contains(t, []int{len("old"), 4 << 20}, load())
	}
}
