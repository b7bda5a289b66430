package play

import (
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// tell prints a part of the log for a player, without what the table shows better:
// most values, and on a first look, with no view before, how the cards were dealt.
func (s *sitting) tell(log []view.Line, before *view.Game) {
	first, isNews := before == nil, s.scoreboard(before)
	dealt := slices.IndexFunc(log, func(l view.Line) bool { return l.Topic == view.TurnTopic })
	var told []view.Line
	for i, l := range log {
		dealing := first && i < dealt && !l.Logged && strings.HasPrefix(log[dealt].Text, "turn 1:")
		if !l.Detail && (l.Topic != view.ValueTopic || isNews(l)) && !dealing && (told == nil || !echoes(l, told[len(told)-1])) {
			told = append(told, l)
		}
	}
	for len(told) > 0 {
		l, n := told[0], 1
		for n < len(told) && told[n] == l {
			n++
		}
		told = told[n:]
		switch {
		case l.Topic == view.TurnTopic:
			s.row(span{}, span{faint, "· " + l.Text})
		case l.Topic == view.ActionTopic:
			s.row(span{plain, "  "}, span{bold, l.Text + times(n)})
		case l.Logged:
			s.row(span{plain, "    "}, span{bold, l.Text + times(n)})
		default:
			s.row(span{plain, "    "}, span{plain, l.Text + times(n)})
		}
	}
}

// scoreboard returns a test for the lines, in their order, that change a player's
// first stat, which is what a game tends to turn on.
func (s *sitting) scoreboard(before *view.Game) func(view.Line) bool {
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

// echoes reports whether an event only follows from the one before, as "damage 2:
// p2, by Ogre" does from "combat damage 2: p2, by Ogre". Another amount is news.
func echoes(l, before view.Line) bool {
	gist := func(l view.Line) string {
		return strings.TrimLeftFunc(l.Text, func(r rune) bool { return r != ':' && (r < '0' || r > '9') })
	}
	return l.Topic == view.EventTopic && before.Topic == l.Topic && l != before && gist(l) != "" && gist(l) == gist(before)
}
