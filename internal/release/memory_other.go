//go:build !linux

package release

func reserveHeap(int) {}
