package check

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/bigpack"
)

type memory map[string][]byte

func (m memory) Get(key string) []byte          { return m[key] }
func (m memory) Put(key string, content []byte) { m[key] = content }

func TestCacheHidesNoProblem(t *testing.T) {
	t.Parallel()
	dir, pack, cache := t.TempDir(), bigpack.New(manyBodies, 1000), memory{}
	pack.Cards[0].Effect = []string{`you.Create("Card 1", Hand)`}
	for round, want := range [][]string{nil, {"Card 0", "Card 2"}, {"Card 0", "Card 2"}} {
		if err := pack.Write(dir); err != nil {
			t.Fatal(err)
		}
		_, problems, err := OpenCached(cache, dir)
		if err != nil || len(cache) != 1 {
			t.Fatal(err, len(cache))
		}
		var got []string
		for _, d := range problems {
			got = append(got, d.Card)
		}
		if !cmp.Equal(got, want) {
			t.Errorf("round %d: got %v, want problems in %q", round, problems, want)
		}
		// The first card's body stays as it is, but what it names is gone.
		pack.Cards[1].Name, pack.Cards[2].Effect = "Renamed", []string{"you.Drew(1)"}
	}
}
