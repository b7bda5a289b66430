package sort

// mergeSort is a bottom-up merge sort in place, of runs that are sorted by insertion.
func (s sorter) mergeSort(n int) {
	const firstRun = 20
	for lo := 0; lo < n; lo += firstRun {
		s.insertionSort(lo, min(lo+firstRun, n))
	}
	for run := firstRun; run < n; run *= 2 {
		for lo := 0; lo+run < n; lo += 2 * run {
			s.merge(lo, lo+run, min(lo+2*run, n))
		}
	}
}

// merge joins the sorted runs that meet at seam, by symmetric merging: it exchanges the
// end of one with the start of the other so that each half of the range has its own items.
func (s sorter) merge(lo, seam, hi int) {
	switch {
	case lo == seam || seam == hi:
	case lo+1 == seam:
		s.rotate(lo, seam, bisect(seam, hi, func(i int) bool { return !s.less(i, lo) }))
	case seam+1 == hi:
		s.rotate(bisect(lo, seam, func(i int) bool { return s.less(seam, i) }), seam, hi)
	default:
		half := middle(lo, hi)
		mirror := half + seam
		from := bisect(max(lo, mirror-hi), min(seam, half), func(i int) bool { return s.less(mirror-1-i, i) })
		to := mirror - from
		s.rotate(from, seam, to)
		s.merge(lo, from, half)
		s.merge(half, to, hi)
	}
}

// rotate exchanges the two parts of a range that meet at seam.
func (s sorter) rotate(lo, seam, hi int) {
	if lo < seam && seam < hi {
		s.reverse(lo, seam)
		s.reverse(seam, hi)
		s.reverse(lo, hi)
	}
}

// bisect returns the first index of a range at which reached is true, or hi.
func bisect(lo, hi int, reached func(i int) bool) int {
	for lo < hi {
		if at := middle(lo, hi); reached(at) {
			hi = at
		} else {
			lo = at + 1
		}
	}
	return lo
}

func middle(lo, hi int) int { return lo + (hi-lo)/2 }
