package slices

import "iter"

// All yields the indexes and items of s.
func All[Slice ~[]E, E any](s Slice) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for i := range s {
			if !yield(i, s[i]) {
				break
			}
		}
	}
}

// Backward yields the indexes and items of s, last first.
func Backward[Slice ~[]E, E any](s Slice) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for left := len(s); left > 0; left-- {
			if !yield(left-1, s[left-1]) {
				break
			}
		}
	}
}

// Values yields the items of s.
func Values[Slice ~[]E, E any](s Slice) iter.Seq[E] {
	return func(yield func(E) bool) {
		for i := range s {
			if !yield(s[i]) {
				break
			}
		}
	}
}

// Chunk yields s in pieces of n items, of which the last may be shorter.
func Chunk[Slice ~[]E, E any](s Slice, n int) iter.Seq[Slice] {
	if n < 1 {
		panic("slices.Chunk: the size must be at least 1")
	}
	return func(yield func(Slice) bool) {
		for rest := s; len(rest) > 0; {
			size := min(n, len(rest))
			if !yield(rest[:size:size]) {
				break
			}
			rest = rest[size:]
		}
	}
}

// AppendSeq appends the items of seq to s.
func AppendSeq[Slice ~[]E, E any](s Slice, seq iter.Seq[E]) Slice {
	for item := range seq {
		s = append(s, item)
	}
	return s
}

// Collect returns the items of seq, or nil if there are none.
func Collect[E any](seq iter.Seq[E]) []E {
	var items []E
	for item := range seq {
		items = append(items, item)
	}
	return items
}
