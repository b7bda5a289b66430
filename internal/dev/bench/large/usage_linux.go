package main

import (
	"os"
	"syscall"
	"time"
)

// peakMemory covers a process and those that it waited for.
func peakMemory(s *os.ProcessState) int64 {
	return int64(s.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // It has 32 bits on some processors.
}

// cpuTime returns the processor time of this process.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
