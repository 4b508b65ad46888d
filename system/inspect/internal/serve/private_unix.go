//go:build unix

package serve

import (
	"os"
	"syscall"
)

// private reports whether a file is a plain one of this user's, which no other may read or write.
func private(info os.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.Mode().IsRegular() && info.Mode().Perm()&0o077 == 0
}
