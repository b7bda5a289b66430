package effects

import (
	"cmp"
	"go/scanner"
	"go/token"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body/std/fmt"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
)

// reads returns where the running body's reads of names are noted. It is nil for a query,
// which can give no text to a player and make no copy.
func (h *host) reads() *kernel.NameReads {
	if h.now.query || h.now.names.Unheard {
		return nil
	}
	return &h.now.names
}

func (x handle) name(printed bool) string {
	if x.o == nil {
		return ""
	}
	if reads := x.o.h.reads(); reads != nil && x.o.id != kernel.TheGame && !x.o.game.IsPlayer(x.o.id) {
		return reads.Name(x.o.game, x.o.id, printed)
	}
	return x.o.game.Name(x.o.id)
}

// masks returns the masks of a text that the running effect gives to players.
func (h *host) masks(text string) (masks []kernel.TextMask) {
	names := &h.now.names
	if names.Hidden() {
		masks = names.Masks(h.game, text, h.constants())
	}
	names.Given()
	return masks
}

// addModes offers texts, with the names of hidden cards masked.
func (h *host) addModes(p *kernel.Prompt, modes []string) {
	for _, m := range modes {
		p.AddMode(m)
	}
	if names := &h.now.names; names.Hidden() {
		p.MaskModes(names.ListMasks(h.game, modes, h.constants()))
	}
}

// logText prints the operands of Log, and finds the masks if anyone is there to read them.
func (h *host) logText(operands []any) (text string, masks []kernel.TextMask) {
	names := &h.now.names
	first := names.Len()
	switch {
	case names.Hidden():
		text, masks = h.printEach(operands)
	case !h.game.Observed():
		names.Unheard = true
		text = fmt.Sprint(&h.now.budget, operands...)
		names.Unheard = false
	default:
		text = fmt.Sprint(&h.now.budget, operands...)
		if names.Hidden() {
			masks = names.MasksSince(h.game, first, text, h.constants())
		}
		names.Drop(first)
	}
	names.Given()
	return text, masks
}

// printEach is fmt.Sprint an operand at a time, so that a card among them is never taken
// for a hidden one whose name the body has read.
func (h *host) printEach(operands []any) (string, []kernel.TextMask) {
	names, first := &h.now.names, h.now.names.Len()
	// rest is the text without the operands that have their masks.
	var text, rest strings.Builder
	var masks []kernel.TextMask
	for i, x := range operands {
		if i > 0 && !isString(x) && !isString(operands[i-1]) {
			text.WriteByte(' ')
			rest.WriteByte(' ')
		}
		piece := fmt.Sprint(&h.now.budget, x)
		if names.Len() == first || !h.game.Observed() {
			rest.WriteString(piece)
		} else {
			for _, m := range names.MasksSince(h.game, first, piece, h.constants()) {
				m.Start, m.End = m.Start+text.Len(), m.End+text.Len()
				masks = append(masks, m)
			}
			rest.Write(make([]byte, len(piece)))
		}
		text.WriteString(piece)
		names.Drop(first)
	}
	if h.game.Observed() {
		masks = append(masks, names.Masks(h.game, rest.String(), h.constants())...)
		slices.SortFunc(masks, func(a, b kernel.TextMask) int { return cmp.Compare(a.Start, b.Start) })
		masks = slices.CompactFunc(masks, func(b, a kernel.TextMask) bool { return a.Start < b.End && b.Start < a.End })
	}
	return text.String(), masks
}

func isString(x any) bool { return x != nil && reflect.TypeOf(x).Kind() == reflect.String }

// constants returns the string constants of the running body and its helpers, cut at fmt's verbs.
func (h *host) constants() []string {
	b := h.now.body
	if list, ok := h.program.constants.Load(b); ok {
		return list.([]string)
	}
	unit := h.program.units[b-1]
	list := constantsIn(unit.Text)
	for _, helper := range unit.Helpers() {
		list = append(list, constantsIn(helper.File.Text[helper.Offset:helper.End])...)
	}
	h.program.constants.Store(b, list)
	return list
}

var fmtVerb = regexp.MustCompile(`%[-+# 0-9.*\[\]]*[a-zA-Z%]`)

func constantsIn(source string) (list []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	for {
		switch _, kind, literal := s.Scan(); kind {
		case token.EOF:
			return list
		case token.STRING:
			text, _ := strconv.Unquote(literal) // The body has passed the check.
			list = append(list, fmtVerb.Split(text, -1)...)
		}
	}
}

// lookUp returns the definition with an id that a body worked out, and whether the id is a
// name that it read from a hidden card. If so, the definition is as that card's Def gives it.
func (h *host) lookUp(id string) (d Def, secret bool) {
	d = h.literal(shape.LateCardLiteral, id).(Def)
	reads := h.reads()
	if reads == nil || !reads.Hidden() || d.d == nil || slices.Contains(h.constants(), id) {
		return d, false
	}
	if !reads.DefByID(h.game, id, d.d) {
		return d, false
	}
	return h.def(d.d), true
}

// copyOf returns what a copy of a definition is made of, which for a face-down card's is blank.
func (h *host) copyOf(d Def) *kernel.Def {
	// One that a constant names came from no card.
	if d.h != nil && h.now.names.CopiesBlank(h.game, d.d) {
		return h.game.Rules().Blank()
	}
	return d.d
}
