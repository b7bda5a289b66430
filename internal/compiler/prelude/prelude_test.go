package prelude_test

import (
	gocmp "cmp"
	"fmt"
	"io/fs"
	gomaps "maps"
	"math"
	"math/rand/v2"
	"os"
	goslices "slices"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/compiler/prelude"
	"github.com/cantrip-cards/cantrip/internal/compiler/prelude/src/cmp"
	"github.com/cantrip-cards/cantrip/internal/compiler/prelude/src/maps"
	"github.com/cantrip-cards/cantrip/internal/compiler/prelude/src/slices"
)

func TestEveryFileIsEmbedded(t *testing.T) {
	got, _ := fs.Glob(prelude.FS, "src/*/*.go")
	want, _ := fs.Glob(os.DirFS("."), "src/*/*.go")
	if len(got) == 0 || !goslices.Equal(got, want) {
		t.Errorf("embedded %v, want %v", got, want)
	}
}

// A trial is random input, and a record of the callbacks that a function made.
type trial struct {
	s, other []float64
	m, m2    map[int]float64
	v        float64
	i, j     int
	calls    []float64
}

func newTrial(seed uint64) *trial {
	r := rand.New(rand.NewPCG(seed, 1))
	value := func() float64 {
		if r.IntN(60) == 0 {
			return math.NaN()
		}
		return float64(r.IntN(12)) / 2
	}
	list := func(most int) (s []float64) {
		for range r.IntN(most) {
			s = append(s, value())
		}
		return s
	}
	table := func() (m map[int]float64) {
		if r.IntN(5) > 0 {
			m = map[int]float64{r.IntN(2): value(), r.IntN(2): 1}
		}
		return m
	}
	t := &trial{s: list([]int{3, 9, 90}[seed%3]), other: list(3), m: table(), m2: table(), v: value()}
	t.i = r.IntN(len(t.s)+2) - r.IntN(2)
	t.j = t.i + r.IntN(4) - r.IntN(2)
	if len(t.s) > 3 && r.IntN(2) == 0 {
		t.other = t.s[len(t.s)-3:]
	}
	return t
}

func (t *trial) order(a, b float64) int {
	t.calls = append(t.calls, a, b)
	return gocmp.Compare(math.Floor(a), math.Floor(b))
}

func (t *trial) alike(a, b float64) bool { return t.order(a, b) == 0 }
func (t *trial) picks(a float64) bool    { return t.alike(a, t.v) }

func (t *trial) outcome(call func(*trial) any) (text string) {
	defer func() {
		if recover() != nil {
			text = "panic"
		}
	}()
	return fmt.Sprintf("%#v, leaving %v %v after %v", call(t), t.s, t.m, t.calls)
}

func pair(a, b any) any { return [2]any{a, b} }

// firstPairs collects up to n pairs, so that a sequence must also stop early.
func firstPairs(seq func(func(int, float64) bool), n int) (pairs []any) {
	for i, v := range seq {
		if len(pairs) == n {
			break
		}
		pairs = append(pairs, pair(i, v))
	}
	return pairs
}

func TestFunctionsMatchGo(t *testing.T) {
	for i, twin := range twins {
		for seed := range uint64(600) {
			if got, want := newTrial(seed).outcome(twin[0]), newTrial(seed).outcome(twin[1]); got != want {
				t.Fatalf("twin %d on %+v:\n got %s\nwant %s", i, newTrial(seed), got, want)
			}
		}
	}
}

