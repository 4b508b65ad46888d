package save

import (
	"sync"
	"time"
)

// Windows refuses to replace or delete a file that is open, and to open one that is being
// replaced or deleted. Within this process, a folder's lock keeps the two apart. Another
// process, such as a virus scanner, is waited for.
const patience = 2 * time.Second

var folderLocks struct {
	sync.Mutex
	byPath map[string]*sync.RWMutex
}

// lockOf returns the lock that all the Slots of a folder share.
func lockOf(dir string) *sync.RWMutex {
	folderLocks.Lock()
	defer folderLocks.Unlock()
	if folderLocks.byPath == nil {
		folderLocks.byPath = map[string]*sync.RWMutex{}
	}
	if folderLocks.byPath[dir] == nil {
		folderLocks.byPath[dir] = new(sync.RWMutex)
	}
	return folderLocks.byPath[dir]
}

// whileBusy repeats try as long as it finds its file in use, up to the deadline.
func whileBusy(deadline time.Time, try func() error) error {
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		if err := try(); !isBusy(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause)
	}
}

// alter runs a change to a folder's files, while nobody reads them.
func alter(folder sync.Locker, change func() error) error {
	return whileBusy(time.Now().Add(patience), func() error {
		folder.Lock()
		defer folder.Unlock()
		return change()
	})
}
