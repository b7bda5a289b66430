// Package cmp is Go's cmp package, in the effect language.
package cmp

// Ordered is the types that < can compare.
type Ordered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr |
		~float32 | ~float64 | ~string
}

// Less reports whether x sorts before y. A NaN sorts before every number.
func Less[T Ordered](x, y T) bool {
	return x < y || x != x && y == y // Only a NaN differs from itself.
}

// Compare returns -1, 0 or +1 as x sorts before, with or after y.
func Compare[T Ordered](x, y T) int {
	if x < y {
		return -1
	}
	if x > y {
		return 1
	}
	if x == y {
		return 0
	}
	if x == x { // Only a NaN differs from itself.
		return 1
	}
	if y == y { // Only a NaN differs from itself.
		return -1
	}
	return 0
}

// Or returns the first of vals that is not the zero value, or the zero value.
func Or[T comparable](vals ...T) T {
	var none T
	for i := range vals {
		if vals[i] != none {
			return vals[i]
		}
	}
	return none
}
