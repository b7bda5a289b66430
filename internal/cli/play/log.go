package play

import (
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// showLog prints a part of the log for a player. It leaves out what the table shows better: most
// changes of stats and, if there is no view before, the deal.
func (s *activeSession) showLog(log []view.Line, before *view.Game) {
	first, changesScore := before == nil, s.scoreChanges(before)
	dealt := slices.IndexFunc(log, func(l view.Line) bool { return l.Topic == view.TurnTopic })
	var kept []view.Line
	for i, l := range log {
		dealing := first && i < dealt && !l.Logged && strings.HasPrefix(log[dealt].Text, "turn 1:")
		if !l.Detail && (l.Topic != view.ValueTopic || changesScore(l)) && !dealing && (kept == nil || !repeatsEvent(l, kept[len(kept)-1])) {
			kept = append(kept, l)
		}
	}
	for len(kept) > 0 {
		l, n := kept[0], 1
		for n < len(kept) && kept[n] == l {
			n++
		}
		kept = kept[n:]
		switch {
		case l.Topic == view.TurnTopic:
			s.row(span{}, span{faint, "· " + l.Text})
		case l.Topic == view.ActionTopic:
			s.row(span{plain, "  "}, span{bold, l.Text + countSuffix(n)})
		case l.Logged:
			s.row(span{plain, "    "}, span{bold, l.Text + countSuffix(n)})
		default:
			s.row(span{plain, "    "}, span{plain, l.Text + countSuffix(n)})
		}
	}
}

// scoreChanges returns a filter, to be called on the lines in their order, that accepts those which
// change a player's first stat. In most games that is the score or the life total.
func (s *activeSession) scoreChanges(before *view.Game) func(view.Line) bool {
	rules := s.Game.Linked().Rules
	values := map[string]string{}
	if i := slices.IndexFunc(rules.Stats, func(st *kernel.Stat) bool { return st.Holders&kernel.OnPlayers != 0 }); i >= 0 {
		st := rules.Stats[i]
		for seat := range kernel.Seat(rules.MaxPlayers) {
			value := rules.Show(st, st.Default)
			if before != nil && int(seat) < len(before.Players) {
				if stats := before.Players[seat].Stats; len(stats) > 0 && stats[0].Stat == st.Qualified() {
					value = stats[0].Value
				}
			}
			values[seat.String()+": "+st.ID] = value
		}
	}
	return func(l view.Line) bool {
		whose, now, _ := strings.Cut(l.Text, " is ")
		was, followed := values[whose]
		if followed {
			values[whose] = now
		}
		return followed && now != was
	}
}

// repeatsEvent reports whether an event only restates the one before, as "damage 2: p2, by Ogre"
// does "combat damage 2: p2, by Ogre". One with another amount does not.
func repeatsEvent(l, before view.Line) bool {
	details := func(l view.Line) string {
		return strings.TrimLeftFunc(l.Text, func(r rune) bool { return r != ':' && (r < '0' || r > '9') })
	}
	return l.Topic == view.EventTopic && before.Topic == l.Topic && l != before && details(l) != "" && details(l) == details(before)
}
