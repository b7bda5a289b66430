package link

import (
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// A doubter looks for what is valid but unlikely to be meant.
type doubter struct {
	// The linker is a copy that takes the problems of reading lists again.
	*linker
	// cards are those that can be made.
	cards    []*entry
	warnings diag.List
}

// Playable reports whether the game has rules with phases.
func (l *Linked) Playable() bool { return len(l.l.rules.Phases) > 0 }

// StatOf returns the stat that is the value of a name in bodies, or nil.
func (l *Linked) StatOf(v body.Value) *kernel.Stat { return l.l.statValues[v] }

// Doubts returns warnings of what is valid but unlikely to be meant. They are about
// play, so a game that cannot be played has none. After Revise, their places are those
// of the link that was made in full.
func (l *Linked) Doubts() Diagnostics {
	if !l.Playable() || l.l.stopped {
		return nil
	}
	quiet := *l.l
	quiet.problems, quiet.units = nil, l.units
	d := &doubter{linker: &quiet}
	for _, e := range d.live(cardKind) {
		if !e.def.Abstract {
			d.cards = append(d.cards, e)
		}
	}
	d.missingTargets()
	d.openTriggers()
	d.idleAbilities()
	d.unreadTexts()
	d.strayTypes()
	return d.warnings.Sorted()
}

func (d *doubter) warn(e *entry, at diag.Span, format string, args ...any) *diag.Diagnostic {
	w := decode.Reader{Problems: &d.warnings, Card: e.id}.ErrorAt(at, format, args...)
	w.Severity = diag.Warning
	return w
}
