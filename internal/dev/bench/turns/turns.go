// Package turns compares two programs' speeds by running them in turns. A machine's speed
// drifts, so only the ratio of neighbouring runs means anything.
package turns

import (
	"cmp"
	"fmt"
	"slices"
)

// A Run is the work that a program did, and the time that it took. The JSON line of sim decodes
// into it.
type Run struct {
	Decisions, Seconds float64
	// Digest identifies the games. It is empty where the two programs need not play the same.
	Digest string
}

// A Comparison has the medians of some rounds.
type Comparison struct {
	// First and Second are the seconds that a decision took.
	First, Second float64
	// Ratio is how many times as fast the first was. Low and High are its range.
	Ratio, Low, High float64
}

// Compare runs each of two programs once a round. It fails if they play different games.
func Compare(rounds int, first, second func() (Run, error)) (Comparison, error) {
	var firsts, seconds, ratios []float64
	for range rounds {
		x, err := first()
		if err != nil {
			return Comparison{}, err
		}
		y, err := second()
		if err != nil {
			return Comparison{}, err
		}
		if x.Digest != y.Digest {
			return Comparison{}, fmt.Errorf("the games differ: their digests are %s and %s", x.Digest, y.Digest)
		}
		if min(x.Decisions, x.Seconds, y.Decisions, y.Seconds) <= 0 {
			return Comparison{}, fmt.Errorf("nothing was measured: the runs gave %+v and %+v", x, y)
		}
		a, b := x.Seconds/x.Decisions, y.Seconds/y.Decisions
		firsts, seconds, ratios = append(firsts, a), append(seconds, b), append(ratios, b/a)
	}
	return Comparison{Median(firsts), Median(seconds), Median(ratios), slices.Min(ratios), slices.Max(ratios)}, nil
}

// Median returns the middle value, or the greater of the two in the middle.
func Median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }
