//go:build unix

package main

import (
	"syscall"
	"time"
)

// processCPU returns the time that all of the process's threads have run, in the kernel too.
func processCPU() time.Duration {
	var usage syscall.Rusage
	must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
