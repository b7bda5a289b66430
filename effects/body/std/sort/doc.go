// Package sort is Go's sort package as bodies see it.
//
// The algorithms are here and never change: pattern-defeating quicksort (quick.go) and an
// in-place merge sort (stable.go). sort.go and interface.go have the functions that bodies
// call, which charge first.
package sort
