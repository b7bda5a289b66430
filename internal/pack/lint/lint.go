// Package lint warns of what is valid in a pack but unlikely to be meant. Each file has the
// checks of one subject.
package lint

import (
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

type linter struct {
	*link.Symbols
	linked    *link.Linked
	sourceMap *link.SourceMap
	units     []*body.Unit
	// cards are those that are not abstract.
	cards    []*merge.Definition
	warnings diag.List
}

// Warnings runs every check. All are about play, so a game that cannot be played has no
// warnings.
func Warnings(linked *link.Linked) diag.List {
	if !linked.Playable() || !linked.Symbols.Complete {
		return nil
	}
	l := &linter{Symbols: linked.Symbols, linked: linked, sourceMap: linked.SourceMap, units: linked.Units()}
	l.cards = slices.DeleteFunc(l.Defs.Live(merge.Card), func(e *merge.Definition) bool { return l.Output(e).Def.Abstract })
	l.missingTargets()
	l.unrestrictedTriggers()
	l.unusableAbilities()
	l.unreadTexts()
	l.misspeltTypes()
	return l.warnings.Sorted()
}

func (l *linter) warn(e *merge.Definition, at diag.Span, format string, args ...any) *diag.Diagnostic {
	w := diag.Errorf(&l.warnings, at, format, args...)
	w.Card, w.Severity = e.ID, diag.Warning
	return w
}
