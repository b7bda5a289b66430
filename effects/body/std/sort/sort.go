package sort

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// compareCost is how many bytes can be copied in the time of one comparison.
const compareCost = 16

// chargeSort charges for sorting n items of size bytes in all.
func chargeSort(b *body.Budget, n, size int) {
	n = min(n, 1<<40) // Items of no size can be any number.
	b.Scan((n*compareCost + size) * bits.Len(uint(n)))
}

func textSize(x []string) int {
	size := 0
	for _, s := range x {
		size += len(s)
	}
	return size
}

func checkFunc(isNil bool) {
	if isNil {
		body.Raise(body.Nil, "call of a nil function")
	}
}

// Ints sorts x in increasing order.
func Ints(b *body.Budget, x []int) {
	chargeSort(b, len(x), 0)
	slices.Sort(x)
}

// Float64s sorts x in increasing order, with NaNs first.
func Float64s(b *body.Budget, x []float64) {
	chargeSort(b, len(x), 0)
	ascending(x).sort(len(x)) // Zeros of either sign tie, and can be told apart.
}

// Strings sorts x in increasing order.
func Strings(b *body.Budget, x []string) {
	chargeSort(b, len(x), textSize(x))
	slices.Sort(x)
}

// IntsAreSorted reports whether x is in increasing order.
func IntsAreSorted(b *body.Budget, x []int) bool {
	b.Scan(len(x) * compareCost)
	return slices.IsSorted(x)
}

// Float64sAreSorted reports whether x is in increasing order, with NaNs first.
func Float64sAreSorted(b *body.Budget, x []float64) bool {
	b.Scan(len(x) * compareCost)
	return slices.IsSorted(x)
}

// StringsAreSorted reports whether x is in increasing order.
func StringsAreSorted(b *body.Budget, x []string) bool {
	b.Scan(len(x)*compareCost + textSize(x))
	return slices.IsSorted(x)
}

// Slice sorts the slice x by less.
func Slice(b *body.Budget, x any, less func(i, j int) bool) {
	n, size := measure(x, less)
	chargeSort(b, n, size)
	sorter{less, reflect.Swapper(x)}.sort(n)
}

// SliceStable sorts the slice x by less, and keeps equal items in their order.
func SliceStable(b *body.Budget, x any, less func(i, j int) bool) {
	n, size := measure(x, less)
	chargeSort(b, n, size*bits.Len(uint(n))) // It merges in place, with more swaps.
	sorter{less, reflect.Swapper(x)}.mergeSort(n)
}

// SliceIsSorted reports whether the slice x is sorted by less.
func SliceIsSorted(b *body.Budget, x any, less func(i, j int) bool) bool {
	n, _ := measure(x, less)
	b.Scan(min(n, 1<<40) * compareCost)
	return sorter{less: less}.isSorted(n)
}

// measure checks the arguments of a sort, and returns the length of the slice x
// and its size.
func measure(x any, less func(i, j int) bool) (n, size int) {
	v := reflect.ValueOf(x)
	if v.Kind() != reflect.Slice {
		body.Raise(body.Panic, "sort: the value to sort is not a slice")
	}
	checkFunc(less == nil && v.Len() > 1)
	return v.Len(), v.Len() * fixedSize(v.Type().Elem())
}

// fixedSize counts eight bytes for each part of t, whatever its real layout.
func fixedSize(t reflect.Type) int {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() * fixedSize(t.Elem())
	case reflect.Struct:
		size := 0
		for i := range t.NumField() {
			size += fixedSize(t.Field(i).Type)
		}
		return size
	}
	return 8
}

// Search returns the least i in [0, n) for which f is true, or n. Once f is
// true for some i, it must be for all that follow.
func Search(n int, f func(int) bool) int {
	checkFunc(f == nil && n > 0)
	return bisect(0, n, f)
}

// Find returns the least i in [0, n) for which cmp(i) <= 0, or n, and whether
// cmp(i) is 0.
func Find(n int, cmp func(int) int) (i int, found bool) {
	checkFunc(cmp == nil && n > 0)
	i = bisect(0, n, func(i int) bool { return cmp(i) <= 0 })
	return i, i < n && cmp(i) == 0
}

// SearchInts returns where x is, or would go, in the sorted a.
func SearchInts(a []int, x int) int { return search(a, x) }

// SearchFloat64s returns where x is, or would go, in the sorted a.
func SearchFloat64s(a []float64, x float64) int { return search(a, x) }

// SearchStrings returns where x is, or would go, in the sorted a.
func SearchStrings(b *body.Budget, a []string, x string) int {
	b.Scan(len(x) * bits.Len(uint(len(a))))
	return search(a, x)
}

func search[E cmp.Ordered](a []E, x E) int {
	return bisect(0, len(a), func(i int) bool { return a[i] >= x })
}

func swapper[E any](x []E) func(i, j int) {
	return func(i, j int) { x[i], x[j] = x[j], x[i] }
}

func ascending[E cmp.Ordered](x []E) sorter {
	return sorter{func(i, j int) bool { return cmp.Less(x[i], x[j]) }, swapper(x)}
}

// indexes fills order with 0, 1, 2 and so on, and returns its sorter.
func indexes(order []int, cmp func(i, j int) int) sorter {
	for i := range order {
		order[i] = i
	}
	return sorter{func(i, j int) bool { return cmp(order[i], order[j]) < 0 }, swapper(order)}
}

// Order fills order with the indexes of that many items, sorted by cmp, with
// ties placed as [Slice] places them. It charges nothing: cmp must.
//
//cantrip:hidden
func Order(order []int, cmp func(i, j int) int) {
	indexes(order, cmp).sort(len(order))
}

// StableOrder is like [Order], and keeps ties in their order.
//
//cantrip:hidden
func StableOrder(order []int, cmp func(i, j int) int) {
	indexes(order, cmp).mergeSort(len(order))
}