func TestShortSortsDoNotAllocate(t *testing.T) {
	hand := []int{5, 3, 9, 1, 1, 7, 2, 8, 0, 4, 6, 2}
	sorts := func() {
		slices.SortFunc(hand, func(a, b int) int { return b - a })
		slices.Sort(hand)
	}
	if n := testing.AllocsPerRun(10, sorts); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// twins holds each call twice: to the prelude, and to Go's own package.
var twins = [][2]func(t *trial) any{
	{func(t *trial) any { return slices.Index(t.s, t.v) },
		func(t *trial) any { return goslices.Index(t.s, t.v) }},
	{func(t *trial) any { return slices.IndexFunc(t.s, t.picks) },
		func(t *trial) any { return goslices.IndexFunc(t.s, t.picks) }},
	{func(t *trial) any { return slices.Contains(t.s, t.v) },
		func(t *trial) any { return goslices.Contains(t.s, t.v) }},
	{func(t *trial) any { return slices.ContainsFunc(t.s, t.picks) },
		func(t *trial) any { return goslices.ContainsFunc(t.s, t.picks) }},
	{func(t *trial) any { return slices.Equal(t.s, t.other) },
		func(t *trial) any { return goslices.Equal(t.s, t.other) }},
	{func(t *trial) any { return slices.Equal(t.s, t.s) },
		func(t *trial) any { return goslices.Equal(t.s, t.s) }},
	{func(t *trial) any { return slices.EqualFunc(t.s, t.other, t.alike) },
		func(t *trial) any { return goslices.EqualFunc(t.s, t.other, t.alike) }},
	{func(t *trial) any { return slices.Compare(t.s, t.other) },
		func(t *trial) any { return goslices.Compare(t.s, t.other) }},
	{func(t *trial) any { return slices.CompareFunc(t.s, t.other, t.order) },
		func(t *trial) any { return goslices.CompareFunc(t.s, t.other, t.order) }},
	{func(t *trial) any { return slices.Min(t.s) },
		func(t *trial) any { return goslices.Min(t.s) }},
	{func(t *trial) any { return slices.Max(t.s) },
		func(t *trial) any { return goslices.Max(t.s) }},
	{func(t *trial) any { return slices.MinFunc(t.s, t.order) },
		func(t *trial) any { return goslices.MinFunc(t.s, t.order) }},
	{func(t *trial) any { return slices.MaxFunc(t.s, t.order) },
		func(t *trial) any { return goslices.MaxFunc(t.s, t.order) }},
	{func(t *trial) any { return pair(slices.BinarySearch(t.s, t.v)) },
		func(t *trial) any { return pair(goslices.BinarySearch(t.s, t.v)) }},
	{func(t *trial) any { return pair(slices.BinarySearchFunc(t.s, t.v, t.order)) },
		func(t *trial) any { return pair(goslices.BinarySearchFunc(t.s, t.v, t.order)) }},
	{func(t *trial) any { return slices.Clone(t.s) },
		func(t *trial) any { return goslices.Clone(t.s) }},
	{func(t *trial) any { return cap(slices.Clip(t.s)) },
		func(t *trial) any { return cap(goslices.Clip(t.s)) }},
	{func(t *trial) any { return cap(slices.Grow(t.s, t.i)) >= len(t.s)+t.i },
		func(t *trial) any { return cap(goslices.Grow(t.s, t.i)) >= len(t.s)+t.i }},
	{func(t *trial) any { return slices.Concat(t.s, nil, t.other) },
		func(t *trial) any { return goslices.Concat(t.s, nil, t.other) }},
	{func(t *trial) any { return slices.Repeat(t.other, t.i) },
		func(t *trial) any { return goslices.Repeat(t.other, t.i) }},
	{func(t *trial) any { slices.Reverse(t.s); return nil },
		func(t *trial) any { goslices.Reverse(t.s); return nil }},
	{func(t *trial) any { return slices.Insert(t.s, t.i, t.other...) },
		func(t *trial) any { return goslices.Insert(t.s, t.i, t.other...) }},
	{func(t *trial) any { return slices.Delete(t.s, t.i, t.j) },
		func(t *trial) any { return goslices.Delete(t.s, t.i, t.j) }},
	{func(t *trial) any { return slices.Replace(t.s, t.i, t.j, t.other...) },
		func(t *trial) any { return goslices.Replace(t.s, t.i, t.j, t.other...) }},
	{func(t *trial) any { return slices.DeleteFunc(t.s, t.picks) },
		func(t *trial) any { return goslices.DeleteFunc(t.s, t.picks) }},
	{func(t *trial) any { return slices.Compact(t.s) },
		func(t *trial) any { return goslices.Compact(t.s) }},
	{func(t *trial) any { return slices.CompactFunc(t.s, t.alike) },
		func(t *trial) any { return goslices.CompactFunc(t.s, t.alike) }},
	{func(t *trial) any { return firstPairs(slices.All(t.s), t.i) },
		func(t *trial) any { return firstPairs(goslices.All(t.s), t.i) }},
	{func(t *trial) any { return firstPairs(slices.Backward(t.s), t.i) },
		func(t *trial) any { return firstPairs(goslices.Backward(t.s), t.i) }},
	{func(t *trial) any { return slices.Collect(slices.Chunk(t.s, t.i)) },
		func(t *trial) any { return goslices.Collect(goslices.Chunk(t.s, t.i)) }},
	{func(t *trial) any { return slices.AppendSeq(t.other, slices.Values(t.s)) },
		func(t *trial) any { return goslices.AppendSeq(t.other, goslices.Values(t.s)) }},
	{func(t *trial) any { slices.Sort(t.s); return nil },
		func(t *trial) any { goslices.Sort(t.s); return nil }},
	{func(t *trial) any { slices.SortFunc(t.s, t.order); return nil },
		func(t *trial) any { goslices.SortFunc(t.s, t.order); return nil }},
	{func(t *trial) any { slices.SortStableFunc(t.s, t.order); return nil },
		func(t *trial) any { goslices.SortStableFunc(t.s, t.order); return nil }},
	{func(t *trial) any { return slices.IsSorted(t.s) },
		func(t *trial) any { return goslices.IsSorted(t.s) }},
	{func(t *trial) any { return slices.IsSortedFunc(t.s, t.order) },
		func(t *trial) any { return goslices.IsSortedFunc(t.s, t.order) }},
	{func(t *trial) any { return slices.Sorted(maps.Keys(t.m)) },
		func(t *trial) any { return goslices.Sorted(gomaps.Keys(t.m)) }},
	{func(t *trial) any { return slices.Sorted(maps.Values(t.m)) },
		func(t *trial) any { return goslices.Sorted(gomaps.Values(t.m)) }},
	{func(t *trial) any { return slices.SortedFunc(slices.Values(t.s), t.order) },
		func(t *trial) any { return goslices.SortedFunc(goslices.Values(t.s), t.order) }},
	{func(t *trial) any { return slices.SortedStableFunc(slices.Values(t.s), t.order) },
		func(t *trial) any { return goslices.SortedStableFunc(goslices.Values(t.s), t.order) }},
	{func(t *trial) any { return maps.Collect(maps.All(t.m)) },
		func(t *trial) any { return gomaps.Collect(gomaps.All(t.m)) }},
	{func(t *trial) any { maps.Insert(t.m, slices.All(t.other)); return nil },
		func(t *trial) any { gomaps.Insert(t.m, goslices.All(t.other)); return nil }},
	{func(t *trial) any { return maps.Clone(t.m) },
		func(t *trial) any { return gomaps.Clone(t.m) }},
	{func(t *trial) any { maps.Copy(t.m, t.m2); return nil },
		func(t *trial) any { gomaps.Copy(t.m, t.m2); return nil }},
	{func(t *trial) any { maps.DeleteFunc(t.m, func(k int, _ float64) bool { return k == 1 }); return nil },
		func(t *trial) any { gomaps.DeleteFunc(t.m, func(k int, _ float64) bool { return k == 1 }); return nil }},
	{func(t *trial) any { return maps.Equal(t.m, t.m2) },
		func(t *trial) any { return gomaps.Equal(t.m, t.m2) }},
	{func(t *trial) any { return maps.EqualFunc(t.m, t.m2, func(a, b float64) bool { return a <= b }) },
		func(t *trial) any { return gomaps.EqualFunc(t.m, t.m2, func(a, b float64) bool { return a <= b }) }},
	{func(t *trial) any { return cmp.Less(t.v, t.s[0]) },
		func(t *trial) any { return gocmp.Less(t.v, t.s[0]) }},
	{func(t *trial) any { return cmp.Compare(t.v, t.s[0]) },
		func(t *trial) any { return gocmp.Compare(t.v, t.s[0]) }},
	{func(t *trial) any { return cmp.Or(t.s...) },
		func(t *trial) any { return gocmp.Or(t.s...) }},
}
