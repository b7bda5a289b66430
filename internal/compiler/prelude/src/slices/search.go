// Package slices is Go's slices package, in the effect language.
package slices

import "github.com/cantrip-cards/cantrip/internal/compiler/prelude/src/cmp"

// Index returns the index of the first v in s, or -1.
func Index[S ~[]E, E comparable](s S, v E) int {
	for i, item := range s {
		if item == v {
			return i
		}
	}
	return -1
}

// IndexFunc returns the index of the first item of s that satisfies f, or -1.
func IndexFunc[S ~[]E, E any](s S, f func(E) bool) int {
	for i, item := range s {
		if f(item) {
			return i
		}
	}
	return -1
}

// Contains reports whether v is in s.
func Contains[S ~[]E, E comparable](s S, v E) bool {
	for _, item := range s {
		if item == v {
			return true
		}
	}
	return false
}

// ContainsFunc reports whether any item of s satisfies f.
func ContainsFunc[S ~[]E, E any](s S, f func(E) bool) bool {
	for _, item := range s {
		if f(item) {
			return true
		}
	}
	return false
}

// Equal reports whether s1 and s2 have equal items in the same order.
func Equal[S ~[]E, E comparable](s1, s2 S) bool {
	same := len(s1) == len(s2)
	for i := 0; same && i < len(s1); i++ {
		same = s1[i] == s2[i]
	}
	return same
}

// EqualFunc is like [Equal], and compares items with eq.
func EqualFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, eq func(E1, E2) bool) bool {
	same := len(s1) == len(s2)
	for i := 0; same && i < len(s1); i++ {
		same = eq(s1[i], s2[i])
	}
	return same
}

// Compare orders s1 and s2 by their first unequal items, and then by length.
func Compare[S ~[]E, E cmp.Ordered](s1, s2 S) int {
	for i := range min(len(s1), len(s2)) {
		if order := cmp.Compare(s1[i], s2[i]); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(s1), len(s2))
}

// CompareFunc is like [Compare], and orders items with compare.
func CompareFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, compare func(E1, E2) int) int {
	for i := range min(len(s1), len(s2)) {
		if order := compare(s1[i], s2[i]); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(s1), len(s2))
}

// Min returns the least item of x, which must not be empty.
func Min[S ~[]E, E cmp.Ordered](x S) E {
	if len(x) == 0 {
		panic("slices.Min: empty list")
	}
	least := x[0]
	for _, item := range x[1:] {
		least = min(least, item)
	}
	return least
}

// Max returns the greatest item of x, which must not be empty.
func Max[S ~[]E, E cmp.Ordered](x S) E {
	if len(x) == 0 {
		panic("slices.Max: empty list")
	}
	greatest := x[0]
	for _, item := range x[1:] {
		greatest = max(greatest, item)
	}
	return greatest
}

// MinFunc returns the first of the least items of x, which must not be empty.
func MinFunc[S ~[]E, E any](x S, compare func(a, b E) int) E {
	if len(x) == 0 {
		panic("slices.MinFunc: empty list")
	}
	least := x[0]
	for _, item := range x[1:] {
		if compare(item, least) < 0 {
			least = item
		}
	}
	return least
}

// MaxFunc returns the first of the greatest items of x, which must not be empty.
func MaxFunc[S ~[]E, E any](x S, compare func(a, b E) int) E {
	if len(x) == 0 {
		panic("slices.MaxFunc: empty list")
	}
	greatest := x[0]
	for _, item := range x[1:] {
		if compare(item, greatest) > 0 {
			greatest = item
		}
	}
	return greatest
}

// BinarySearch returns where target is, or would go, in the sorted x, and
// whether it is there.
func BinarySearch[S ~[]E, E cmp.Ordered](x S, target E) (int, bool) {
	return BinarySearchFunc(x, target, func(a, b E) int { return cmp.Compare(a, b) })
}

// BinarySearchFunc is like [BinarySearch], and orders an item against the
// target with compare.
func BinarySearchFunc[S ~[]E, E, T any](x S, target T, compare func(E, T) int) (int, bool) {
	low, high := 0, len(x)
	for low < high {
		middle := low + (high-low)/2
		if compare(x[middle], target) < 0 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(x) && compare(x[low], target) == 0
}
