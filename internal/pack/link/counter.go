package link

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

func (l *linker) buildCounter(e *merge.Definition) {
	r := l.reader(e.ID)
	c := &kernel.Counter{Symbol: e.Symbol(), Text: r.Lines(e.Get("text")), Sum: r.Flag(e.Get("sum"))}
	l.Rules.Counters = append(l.Rules.Counters, c)
	if e.Get("value") != nil {
		c.Value = l.body(e, "value")
		for _, key := range merge.CounterEventKeys {
			if e.Get(key) != nil {
				r.Errorf(e.Field(key).Value.Key, `%q is for a counter of events, but this one has a "value"`, key)
			}
		}
		return
	}
	on := e.Get("on")
	if on == nil {
		r.Errorf(e.At, `a counter needs "on", an event to count, or "value", a number for the end of the game`)
		return
	}
	c.When = l.pattern(e, on, nil)
	b, p := &l.Rules.Builtin, &c.When
	moves := p.Kind == b.Enter || p.Kind == b.Leave
	switch {
	case p.Kind == nil:
	case !moves && !l.isOwnEvent(p.Kind) && !slices.ContainsFunc(l.Defs.Live(merge.Action), func(a *merge.Definition) bool { return l.Output(a).Event == p.Kind }):
		r.Errorf(on, "%q cannot be counted", on.Text).Suggestion = `actions, the pack's own events, "enter" and "leave" can`
	case p.Of != kernel.Anything || p.By != kernel.Anything:
		r.Errorf(on, `%q has "of" or "by", which mean nothing to a counter`, on.Text)
	case !moves && (p.From != nil || p.To != nil):
		r.Errorf(on, `only "enter" and "leave" have "from" and "to"`)
	case c.Sum && !l.isOwnEvent(p.Kind):
		r.Errorf(e.Get("sum"), "only the pack's own events have an amount to sum")
	}
}
