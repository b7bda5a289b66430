package check

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// Any string that a Follower kept from a version of the file would keep all of that version.
func TestFollowerHoldsNoOldVersions(t *testing.T) {
	short.Skip(t)
	const padding = 100 << 10
	cards := make([]string, 100)
	pack, err := source.Read(fstest.MapFS{"pack.json": {Data: []byte(followed["pack.json"])}}, "hive")
	if err != nil {
		t.Fatal(err)
	}
	var f Follower
	heapAfter := func(first, last int) int {
		for i := first; i < last; i++ {
			cards[i%len(cards)] = fmt.Sprintf(`{"name": "Bee %d", "motto": "%[1]d", "effect": %q},`, i, fmt.Sprintf("g.Log(g.Roll(`d%d`))", i+1))
			pack = pack.With("bees.json", []byte("["+strings.Join(cards, "\n")+"]"+strings.Repeat(" ", padding)))
			if _, problems := f.Check(pack); len(problems) > 0 {
				t.Fatal(problems)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heapAfter(0, 10)
	if grown := heapAfter(10, 1010) - before; grown > 20*padding {
		t.Errorf("a thousand edits grew the heap by %d bytes", grown)
	}
	runtime.KeepAlive(&f)
}
