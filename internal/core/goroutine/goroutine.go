// Package goroutine tells which goroutine is calling.
package goroutine

import (
	"bytes"
	"runtime"
)

// ID reads the number from the stack's heading, "goroutine 7 [running]".
// That takes microseconds, and more on a deep stack, so keep it off hot paths.
func ID() (id uint64) {
	var buf [32]byte
	for _, c := range bytes.TrimPrefix(buf[:runtime.Stack(buf[:], false)], []byte("goroutine ")) {
		if c < '0' || c > '9' {
			break
		}
		id = 10*id + uint64(c-'0')
	}
	return id
}
