//go:build !unix

package serve

import "os"

// private relies on the user's cache folder being closed to others, as on Windows.
func private(info os.FileInfo) bool { return info.Mode().IsRegular() }
