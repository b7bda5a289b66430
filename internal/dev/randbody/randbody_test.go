package randbody_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/randbody"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

var (
	bodyCount = flag.Int("bodies", 0, "how many random bodies to try, in place of each test's own number")
	size      = flag.Int("size", 12, "about how many statements a random body has")
	plain     = flag.Bool("plain", false, "compile without the optimiser and go vet, which is far quicker")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random body")
)

// seeds returns the range of seeds for a test that tries n bodies by default.
func seeds(n int) (first, end uint64) {
	if *bodyCount > 0 {
		n = *bodyCount
	}
	return *firstSeed, *firstSeed + uint64(n)
}

func TestBodiesAreWellTyped(t *testing.T) {
	short.Skip(t)
	failures := 0
	for seed, end := seeds(1000); seed < end && failures < 10; seed++ {
		text := randbody.Generate(seed, *size).Text()
		if errs := typeErrors(t, text); len(errs) > 0 {
			at := min(errs[0].Pos.Offset, len(text))
			t.Errorf("seed %d: %s\n%s‸%s", seed, errs[0].Msg, text[max(at-100, 0):at], text[at:min(at+100, len(text))])
			failures++
		}
	}
}

func TestSeedFixesTheBody(t *testing.T) {
	for seed := range uint64(50) {
		first, again, next := randbody.Generate(seed, *size), randbody.Generate(seed, *size), randbody.Generate(seed+1, *size)
		if first != again || first == next {
			t.Fatalf("seed %d does not name one body of its own", seed)
		}
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	const culprit = "fallthrough"
	b := randbody.Generate(0, *size)
	for seed := uint64(1); !strings.Contains(b.Text(), culprit); seed++ {
		b = randbody.Generate(seed, *size)
	}
	small := b.Shrink(checker(t), func(bodies []randbody.Body) (failed []bool) {
		for _, b := range bodies {
			failed = append(failed, strings.Contains(b.Text(), culprit))
		}
		return failed
	}).Text()
	if !strings.Contains(small, culprit) || len(small) > len(b.Text())/4 || len(typeErrors(t, small)) > 0 {
		t.Errorf("%d bytes shrank to:\n%s", len(b.Text()), small)
	}
}

func TestSpecifiedBodiesIgnoreTheOptimiser(t *testing.T) {
	var bodies []randbody.Body
	for seed, end := seeds(40); seed < end; seed++ {
		if b := randbody.Generate(seed, *size); b.Specified {
			bodies = append(bodies, b)
		}
	}
	optimised, unoptimised := runUnderGo(t, bodies), runUnderGo(t, bodies, "-gcflags=-N -l")
	for i, b := range bodies {
		if optimised[i] != unoptimised[i] {
			t.Errorf("optimised %v, but plain %v, from:\n%s", optimised[i], unoptimised[i], b.Text())
		}
	}
}
