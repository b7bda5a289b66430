package link

import (
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// A trace is what linking one definition did and relied on, apart from its [Output] and its own
// bodies. A later link that keeps the definition replays it.
type trace struct {
	types []typeUse
	asked []*kernel.Tag
	cards []cardValue
	// stars are the bodies for * that it uses. Their owner may have no use for them itself.
	stars    []kernel.Body
	problems diag.List
}

// A cardValue is a card that is the value of a stat.
type cardValue struct {
	// card is nil if the reference is wrong.
	card *merge.Definition
	// from and id are not set for a card that is written inline.
	from *merge.Pack
	id   string
}

// A recording has the traces of a link. Its note methods do nothing on nil.
type recording struct {
	// manifests is the trace of all that belongs to no definition, and traces is by index.
	manifests trace
	traces    []*trace
	current   *trace
	// abilities are those that are written in place.
	abilities []merge.Value
}

// traced does some work for a definition, or for the manifests if that is nil.
func (l *linker) traced(e *merge.Definition, work func()) {
	rec := l.recording
	if rec == nil {
		work()
		return
	}
	t := &rec.manifests
	if e != nil {
		for len(rec.traces) <= e.Index() {
			rec.traces = append(rec.traces, new(trace))
		}
		t = rec.traces[e.Index()]
	}
	outer, before := rec.current, len(l.problems)
	rec.current = t
	work()
	rec.current, t.problems = outer, append(t.problems, l.problems[min(before, len(l.problems)):]...)
}

func (rec *recording) noteType(use typeUse) {
	if rec != nil {
		rec.current.types = append(rec.current.types, use)
	}
}

func (rec *recording) noteAsked(t *kernel.Tag) {
	if rec != nil {
		rec.current.asked = append(rec.current.asked, t)
	}
}

func (rec *recording) noteStar(b kernel.Body) {
	if rec != nil && b != 0 {
		rec.current.stars = append(rec.current.stars, b)
	}
}

func (rec *recording) noteAbility(item merge.Value) {
	if rec != nil {
		rec.abilities = append(rec.abilities, item)
	}
}

func (l *linker) noteCardValue(n *node) {
	if l.recording == nil || n.Kind == jsontree.Null {
		return
	}
	v := cardValue{card: l.Defs.Ref(decode.Reader{Problems: new(diag.List)}, l.Owner(n), merge.Card, n)}
	if decode.IsString(n) {
		v.from, v.id = l.Owner(n), n.Text
	}
	l.recording.current.cards = append(l.recording.current.cards, v)
}

func (l *linker) replayDeclaring(t *trace) {
	for _, use := range t.types {
		l.useType(use)
	}
}

// replayReading is readCardText for a card that is kept.
func (l *linker) replayReading(e *merge.Definition) {
	def := l.Output(e).Def
	was := l.readings[def]
	if was == nil || was.fields == nil {
		return
	}
	l.mentionTypes(was)
	if l.relink.defs.Earlier(e) == e {
		return
	}
	now := *was
	now.fields, now.definitions = l.moveGenerated(e, was.fields), nil
	for _, n := range was.definitions {
		now.definitions = append(now.definitions, l.moveGenerated(e, n))
	}
	l.readings[def] = &now
	l.applyReading(e, &now)
}

func (l *linker) replayBuilding(t *trace) {
	for _, tag := range t.asked {
		l.askFor(tag)
	}
	for _, d := range t.problems {
		d.Span = l.relink.moves.span(d.Span)
		l.problems, l.relink.replayedProblems = append(l.problems, d), true
	}
}
