//go:build cgo && !windows

package g3n

// keepingForegroundLock runs start. Only Windows has such a lock.
func keepingForegroundLock(start func() error) error { return start() }
