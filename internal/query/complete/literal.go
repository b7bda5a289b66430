package complete

import (
	"slices"
	"strconv"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// literalKind returns the kind of string that a call takes at the caret, if the API resolves it.
func (r *request) literalKind(c call) body.LiteralKind {
	if literal := r.symbolOf(c.callee).Literal; literal != nil && literal.Index == c.argument {
		return literal.Kind
	}
	return ""
}

// literals returns the ids that a kind of literal takes.
func (r *request) literals(kind body.LiteralKind, typed string) []Item {
	named := link.LiteralKinds[kind]
	if kind == abi.KindLiteral {
		named = merge.Group // Its shape has the abstract cards too.
	}
	if named == nil {
		return nil
	}
	shape := r.outline().ID(named)
	items := collect(typed, func(l *list) { r.addIDs(l, shape) })
	if named != merge.Ability || r.scope.Literal == nil {
		return items
	}
	return slices.DeleteFunc(items, func(item Item) bool {
		_, err := r.scope.Literal(kind, item.Label)
		return err != nil
	})
}

// inLiteral completes in a string of Go that opens at e.lastOffset.
func (r *request) inLiteral(c code, e ending) Offer {
	a := r.analyze(c, e.lastOffset)
	if a == nil {
		return Offer{}
	}
	kind := r.literalKind(a.directCall(e))
	quote, from := c.text[e.lastOffset:][:1], e.lastOffset+1
	to, closed := stringEnd(c.text, e.lastOffset, c.caret)
	if to < c.caret {
		return Offer{} // No id has several lines.
	}
	if kind == abi.CostLiteral {
		return r.inCost(c.text[from:to], c.caret-from).moved(from)
	}
	typed, err := strconv.Unquote(c.text[e.lastOffset:c.caret] + quote)
	if err != nil {
		return Offer{}
	}
	return Offer{From: from, To: to, Items: r.literals(kind, typed)}.rewritten(func(item Item) string {
		text := item.Text
		if quote == `"` {
			quoted := strconv.Quote(text)
			text = quoted[1 : len(quoted)-1]
		}
		if !closed {
			text += quote
		}
		return text
	})
}
