package play

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

var questions = map[view.PromptKind]string{
	view.ActionPrompt: "What do you do?", view.TargetPrompt: "Choose a target", view.CardPrompt: "Choose a card",
	view.PlayerPrompt: "Choose a player", view.NumberPrompt: "Choose a number", view.PositionPrompt: "Choose a position",
	view.ReplacementPrompt: "Which comes first?",
}

func (s *sitting) showPrompt(shown *view.Game) {
	p := shown.Prompt
	if p == nil {
		return
	}
	question := join(": ", cmp.Or(questions[p.Kind], "Choose one"), p.Text)
	if p.Numbers != nil {
		question += fmt.Sprintf(", from %d to %d", p.Numbers.Min, p.Numbers.Max)
	}
	if p.Secret {
		question += ", in secret"
	}
	s.blank()
	if p.Source != nil {
		s.row(span{}, span{bold, p.Source.Name + "  "}, span{faint, cmp.Or(visible(shown, p.Source), &view.Card{}).Text})
	}
	s.say(bold, "%s", question)
	for i, o := range p.Options {
		s.row(span{accent, fmt.Sprintf("%3d  ", key(p, i))}, span{plain, o.Label + "  "}, span{faint, s.note(shown, o)})
	}
}

// key is the number to type for an option. That of a position is the position, so
// that there are not two numbers for one place.
func key(p *view.Prompt, i int) int {
	if p.Kind == view.PositionPrompt {
		return *p.Options[i].Object.Position
	}
	return i + 1
}

// keyed returns the option that has a key.
func keyed(p *view.Prompt, n int) (view.Option, error) {
	for i, o := range p.Options {
		if key(p, i) == n {
			return o, nil
		}
	}
	return view.Option{}, fmt.Errorf("there is no option %d: type %s", n, keys(p))
}

// keys says which numbers may be typed.
func keys(p *view.Prompt) string {
	if p.Kind == view.PositionPrompt {
		return "one of " + list(p.Options, func(o view.Option) string { return strconv.Itoa(*o.Object.Position) })
	}
	return fmt.Sprintf("a number from 1 to %d", len(p.Options))
}

// note has what a player needs to tell an option from the others.
func (s *sitting) note(shown *view.Game, o view.Option) string {
	c := visible(shown, o.Object)
	if c == nil {
		if shown.Prompt.Kind == view.DefinitionPrompt {
			return s.printed(o.Label).Text
		} else if o.Object != nil && o.Object.Zone != "" {
			return place(shown, o.Object.Zone, o.Object.Seat)
		}
		return ""
	}
	z, where := s.zone(view.Zone{Zone: o.Object.Zone}), ""
	if shown.Prompt.Kind != view.ActionPrompt && (z.Sight == kernel.Everyone || o.Object.Seat != shown.Seat) {
		where = place(shown, o.Object.Zone, o.Object.Seat)
	}
	if z.Positions {
		where = join(" ", where, fmt.Sprintf("#%d", c.Position))
	}
	room := s.width() - length(o.Label) - 7
	switch {
	case strings.HasPrefix(o.Label, c.Name+": "):
		return where // The label is the text of an ability.
	case z.InPlay:
		return shorten(join(" · ", where, state(*c)), room)
	case z.Sight == kernel.Nobody || z.Sight == kernel.Everyone:
		stats := ""
		if hasMoreThanName(*c) {
			stats = list(c.Stats, statText)
		}
		return shorten(join(" · ", where, c.Cost, stats, c.Text), room)
	}
	return join(" · ", where, c.Cost)
}

// choose returns the answer that a line means: an option's number, its label, or
// the beginnings of words that only one label has.
func choose(shown *view.Game, line string) (answer int, err error) {
	p := shown.Prompt
	n, notNumber := strconv.Atoi(line)
	switch {
	case p.Numbers != nil && (notNumber != nil || n < p.Numbers.Min || n > p.Numbers.Max):
		return 0, fmt.Errorf("type a number from %d to %d, or help", p.Numbers.Min, p.Numbers.Max)
	case p.Numbers != nil && slices.Contains(p.Barred, n-p.Numbers.Min):
		return 0, fmt.Errorf("%d led to a fault, and is no longer offered", n)
	case p.Numbers != nil:
		return n - p.Numbers.Min, nil
	case notNumber == nil:
		o, err := keyed(p, n)
		return o.Answer, err
	}
	found := matching(p.Options, line, func(o view.Option) string { return o.Label })
	if found == nil {
		return 0, fmt.Errorf("%.60q is no option and no command: type %s, or help", line, keys(p))
	}
	first := p.Options[found[0]]
	if slices.ContainsFunc(found, func(i int) bool { return !alike(shown, first, p.Options[i]) }) {
		return 0, fmt.Errorf("%q could be %s: type the number", line, list(found, func(i int) string { return strconv.Itoa(key(p, i)) }))
	}
	return first.Answer, nil
}

// alike reports whether two options are one, or concern copies of a card in one
// pile, where nothing tells them apart.
func alike(shown *view.Game, a, b view.Option) bool {
	first, second := visible(shown, a.Object), visible(shown, b.Object)
	if first == nil || second == nil || a.Label != b.Label {
		return a.Answer == b.Answer
	}
	loose := func(z view.Zone) bool { return z.Zone == a.Object.Zone && !z.Positions && !z.InPlay }
	return a.Answer == b.Answer ||
		a.Object.Zone == b.Object.Zone && a.Object.Seat == b.Object.Seat && state(*first) == state(*second) && slices.ContainsFunc(shown.Zones, loose)
}

// matching returns the indexes of the items that have some words as their name, or
// else of those whose names have words that begin so.
func matching[T any](items []T, words string, name func(T) string) (found []int) {
	want := strings.Fields(fold.Name(words))
	for _, exact := range []bool{true, false} {
		for i, item := range items {
			have := strings.Fields(fold.Name(name(item)))
			lacks := func(w string) bool {
				return !slices.ContainsFunc(have, func(h string) bool { return strings.HasPrefix(h, w) })
			}
			if slices.Equal(have, want) || !exact && !slices.ContainsFunc(want, lacks) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// passing returns the answer that passes, if the prompt is for an action and has one.
func passing(p *view.Prompt) (answer int, ok bool) {
	i := slices.IndexFunc(p.Options, func(o view.Option) bool { return o.Declines })
	if i < 0 || p.Kind != view.ActionPrompt {
		return 0, false
	}
	return p.Options[i].Answer, true
}

// skips reports whether one who skips, and last passed in before, passes again:
// nothing new is on offer or on the stack, and no turn of theirs has begun.
func skips(before, now *view.Game) (answer int, ok bool) {
	if before == nil || now.Turn != before.Turn && now.Active == now.Seat {
		return 0, false
	}
	for _, it := range now.Stack {
		if it.Controller != now.Seat && !slices.ContainsFunc(before.Stack, func(b view.Item) bool { return b.ID == it.ID }) {
			return 0, false
		}
	}
	for _, o := range now.Prompt.Options {
		if !slices.ContainsFunc(before.Prompt.Options, func(b view.Option) bool { return b.Label == o.Label }) {
			return 0, false
		}
	}
	return passing(now.Prompt)
}
