package sort

import (
	"github.com/cantrip-cards/cantrip/effects/body"
)

// An Interface is an [IntSlice], a [Float64Slice], a [StringSlice], or the
// [Reverse] of one. Other collections are sorted with [Slice].
type Interface interface {
	// Len returns the number of items.
	Len() int
	// sortable returns a sorter of the items, and the size of their text.
	sortable() (items sorter, size int)
}

// IntSlice is a []int as an [Interface], in increasing order.
type IntSlice []int

// Len returns the number of items.
func (x IntSlice) Len() int { return len(x) }

// Sort sorts x.
func (x IntSlice) Sort(b *body.Budget) { Ints(b, x) }

func (x IntSlice) sortable() (sorter, int) { return ascending(x), 0 }

// Float64Slice is a []float64 as an [Interface], in increasing order.
type Float64Slice []float64

// Len returns the number of items.
func (x Float64Slice) Len() int { return len(x) }

// Sort sorts x.
func (x Float64Slice) Sort(b *body.Budget) { Float64s(b, x) }

func (x Float64Slice) sortable() (sorter, int) { return ascending(x), 0 }

// StringSlice is a []string as an [Interface], in increasing order.
type StringSlice []string

// Len returns the number of items.
func (x StringSlice) Len() int { return len(x) }

// Sort sorts x.
func (x StringSlice) Sort(b *body.Budget) { Strings(b, x) }

func (x StringSlice) sortable() (sorter, int) { return ascending(x), textSize(x) }

type reversed struct{ Interface }

func (r reversed) sortable() (sorter, int) {
	items, size := r.Interface.sortable()
	return sorter{func(i, j int) bool { return items.less(j, i) }, items.swap}, size
}

// Reverse returns data with the opposite order.
func Reverse(b *body.Budget, data Interface) Interface {
	checkData(data)
	if r, ok := data.(reversed); ok {
		return r.Interface
	}
	b.Alloc(1, 16)
	return reversed{data}
}

// Sort sorts data.
func Sort(b *body.Budget, data Interface) { charged(b, data, 1).sort(data.Len()) }

// Stable sorts data, and keeps equal items in their order.
func Stable(b *body.Budget, data Interface) { charged(b, data, 4).mergeSort(data.Len()) }

// IsSorted reports whether data is sorted.
func IsSorted(b *body.Budget, data Interface) bool { return charged(b, data, 1).isSorted(data.Len()) }

// charged returns the items of data, once it has charged for that many sorts.
func charged(b *body.Budget, data Interface, sorts int) sorter {
	checkData(data)
	items, size := data.sortable()
	chargeSort(b, sorts*data.Len(), size)
	return items
}

func checkData(data Interface) {
	if data == nil {
		body.Raise(body.Nil, "nil sort.Interface")
	}
}
