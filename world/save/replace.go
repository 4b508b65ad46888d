package save

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// replaceFile gives path new contents in one step, so that a crash or a full disk leaves
// the old ones whole. It uses no other module, since the stock plugins import this package.
func replaceFile(path string, data []byte, folder sync.Locker) error {
	temp, err := os.CreateTemp(filepath.Split(path))
	if err != nil {
		return err
	}
	if err = errors.Join(fill(temp, data, path), temp.Close()); err == nil {
		err = alter(folder, func() error { return os.Rename(temp.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // one that stays is ignored
	}
	return err
}

// fill writes data through to the disk, with the permissions of the file that it will replace.
func fill(temp *os.File, data []byte, replaced string) error {
	if _, err := temp.Write(data); err != nil {
		return err
	}
	old, err := os.Stat(replaced)
	switch {
	case errors.Is(err, fs.ErrNotExist), isBusy(err):
	case err != nil:
		return err
	default:
		_ = temp.Chmod(old.Mode()) // some file systems have no permissions
	}
	return temp.Sync()
}
