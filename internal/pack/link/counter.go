package link

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
)

var counterEventKeys = []string{"on", "from", "to", "with", "sum"}

func (l *linker) buildCounter(e *entry) {
	r := l.reader(e.id)
	c := &kernel.Counter{Symbol: e.symbol(), Text: r.Lines(e.get("text")), Sum: r.Flag(e.get("sum"))}
	l.rules.Counters = append(l.rules.Counters, c)
	if e.get("value") != nil {
		c.Value = l.body(e, "value", shape.Count)
		for _, key := range counterEventKeys {
			if e.get(key) != nil {
				r.Errorf(e.fields.of(key).value.key, `%q is for a counter of events, but this one has a "value"`, key)
			}
		}
		return
	}
	on := e.get("on")
	if on == nil {
		r.Errorf(e.at, `a counter needs "on", an event to count, or "value", a number for the end of the game`)
		return
	}
	c.When = l.pattern(e, on, nil)
	b, p := &l.rules.Builtin, &c.When
	moves := p.Kind == b.Enter || p.Kind == b.Leave
	switch {
	case p.Kind == nil:
	case !moves && !l.isOwnEvent(p.Kind) && !slices.ContainsFunc(l.live(actionKind), func(a *entry) bool { return a.event == p.Kind }):
		r.Errorf(on, "%q cannot be counted", on.Text).Suggestion = `actions, the pack's own events, "enter" and "leave" can`
	case p.Of != kernel.Anything || p.By != kernel.Anything:
		r.Errorf(on, `%q has "of" or "by", which mean nothing to a counter`, on.Text)
	case !moves && (p.From != nil || p.To != nil):
		r.Errorf(on, `only "enter" and "leave" have "from" and "to"`)
	case c.Sum && !l.isOwnEvent(p.Kind):
		r.Errorf(e.get("sum"), "only the pack's own events have an amount to sum")
	}
}
