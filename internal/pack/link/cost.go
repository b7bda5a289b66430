package link

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

const (
	maxGeneric = 1_000_000
	maxPips    = 100
)

func (l *linker) declarePayment(e *merge.Definition) {
	l.Output(e).Payment = &kernel.CostKind{Symbol: e.Symbol(), Automatic: l.reader(e.ID).Flag(e.Get("automatic"))}
}

func (l *linker) buildPayment(e *merge.Definition) {
	l.Output(e).Payment.Can, l.Output(e).Payment.Pay = l.body(e, "can"), l.body(e, "pay")
}

// cost reads a cost: a number, or a string such as "{2}{W}{W}, tap, life 2".
func (l *linker) cost(r decode.Reader, n *node) *kernel.Cost {
	text := n.Text
	if n.Kind != jsontree.Number && !r.Is(n, jsontree.String) {
		return &kernel.Cost{}
	}
	c, err := l.parseCost(l.Owner(n), text)
	if err != nil {
		r.Fail(n.Span, err)
		return &kernel.Cost{}
	}
	return c
}

// A costText is a cost as one pack wrote it.
type costText struct {
	pack *merge.Pack
	text string
}

// printedCost returns the value of a card's cost.
func (l *linker) printedCost(r decode.Reader, n *node) kernel.Value {
	key, before := costText{l.Owner(n), n.Text}, diag.Count(l.problems)
	v, known := l.costs[key]
	if !known || n.Kind != jsontree.String && n.Kind != jsontree.Number {
		v = l.value(r, l.Rules.Builtin.Cost, n)
		if diag.Count(l.problems) == before {
			l.costs[key] = v
		}
	}
	return v
}

var nameAndAmount = regexp.MustCompile(`^(.*\S)\s+(\d{1,9})$`)

func (s *Symbols) parseCost(m *merge.Pack, text string) (*kernel.Cost, error) {
	c := &kernel.Cost{}
	for piece := range strings.SplitSeq(text, ",") {
		piece = strings.TrimSpace(piece)
		name, amount := piece, 1
		if parts := nameAndAmount.FindStringSubmatch(piece); parts != nil {
			name = parts[1]
			amount, _ = strconv.Atoi(parts[2])
		}
		if len(s.Defs.Of(merge.Payment).Matches(m, name)) > 0 {
			if err := s.addPart(c, m, name, amount); err != nil {
				return nil, err
			}
		} else if err := s.addSymbols(c, m, piece); err != nil {
			if meant := suggest.Correct(name, s.Defs.Of(merge.Payment).IDs(m)); meant.Text != "" {
				err = decode.WithHint(fmt.Sprintf("unknown payment %s", unicode15.Quote(name)), meant)
			}
			return nil, err
		}
	}
	switch {
	case c.Generic > maxGeneric || len(c.Pips) > maxPips:
		return nil, fmt.Errorf("the cost is too large: the limit is %d, and %d symbols", maxGeneric, maxPips)
	case c.Generic+c.Xs > 0 && len(s.Rules.Resources) == 0:
		return nil, decode.NewError(
			"there are no resources to pay this cost with",
			`declare "resources" in pack.json, or for a plain number a stat named "cost"`,
		)
	}
	return c, nil
}

func (s *Symbols) addPart(c *kernel.Cost, m *merge.Pack, name string, amount int) error {
	e, err := s.Defs.Of(merge.Payment).Find(m, name)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(c.Parts, func(p kernel.CostPart) bool { return p.Kind == s.Output(e).Payment }); i >= 0 {
		c.Parts[i].Amount += amount
	} else {
		c.Parts = append(c.Parts, kernel.CostPart{Kind: s.Output(e).Payment, Amount: amount})
	}
	return nil
}

// addSymbols reads a run of symbols, each in braces or brackets, or bare.
func (s *Symbols) addSymbols(c *kernel.Cost, m *merge.Pack, text string) error {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		var symbol string
		if closer := map[byte]string{'{': "}", '(': ")"}[text[0]]; closer != "" {
			var closed bool
			symbol, text, closed = strings.Cut(text[1:], closer)
			if !closed {
				return fmt.Errorf("the cost lacks a closing %s", closer)
			}
		} else {
			n := s.bareSymbol(text)
			for n < len(text)-1 && text[n] == '/' {
				n += 1 + s.bareSymbol(text[n+1:])
			}
			symbol, text = text[:n], text[n:]
		}
		if err := s.addSymbol(c, m, strings.TrimSpace(symbol)); err != nil {
			return err
		}
	}
	return nil
}

// bareSymbol returns the length of the number, the longest resource's symbol or
// the one character that text begins with.
func (s *Symbols) bareSymbol(text string) int {
	if digits := len(text) - len(strings.TrimLeftFunc(text, unicode15.IsDigit)); digits > 0 {
		return digits
	}
	_, n := utf8.DecodeRuneInString(text)
	for _, res := range s.Rules.Resources {
		if size := len(res.Symbol); size > n && size <= len(text) && unicode15.EqualFold(text[:size], res.Symbol) {
			n = size
		}
	}
	return n
}

func (s *Symbols) addSymbol(c *kernel.Cost, m *merge.Pack, symbol string) error {
	if unicode15.EqualFold(symbol, "X") {
		c.Xs++
		return nil
	}
	if s.resource(symbol) < 0 && len(s.Defs.Of(merge.Payment).Matches(m, symbol)) > 0 {
		return s.addPart(c, m, symbol, 1)
	}
	var pip kernel.Pip
	for way := range strings.SplitSeq(symbol, "/") {
		if n, err := strconv.ParseUint(way, 10, 24); err == nil {
			pip.Or = int(n)
		} else if i := s.resource(way); i >= 0 {
			pip.Of |= 1 << i
		} else {
			var known []string
			for _, res := range s.Rules.Resources {
				known = append(known, res.Symbol)
			}
			return decode.NewError(
				fmt.Sprintf("unknown symbol %s in a cost", unicode15.Quote(way)),
				"the resources are "+cmp.Or(strings.Join(known, ", "), `none: declare "resources" in pack.json`),
			)
		}
	}
	if pip.Of == 0 {
		c.Generic += pip.Or
	} else {
		c.Pips = append(c.Pips, pip)
	}
	return nil
}

// maxAlternatives bounds what one entry of "adds" may stand for.
const maxAlternatives = 64

// amounts reads what an ability adds. Each hybrid symbol multiplies the
// alternatives.
func (l *linker) amounts(r decode.Reader, n *node) []kernel.Amounts {
	before := diag.Count(*r.Problems)
	c := l.cost(r, n)
	if diag.Count(*r.Problems) > before {
		return nil
	}
	if len(c.Pips) == 0 || c.Total() != len(c.Pips) || c.Xs+len(c.Parts) > 0 {
		r.Errorf(n, `"adds" takes only the symbols of resources, such as "{G}{G}" or "{W/U}"`)
		return nil
	}
	ways := []kernel.Amounts{{}}
	for _, pip := range c.Pips {
		var longer []kernel.Amounts
		for _, way := range ways {
			for i := range l.Rules.Resources {
				if next := way; pip.Of&(1<<i) != 0 {
					next[i]++
					if !slices.Contains(longer, next) {
						longer = append(longer, next)
					}
				}
			}
		}
		ways = longer
		if len(ways) > maxAlternatives {
			r.Errorf(n, "this adds resources in too many ways: the limit is %d", maxAlternatives)
			return nil
		}
	}
	return ways
}
