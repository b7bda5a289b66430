package search

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// symbols counts how often a cost has each symbol. It is read from the cost's
// text, so that one which is only a text stat, as after an import, works too.
// A card without a cost has nil.
type symbols map[string]int

// generic is the symbol that a number stands for so many times.
const generic = "1"

// symbol matches a symbol in braces or brackets, or a bare one, which may be hybrid.
var symbol = regexp.MustCompile(`\{[^{}]*\}|\([^()]*\)|(?:\d+|[^\s{}()/])(?:/(?:\d+|[^\s{}()/]))*`)

// readSymbols reads a folded cost. What follows a comma is one symbol, as "life 2" is.
func readSymbols(cost string) symbols {
	s := symbols{}
	for n, piece := range strings.Split(cost, ",") {
		piece = strings.TrimSpace(piece)
		if n > 0 && !strings.HasPrefix(piece, "{") {
			s[piece]++
			continue
		}
		for _, text := range symbol.FindAllString(piece, -1) {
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

func (s symbols) includes(other symbols) bool {
	for symbol, n := range other {
		if s[symbol] < n {
			return false
		}
	}
	return true
}

// value is the size of a cost, in which X and signs such as $ count as zero. It
// has none if it is words, which only braces or a digit tell from symbols.
func (s symbols) value(cost string) (total int, ok bool) {
	for symbol, n := range s {
		first, _, _ := strings.Cut(symbol, "/")
		if size, _ := strconv.Atoi(first); symbol != "x" && len(typeWords(symbol)) > 0 {
			total += n * max(size, 1)
		}
	}
	return total, strings.Contains(cost, "{") || strings.Trim(cost, "wubrgcx/") == "" || strings.ContainsAny(cost, "0123456789") && len(typeWords(cost)) == 1
}

func (ix *Index) allSymbols() []symbols {
	all, seen := make([]symbols, len(ix.rows)), map[string]symbols{}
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

// among compares two sets, given whether each includes the other. A colon asks
// for at least what was named.
func (op operator) among(includes, included bool) bool {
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

func (c *compiler) cost(t term) test {
	want, all := readSymbols(fold.Name(t.value.text)), c.symbols()
	if strings.Count(t.value.text, "{") != strings.Count(t.value.text, "}") || len(want) == 0 {
		return c.fail(t.value, "write symbols as in {2}{G} or 2G", "%q is no cost", t.value.text)
	}
	return func(i int) bool { return all[i] != nil && t.op.among(all[i].includes(want), want.includes(all[i])) }
}

// A palette is a game's colours, and those of each row, a bit for each.
type palette struct {
	colours []colour
	of      []colourSet
}

type colour struct{ symbol, name string }

type colourSet uint32

// printedColours are those of the card files that are imported most.
var printedColours = []colour{{"w", "white"}, {"u", "blue"}, {"b", "black"}, {"r", "red"}, {"g", "green"}}

func isColourless(text string) bool { return text == "colorless" || text == "colourless" }

// read reads symbols run together, or names or symbols with anything between them.
func (p *palette) read(text string) (set colourSet, ok bool) {
	bit := func(text string) colourSet {
		if i := slices.IndexFunc(p.colours, func(c colour) bool { return c.symbol == text || c.name == text }); i >= 0 {
			return 1 << i
		}
		return 0
	}
	for _, w := range typeWords(text) {
		if b := bit(w); b != 0 || w == "c" || isColourless(w) {
			set |= b
			continue
		}
		for _, letter := range w {
			if bit(string(letter)) == 0 {
				return 0, false
			}
			set |= bit(string(letter))
		}
	}
	return set, true
}

// buildPalette takes the resources for colours. A card has those of its cost, those
// whose stat it prints, and those that a stat such as "colors" lists. The palette
// is nil if that stat lists anything else.
func (ix *Index) buildPalette() *palette {
	p := &palette{of: make([]colourSet, len(ix.rows))}
	for _, r := range ix.linked.Rules.Resources {
		if name := fold.Name(r.Stat.ID); !isColourless(name) {
			p.colours = append(p.colours, colour{fold.Name(r.Symbol), name})
		}
	}
	if p.colours == nil {
		p.colours = printedColours
	}
	listed := ix.firstField(colourFields)
	for i, cost := range ix.symbols() {
		for n, c := range p.colours {
			f := ix.fields[fieldName(c.name)]
			has := f != nil && f.cells()[i].number > 0
			for symbol := range cost {
				has = has || slices.Contains(strings.Split(symbol, "/"), c.symbol)
			}
			if has {
				p.of[i] |= 1 << n
			}
		}
		if listed != nil {
			set, ok := p.read(listed.cells()[i].folded)
			p.of[i] |= set
			if !ok {
				return nil
			}
		}
	}
	return p
}

func (s colourSet) count() int { return bits.OnesCount32(uint32(s)) }

func (c *compiler) colours(t term) test {
	p, text := c.palette(), fold.Name(t.value.text)
	want, ok := p.read(text)
	var holds func(colourSet) bool
	switch n, isNumber := number(text); {
	case isNumber:
		holds = func(s colourSet) bool { return t.op.holds(cmp.Compare(float64(s.count()), n)) }
	case ok && want == 0 && t.op == has:
		holds = func(s colourSet) bool { return s == 0 }
	case ok:
		holds = func(s colourSet) bool { return t.op.among(want&^s == 0, s&^want == 0) }
	case text == "m" || strings.HasPrefix(text, "multi"):
		holds = func(s colourSet) bool { return s.count() > 1 != (t.op == unequal || t.op == less) }
	default:
		var known []string
		for _, c := range p.colours {
			known = append(known, c.name+" ("+c.symbol+")")
		}
		return c.fail(t.value, "the colours are "+strings.Join(known, ", "), "%q is no colour", t.value.text)
	}
	return func(i int) bool { return c.rows[i].Def != nil && holds(p.of[i]) }
}
