package frozen

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

var freeze = flag.Bool("freeze", false, "create the files of testdata that are missing; none is ever replaced")

var assets = os.DirFS("testdata/assets")

// frozenFile returns a file of testdata. Under -freeze, one that is missing is first
// created with what today returns.
func frozenFile(t *testing.T, name string, today func() []byte) []byte {
	t.Helper()
	path := filepath.Join("testdata", name)
	if _, err := os.Stat(path); *freeze && errors.Is(err, fs.ErrNotExist) {
		data := today()
		require.False(t, t.Failed(), "a failing test freezes nothing")
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		require.NoError(t, err)
		_, err = file.Write(data)
		require.NoError(t, errors.Join(err, file.Close()))
	}
	return readFile(t, path)
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}
