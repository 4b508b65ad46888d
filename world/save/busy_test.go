package save_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/world/save"
)

// meanwhile repeats each job on a goroutine of its own, until it fails or work is done.
func meanwhile(work func(), jobs ...func() bool) {
	var running sync.WaitGroup
	done := make(chan struct{})
	defer running.Wait()
	defer close(done)
	for _, job := range jobs {
		running.Go(func() {
			for job() {
				select {
				case <-done:
					return
				default:
				}
			}
		})
	}
	work()
}

func TestASlotIsSavedWhileItIsListedAndLoaded(t *testing.T) {
	dir := tempDir(t)
	w, other, slots, again := testWorld(t), testWorld(t), openSlots(t, dir), openSlots(t, dir)
	require.NoError(t, slots.Save(w.World, "quick"))
	lister := func(slots *save.Slots) func() bool {
		return func() bool {
			list, err := slots.List()
			return assert.NoError(t, err) && assert.Len(t, list, 1) && assert.NoError(t, list[0].Err)
		}
	}

	meanwhile(func() {
		for range 200 {
			assert.NoError(t, slots.Save(w.World, "quick"))
		}
	}, lister(slots), lister(again), func() bool { return assert.NoError(t, again.Load(other.World, "quick")) })
}

func TestASlotThatIsBeingDeletedIsWholeOrAbsent(t *testing.T) {
	dir := tempDir(t)
	w, other, slots, again := testWorld(t), testWorld(t), openSlots(t, dir), openSlots(t, dir)
	doneOrAbsent := func(err error) bool { return errors.Is(err, fs.ErrNotExist) || assert.NoError(t, err) }

	meanwhile(func() {
		for range 200 {
			assert.NoError(t, slots.Save(w.World, "quick"))
		}
	},
		func() bool { return doneOrAbsent(again.Delete("quick")) },
		func() bool { return doneOrAbsent(again.Load(other.World, "quick")) },
		func() bool {
			list, err := again.List()
			return assert.NoError(t, err) && (len(list) == 0 || assert.NoError(t, list[0].Err))
		})
}

func TestSlotsWaitForAnotherReader(t *testing.T) {
	dir := tempDir(t)
	w, slots := testWorld(t), openSlots(t, dir)
	require.NoError(t, slots.Save(w.World, "quick"))
	for _, change := range []func() error{
		func() error { return slots.Save(w.World, "quick") },
		func() error { return slots.Delete("quick") },
	} {
		reader, err := os.Open(filepath.Join(dir, "quick.save"))
		require.NoError(t, err)
		var closing sync.WaitGroup
		closing.Go(func() {
			time.Sleep(50 * time.Millisecond)
			assert.NoError(t, reader.Close())
		})
		assert.NoError(t, change())
		closing.Wait()
	}
}

func TestASlotThatStaysOpenGivesTheSystemsErrorAndStaysWhole(t *testing.T) {
	if runtime.GOOS != "windows" {
		t.Skip("only Windows refuses to replace an open file")
	}
	dir := tempDir(t)
	w, slots := testWorld(t), openSlots(t, dir)
	require.NoError(t, slots.Save(w.World, "quick"))
	reader, err := os.Open(filepath.Join(dir, "quick.save"))
	require.NoError(t, err)

	assert.ErrorIs(t, slots.Save(w.World, "quick"), fs.ErrPermission)
	assert.ErrorAs(t, slots.Delete("quick"), new(syscall.Errno))

	require.NoError(t, reader.Close())
	assert.NoError(t, slots.Load(w.World, "quick"))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 1)
}

func TestEveryErrorOfSlotsWrapsItsCause(t *testing.T) {
	dir := filepath.Join(tempDir(t), "saves")
	w, slots := testWorld(t), openSlots(t, dir)
	require.NoError(t, os.Remove(dir))

	for name, cause := range map[string]error{"quick": fs.ErrNotExist, "a/b": fs.ErrInvalid} {
		assert.ErrorIs(t, slots.Save(w.World, name), cause)
		assert.ErrorIs(t, slots.Load(w.World, name), cause)
		assert.ErrorIs(t, slots.Delete(name), cause)
	}
	_, err := slots.List()
	assert.ErrorIs(t, err, fs.ErrNotExist)
	require.NoError(t, slots.Autosave(w.World, "auto"))
	assert.ErrorIs(t, w.CatchErrors(func() { _ = w.Close() }), fs.ErrNotExist)
}
