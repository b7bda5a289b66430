//go:build !unix

package main

import "time"

var started = time.Now()

// cpuTime stands in for the processor time of this process.
func cpuTime() time.Duration { return time.Since(started) }
