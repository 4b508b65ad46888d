package asset

import (
	"io/fs"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyASystemWithoutFilesIsToldToEmbedThem(t *testing.T) {
	inBrowser := &fs.PathError{Op: "open", Path: "crate.png", Err: syscall.ENOSYS}
	missing := &fs.PathError{Op: "open", Path: "crate.png", Err: syscall.ENOENT}

	assert.ErrorContains(t, withRemedy(inBrowser), "embed them")
	assert.ErrorIs(t, withRemedy(inBrowser), inBrowser)
	assert.Same(t, missing, withRemedy(missing))
	assert.NoError(t, withRemedy(nil))
}
