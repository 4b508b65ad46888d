package main

import (
	"syscall"
	"time"
)

// processCPU returns the time that all of the process's threads have run, in the kernel too.
func processCPU() time.Duration {
	process, err := syscall.GetCurrentProcess()
	must(err)
	var created, exited, kernel, user syscall.Filetime
	must(syscall.GetProcessTimes(process, &created, &exited, &kernel, &user))
	ticks := func(t syscall.Filetime) time.Duration {
		return time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)
	}
	return (ticks(kernel) + ticks(user)) * 100
}
