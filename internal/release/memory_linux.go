package release

import (
	"runtime"
	"syscall"
)

// reserveHeap prepares the heap for about n bytes of allocations. Page faults take a third
// of the time that a large pack needs to link. So it allocates a block, asks for huge
// pages for it, and frees it for the heap to use again.
func reserveHeap(n int) {
	if n >= 32<<20 {
		_ = syscall.Madvise(make([]byte, n), syscall.MADV_HUGEPAGE)
		runtime.GC()
	}
}
