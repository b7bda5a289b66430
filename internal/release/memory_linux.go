package release

import (
	"runtime"
	"syscall"
)

// reserveHeap readies the heap for about n bytes to come. Being given them page by
// page is a third of the time that a large pack takes to link, so it asks for huge
// pages: on a block that it then frees for the heap to use again.
func reserveHeap(n int) {
	if n >= 32<<20 {
		_ = syscall.Madvise(make([]byte, n), syscall.MADV_HUGEPAGE)
		runtime.GC()
	}
}
