package search

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
)

// A palette has a game's colours, and each row's colours as a bit set.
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

func (c *compiler) colours(t term) predicate {
	p, text := c.palette(), fold.Name(t.value.text)
	want, ok := p.read(text)
	var holds func(colourSet) bool
	switch n, isNumber := number(text); {
	case isNumber:
		holds = func(s colourSet) bool { return t.op.holds(cmp.Compare(float64(s.count()), n)) }
	case ok && want == 0 && t.op == has:
		holds = func(s colourSet) bool { return s == 0 }
	case ok:
		holds = func(s colourSet) bool { return t.op.holdsForSets(want&^s == 0, s&^want == 0) }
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
