package slices

import (
	"iter"

	"github.com/cantrip-cards/cantrip/effects/body/std/sort"
	"github.com/cantrip-cards/cantrip/internal/compiler/prelude/src/cmp"
)

// Package sort sorts slices up to these lengths by insertion, so doing the same here
// makes the same comparisons and needs no memory.
const (
	shortSort       = 12
	shortStableSort = 20
)

// Sort sorts x in increasing order, with NaNs first.
func Sort[S ~[]E, E cmp.Ordered](x S) {
	if len(x) > shortSort {
		order := make([]int, len(x))
		sort.Order(order, func(i, j int) int { return cmp.Compare(x[i], x[j]) })
		arrange(x, order)
		return
	}
	for next := 1; next < len(x); next++ {
		for i := next; i > 0 && cmp.Less(x[i], x[i-1]); i-- {
			x[i-1], x[i] = x[i], x[i-1]
		}
	}
}

// SortFunc sorts x by compare, with ties placed as sort.Slice places them.
func SortFunc[S ~[]E, E any](x S, compare func(a, b E) int) {
	if len(x) <= shortSort {
		insertEach(x, compare)
		return
	}
	order := make([]int, len(x))
	sort.Order(order, func(i, j int) int { return compare(x[i], x[j]) })
	arrange(x, order)
}

// SortStableFunc sorts x by compare, and keeps ties in their order.
func SortStableFunc[S ~[]E, E any](x S, compare func(a, b E) int) {
	if len(x) <= shortStableSort {
		insertEach(x, compare)
		return
	}
	order := make([]int, len(x))
	sort.StableOrder(order, func(i, j int) int { return compare(x[i], x[j]) })
	arrange(x, order)
}

func insertEach[S ~[]E, E any](x S, compare func(a, b E) int) {
	for next := 1; next < len(x); next++ {
		for i := next; i > 0 && compare(x[i], x[i-1]) < 0; i-- {
			x[i-1], x[i] = x[i], x[i-1]
		}
	}
}

// arrange moves x[order[i]] to x[i], a cycle at a time. It uses up order.
func arrange[S ~[]E, E any](x S, order []int) {
	for start := range order {
		i := start
		for order[i] != start {
			from := order[i]
			x[i], x[from] = x[from], x[i]
			order[i] = i
			i = from
		}
		order[i] = i
	}
}

// IsSorted reports whether x is in increasing order.
func IsSorted[S ~[]E, E cmp.Ordered](x S) bool {
	for i := 1; i < len(x); i++ {
		if cmp.Less(x[i], x[i-1]) {
			return false
		}
	}
	return true
}

// IsSortedFunc reports whether x is sorted by compare.
func IsSortedFunc[S ~[]E, E any](x S, compare func(a, b E) int) bool {
	// From the end, as Go does: compare may have effects.
	sorted := true
	for i := len(x) - 1; sorted && i > 0; i-- {
		sorted = compare(x[i], x[i-1]) >= 0
	}
	return sorted
}

// Sorted returns the items of seq in increasing order.
func Sorted[E cmp.Ordered](seq iter.Seq[E]) []E {
	items := Collect(seq)
	Sort(items)
	return items
}

// SortedFunc returns the items of seq, sorted by compare.
func SortedFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	items := Collect(seq)
	SortFunc(items, compare)
	return items
}

// SortedStableFunc is like [SortedFunc], and keeps ties in their order.
func SortedStableFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	items := Collect(seq)
	SortStableFunc(items, compare)
	return items
}
