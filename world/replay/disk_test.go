package replay

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/world"
)

var errFull = errors.New("the disk is full")

// smallDisk writes as much as fits.
type smallDisk struct {
	*os.File
	room int64
}

func (d smallDisk) WriteAt(data []byte, at int64) (int, error) {
	n, err := d.File.WriteAt(data[:min(int64(len(data)), d.room-at)], at)
	if n < len(data) {
		err = errFull
	}
	return n, err
}

func TestAFullDiskIsReportedOnceAndKeepsTheFramesSoFar(t *testing.T) {
	path := filepath.Join(t.TempDir(), "play.replay")
	for room := int64(100); room < 120; room++ {
		var reported []error
		w := world.New(world.WithErrorHandler(func(err error) { reported = append(reported, err) }))
		_, err := start(w, func() (file, error) {
			f, err := os.Create(path)
			return smallDisk{f, room}, err
		})
		require.NoError(t, err)
		saved := 0
		for w.Update(0.25) == nil {
			saved++
		}
		require.NoError(t, w.Update(0.25))

		require.Len(t, reported, 1)
		assert.ErrorIs(t, reported[0], errFull)
		got, err := ReadFile(path)
		require.NoError(t, err)
		assert.Len(t, got.Frames, saved)
	}
}
