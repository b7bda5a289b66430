package search

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// costSymbols counts how often a cost has each symbol. It is read from the cost's text, so it also
// works for a cost that is only a text stat, as after an import. A card without a cost has nil.
type costSymbols map[string]int

// generic is the key for generic mana: {3} counts as three of it.
const generic = "1"

// symbolPattern matches a symbol in braces or brackets, or a bare one, which may be hybrid.
var symbolPattern = regexp.MustCompile(`\{[^{}]*\}|\([^()]*\)|(?:\d+|[^\s{}()/])(?:/(?:\d+|[^\s{}()/]))*`)

// readSymbols reads a folded cost. What follows a comma is one symbol, as "life 2" is.
func readSymbols(cost string) costSymbols {
	s := costSymbols{}
	for n, piece := range strings.Split(cost, ",") {
		piece = strings.TrimSpace(piece)
		if n > 0 && !strings.HasPrefix(piece, "{") {
			s[piece]++
			continue
		}
		for _, text := range symbolPattern.FindAllString(piece, -1) {
			ways := strings.Split(strings.Trim(text, "{}() "), "/")
			if n, err := strconv.ParseUint(ways[0], 10, 24); err == nil && len(ways) == 1 {
				s[generic] += int(n)
			} else {
				slices.Sort(ways)
				s[strings.Join(ways, "/")]++
			}
		}
	}
	return s
}

func (s costSymbols) includes(other costSymbols) bool {
	for symbol, n := range other {
		if s[symbol] < n {
			return false
		}
	}
	return true
}

// value returns the mana value of a cost, in which X and signs such as $ count as zero. It reports
// false for a cost that is words and not symbols, which is told by the lack of braces and digits.
func (s costSymbols) value(cost string) (total int, ok bool) {
	for symbol, n := range s {
		first, _, _ := strings.Cut(symbol, "/")
		if size, _ := strconv.Atoi(first); symbol != "x" && len(typeWords(symbol)) > 0 {
			total += n * max(size, 1)
		}
	}
	return total, strings.Contains(cost, "{") || strings.Trim(cost, "wubrgcx/") == "" || strings.ContainsAny(cost, "0123456789") && len(typeWords(cost)) == 1
}

func (ix *Index) allSymbols() []costSymbols {
	all, seen := make([]costSymbols, len(ix.rows)), map[string]costSymbols{}
	for i, x := range ix.field("cost").cells() {
		if x.present && seen[x.folded] == nil {
			seen[x.folded] = readSymbols(x.folded)
		}
		all[i] = seen[x.folded]
	}
	return all
}

// manaValue returns the size of each cost. A card may state it in a field, which
// may be nil, as imported ones do. Otherwise it is worked out.
func (ix *Index) manaValue(stated *field) *field {
	cost := ix.field("cost")
	return &field{&fields.Column{Key: "mana_value", Kind: fields.Decimal}, sync.OnceValue(func() []cell {
		cells := slices.Clone(cost.cells())
		for i, x := range cells {
			if stated != nil && stated.cells()[i].numeric {
				cells[i] = stated.cells()[i]
			} else if x.numeric || cost.numeric() || ix.rows[i].Def == nil {
				continue
			} else if n, ok := ix.symbols()[i].value(x.folded); ok {
				cells[i] = cell{present: true, numeric: true, number: float64(n), folded: strconv.Itoa(n)}
			}
		}
		return cells
	})}
}

// holdsForSets compares two sets, given whether each includes the other. A colon asks
// for at least what was named.
func (op operator) holdsForSets(includes, included bool) bool {
	if op == has {
		return includes
	}
	switch {
	case includes && included:
		return op.holds(0)
	case includes:
		return op.holds(1)
	case included:
		return op.holds(-1)
	}
	return op == unequal
}

func (c *compiler) cost(t term) predicate {
	want, all := readSymbols(fold.Name(t.value.text)), c.symbols()
	if strings.Count(t.value.text, "{") != strings.Count(t.value.text, "}") || len(want) == 0 {
		return c.fail(t.value, "write symbols as in {2}{G} or 2G", "%q is no cost", t.value.text)
	}
	return func(i int) bool {
		return all[i] != nil && t.op.holdsForSets(all[i].includes(want), want.includes(all[i]))
	}
}
