//go:build cgo && !windows

package desktop

// keepingForegroundLock runs start. Only Windows has such a lock.
func keepingForegroundLock(start func() error) error { return start() }
