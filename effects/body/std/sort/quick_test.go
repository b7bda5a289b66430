package sort

import (
	"encoding/binary"
	"go/version"
	"hash/crc32"
	"math/rand/v2"
	"runtime"
	"slices"
	gosort "sort"
	"testing"
)

// comparisons sorts many lists, by orders that are sound and ones that are not, and
// returns a checksum of each comparison and each result.
func comparisons(sort func(items []int, less func(i, j int) bool)) (sum uint32) {
	note := func(n int) {
		sum = crc32.Update(sum, crc32.IEEETable, binary.LittleEndian.AppendUint32(nil, uint32(n)))
	}
	random := rand.NewPCG(1, 2)
	below := func(n int) int { return int(random.Uint64() % uint64(n)) }
	keys := []func(i, n int) int{
		func(_, n int) int { return below(n) }, func(_, _ int) int { return below(4) },
		func(i, _ int) int { return i }, func(i, _ int) int { return -i }, func(i, _ int) int { return i % 7 },
		func(i, n int) int { return min(i, n-i) }, func(i, n int) int { return i + below(n)*(below(40)/39) },
	}
	orders := []func(a, b int) bool{
		func(a, b int) bool { return a < b }, func(a, b int) bool { return a <= b },
		func(_, _ int) bool { return below(2) == 0 }, func(_, _ int) bool { return below(20) == 0 }, func(_, _ int) bool { return below(20) > 0 },
	}
	for n := 0; n < 1000; n += 1 + n/60*20 {
		for _, key := range keys {
			for _, order := range orders {
				items, keyOf := make([]int, n), make([]int, n)
				for i := range n {
					items[i], keyOf[i] = i, key(i, n)
				}
				sort(items, func(i, j int) bool {
					note(items[i]<<16 | items[j])
					return order(keyOf[items[i]], keyOf[items[j]])
				})
				for item := range slices.Values(items) {
					note(item)
				}
			}
		}
	}
	return sum
}

func TestComparisonsNeverChange(t *testing.T) {
	for name, c := range map[string]struct {
		ours func(sorter, int)
		gos  func(any, func(i, j int) bool)
		want uint32
	}{
		"unstable": {sorter.sort, gosort.Slice, 0x8a5be394},
		"stable":   {sorter.mergeSort, gosort.SliceStable, 0xcdf8154c},
	} {
		got := comparisons(func(items []int, less func(i, j int) bool) { c.ours(sorter{less, swapper(items)}, len(items)) })
		if got != c.want {
			t.Errorf("%s: the checksum is %#x, want %#x", name, got, c.want)
		}
		if version.Lang(runtime.Version()) == "go1.26" {
			if gos := comparisons(func(items []int, less func(i, j int) bool) { c.gos(items, less) }); gos != c.want {
				t.Errorf("%s: Go's checksum is %#x, want %#x", name, gos, c.want)
			}
		}
	}
}
