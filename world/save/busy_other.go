//go:build !windows

package save

// isBusy is false, since an open file is in nobody's way.
func isBusy(error) bool { return false }
