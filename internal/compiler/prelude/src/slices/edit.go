package slices

// Clone returns a shallow copy of s, or nil if s is nil.
func Clone[S ~[]E, E any](s S) S {
	if s == nil {
		return s
	}
	clone := make(S, len(s))
	copy(clone, s)
	return clone
}

// Clip returns s with no spare capacity.
func Clip[S ~[]E, E any](s S) S {
	n := len(s)
	return s[:n:n]
}

// Grow returns s with room for n more items.
func Grow[S ~[]E, E any](s S, n int) S {
	if n < 0 {
		panic("slices.Grow: negative count")
	}
	spare := cap(s) - len(s)
	if n <= spare {
		return s
	}
	grown := append(s[:cap(s)], make(S, n-spare)...)
	return grown[:len(s)]
}

// Concat returns a new slice with the items of all the given ones.
func Concat[S ~[]E, E any](slices ...S) S {
	total := 0
	for _, s := range slices {
		total += len(s)
	}
	var all S
	if total == 0 {
		return all
	}
	all = make(S, total)
	filled := 0
	for _, s := range slices {
		filled += copy(all[filled:], s)
	}
	return all
}

// Repeat returns a new slice with the items of x, count times over.
func Repeat[S ~[]E, E any](x S, count int) S {
	if count < 0 {
		panic("slices.Repeat: negative count")
	}
	// Past the cap no budget suffices, and below it the product cannot overflow.
	const most = 1 << 62
	total := most
	if len(x) == 0 || count < most/len(x) {
		total = len(x) * count
	}
	all := make(S, total)
	for filled := copy(all, x); filled < total; {
		filled += copy(all[filled:], all[:filled])
	}
	return all
}

// Reverse reverses s in place.
func Reverse[S ~[]E, E any](s S) {
	last := len(s) - 1
	for i := range len(s) / 2 {
		s[i], s[last-i] = s[last-i], s[i]
	}
}

// Insert returns s with v put in before index i.
func Insert[S ~[]E, E any](s S, i int, v ...E) S {
	return Replace(s, i, i, v...)
}

// Delete returns s without s[i:j], and zeroes the items left over at its end.
func Delete[S ~[]E, E any](s S, i, j int) S {
	gone := s[i:j:len(s)]
	copy(s[i:], s[j:])
	kept := len(s) - len(gone)
	clear(s[kept:])
	return s[:kept]
}

// Replace returns s with v in place of s[i:j]. If that is shorter than s, it
// zeroes the items left over.
func Replace[S ~[]E, E any](s S, i, j int, v ...E) S {
	gone := s[i:j:len(s)]
	total := len(s) - len(gone) + len(v)
	if total <= len(s) {
		copy(s[i:], v)
		return Delete(s, i+len(v), j)
	}
	if total > cap(s) {
		grown := make(S, total, max(total, 2*len(s)))
		copy(grown, s[:i])
		copy(grown[i:], v)
		copy(grown[i+len(v):], s[j:])
		return grown
	}
	// v may lie in the part of s that is about to move.
	items := Clone(v)
	longer := s[:total]
	copy(longer[i+len(v):], s[j:])
	copy(longer[i:], items)
	return longer
}

// DeleteFunc returns s without the items that satisfy del, and zeroes those
// left over at its end.
func DeleteFunc[S ~[]E, E any](s S, del func(E) bool) S {
	kept := 0
	for i := range s {
		if !del(s[i]) {
			s[kept] = s[i]
			kept++
		}
	}
	clear(s[kept:])
	return s[:kept]
}

// Compact returns s with each run of equal items cut to its first, and zeroes
// those left over at its end.
func Compact[S ~[]E, E comparable](s S) S {
	return CompactFunc(s, func(a, b E) bool { return a == b })
}

// CompactFunc is like [Compact], and compares each item to the one before with eq.
func CompactFunc[S ~[]E, E any](s S, eq func(E, E) bool) S {
	kept := min(len(s), 1)
	for i := 1; i < len(s); i++ {
		if !eq(s[i], s[i-1]) {
			s[kept] = s[i]
			kept++
		}
	}
	clear(s[kept:])
	return s[:kept]
}
