//go:build !unix

package main

import "time"

var started = time.Now()

// spent stands in for the processor time of this process.
func spent() time.Duration { return time.Since(started) }
