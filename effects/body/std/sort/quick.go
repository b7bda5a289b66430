package sort

import "math/bits"

// Go promises neither where an unstable sort puts ties nor which items any sort compares,
// and a body can see both. So the sorts are here, and never change. They make the
// comparisons that Go 1.26 makes, which stored games rely on.

// A sorter sorts items that it knows only by their indexes. Its ranges are from lo up to
// but not including hi.
type sorter struct {
	less func(i, j int) bool
	swap func(i, j int)
}

const (
	// shortRange is the longest range that is sorted by insertion.
	shortRange = 12
	// longRange is the shortest that is worth nine samples for a pivot, or a partial insertion sort.
	longRange = 50
)

func (s sorter) sort(n int) { s.quickSort(0, n, bits.Len(uint(n))) }

// quickSort is pattern-defeating quicksort. After so many lopsided splits it changes to heapsort.
func (s sorter) quickSort(lo, hi, lopsidedLeft int) {
	lopsided, moved := false, false
	for hi-lo > shortRange {
		if lopsidedLeft == 0 {
			s.heapSort(lo, hi)
			return
		}
		if lopsided {
			s.breakPatterns(lo, hi)
			lopsidedLeft--
		}
		pivot, looksSorted := s.pivot(lo, hi)
		if looksSorted && !lopsided && !moved && s.partialInsertionSort(lo, hi) {
			return
		}
		// No item of the range is less than the one before it. If that is the pivot's equal,
		// the left part holds only ties.
		if lo > 0 && !s.less(lo-1, pivot) {
			s.swap(lo, pivot)
			lo, _, _ = s.partition(lo+1, hi, func(i int) bool { return !s.less(lo, i) })
			continue
		}
		s.swap(lo, pivot)
		var right int
		_, right, moved = s.partition(lo+1, hi, func(i int) bool { return s.less(i, lo) })
		pivot = right - 1
		s.swap(pivot, lo)
		lopsided = min(pivot-lo, hi-pivot) < (hi-lo)/8
		if pivot-lo < hi-pivot {
			s.quickSort(lo, pivot, lopsidedLeft)
			lo = right
		} else {
			s.quickSort(right, hi, lopsidedLeft)
			hi = pivot
		}
	}
	s.insertionSort(lo, hi)
}

// partition moves the items that belong on the left there. It returns where its scans from the
// left and from the right ended, which is the same place unless the order is unsound.
func (s sorter) partition(lo, hi int, goesLeft func(i int) bool) (left, right int, moved bool) {
	for {
		for lo < hi && goesLeft(lo) {
			lo++
		}
		for lo < hi && !goesLeft(hi-1) {
			hi--
		}
		if lo >= hi {
			return lo, hi, moved
		}
		s.swap(lo, hi-1)
		lo, hi, moved = lo+1, hi-1, true
	}
}

// pivot returns a median of some samples, and whether they were all in order. If nine
// were all in the opposite order, it first turns the range around.
func (s sorter) pivot(lo, hi int) (pivot int, looksSorted bool) {
	inversions := 0
	median := func(three [3]int) int {
		for _, k := range [...]int{0, 1, 0} {
			if s.less(three[k+1], three[k]) {
				three[k], three[k+1] = three[k+1], three[k]
				inversions++
			}
		}
		return three[1]
	}
	var samples [3]int
	for k := range samples {
		at := lo + (hi-lo)/4*(k+1)
		if hi-lo >= longRange {
			at = median([3]int{at - 1, at, at + 1})
		}
		samples[k] = at
	}
	pivot = median(samples)
	if inversions == 4*3 {
		s.reverse(lo, hi)
		return lo + hi - 1 - pivot, true
	}
	return pivot, inversions == 0
}

// partialInsertionSort moves up to five stray items, and reports whether it then found the range sorted.
func (s sorter) partialInsertionSort(lo, hi int) bool {
	at := lo + 1
	for range 5 {
		for at < hi && !s.less(at, at-1) {
			at++
		}
		if at == hi || hi-lo < longRange {
			return at == hi
		}
		s.swap(at, at-1)
		if at-1 > lo {
			s.insert(0, at-1)
		}
		for i := at + 1; i < hi && s.less(i, i-1); i++ {
			s.swap(i, i-1)
		}
	}
	return false
}

// breakPatterns swaps the three middle items with others that a xorshift generator picks.
func (s sorter) breakPatterns(lo, hi int) {
	n := uint64(hi - lo)
	state := n
	for k := range 3 {
		state ^= state << 13
		state ^= state >> 7
		state ^= state << 17
		s.swap(lo+(hi-lo)/4*2-1+k, lo+int(state%(1<<bits.Len64(n))%n))
	}
}

func (s sorter) heapSort(lo, hi int) {
	sink := func(at, end int) {
		for child := 2*at - lo + 1; child < end; at, child = child, 2*child-lo+1 {
			if child+1 < end && s.less(child, child+1) {
				child++
			}
			if !s.less(at, child) {
				return
			}
			s.swap(at, child)
		}
	}
	for at := lo + (hi-lo)/2; at >= lo; at-- {
		sink(at, hi)
	}
	for end := hi - 1; end > lo; end-- {
		s.swap(lo, end)
		sink(lo, end)
	}
}

func (s sorter) insertionSort(lo, hi int) {
	for at := lo + 1; at < hi; at++ {
		s.insert(lo, at)
	}
}

// insert moves an item toward lo, past those that are greater.
func (s sorter) insert(lo, at int) {
	for ; at > lo && s.less(at, at-1); at-- {
		s.swap(at, at-1)
	}
}

func (s sorter) reverse(lo, hi int) {
	for hi--; lo < hi; lo, hi = lo+1, hi-1 {
		s.swap(lo, hi)
	}
}

func (s sorter) isSorted(n int) bool {
	sorted := true
	for at := n - 1; sorted && at > 0; at-- {
		sorted = !s.less(at, at-1)
	}
	return sorted
}
