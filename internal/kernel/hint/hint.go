// Package hint has the calls by which the kernel and the runner talk to the specialiser, which
// compiles them for one game's rules: see docs/developing/specialising.md. In the general code
// they cost nothing. A game must come out the same whatever a hint gives.
package hint

// Specialising is true in the source that the specialiser reads. Go does not count what it guards
// when it decides whether a function inlines, as it does count the other hints.
const Specialising = false

// Known reports whether the specialiser can tell that a condition always holds here. In the
// general code it is false.
func Known(bool) bool { return false }

// Cases calls f(i), where 0 <= i < n. If it knows n, the specialiser makes a version of f for each i.
func Cases(i, _ int, f func(int)) { f(i) }

// Dead says that nothing which has been stored through p will be read.
func Dead[T any](*T) {}

// Same says that two conditions are equal, so that a test of the first may test the second.
func Same(_, _ bool) {}

// Holds says that *p is v, which spares reading it.
func Holds[T any](*T, T) {}
