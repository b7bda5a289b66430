package why

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/playtest/reason"
)

// A section has the findings of one ability, or of one of its targets.
type section struct {
	title   string
	entries []*entry
}

// An entry is a finding, and the later ones that differ from it only in their time.
type entry struct {
	*Finding
	repeats, last int
}

// A section of a summary has at most this many entries that are OK, and this many that are not.
const (
	maxSuccesses = 3
	maxMisses    = 5
)

// Lines returns the answer as text, with a section for each ability. Unless all is set, a section
// has only its first successes and its nearest misses, and the actions that are for other types of
// card have none.
func (a *Answer) Lines(all bool) (lines []string) {
	sections, omitted := a.sections(all), 0
	for _, s := range sections {
		shown := s.entries
		if !all {
			shown = s.worthReading(a.onePoint)
		}
		if !all && len(sections) > 1 && s.isForOtherTypes() {
			shown = nil
		}
		omitted += len(s.entries) - len(shown)
		if len(shown) > 0 {
			lines = append(lines, s.title)
		}
		for _, e := range shown {
			lines = append(lines, reason.Indent(a.entryLines(e))...)
		}
	}
	if omitted > 0 {
		lines = append(lines, fmt.Sprintf("Left out: %d more. Add --all to see them.", omitted))
	}
	return append(lines, a.Notes...)
}

// sections groups the findings. Unless all is set, it merges those that are alike.
func (a *Answer) sections(all bool) (sections []*section) {
	byTitle, byText := map[string]*section{}, map[string]*entry{}
	for i := range a.Findings {
		f := &a.Findings[i]
		s := byTitle[f.title()]
		if s == nil {
			s = &section{title: f.title()}
			byTitle[s.title], sections = s, append(sections, s)
		}
		text := strings.Join(append([]string{s.title, f.outcome()}, reason.Lines(f.Reasons)...), "\n")
		if e := byText[text]; e != nil && !all && f.At != nil {
			e.repeats, e.last = e.repeats+1, *f.At
			continue
		}
		byText[text] = &entry{Finding: f}
		s.entries = append(s.entries, byText[text])
	}
	// Triggers are asked about most, and are the shortest to read.
	isOffer := func(s *section) int { return int(kernel.Bool(s.entries[0].Kind == Action)) }
	slices.SortStableFunc(sections, func(a, b *section) int { return isOffer(a) - isOffer(b) })
	return sections
}

// isForOtherTypes reports whether a section is of an action for which the card never has the tags.
func (s *section) isForOtherTypes() bool {
	return !slices.ContainsFunc(s.entries, func(e *entry) bool {
		wrongType := func(r reason.Reason) bool { return r.Cause == kernel.CauseTag || r.Cause == kernel.CauseOver }
		return e.Kind != Action || !slices.ContainsFunc(e.Reasons, wrongType)
	})
}

// worthReading returns a section's first successes and nearest misses, in their order.
func (s *section) worthReading(onePoint bool) []*entry {
	nearest := slices.SortedStableFunc(slices.Values(s.entries), func(a, b *entry) int { return a.distance - b.distance })
	var kept []*entry
	successes, misses := 0, 0
	for _, e := range nearest {
		switch {
		case e.OK && successes < maxSuccesses:
			successes++
		case !e.OK && misses < e.missesAllowed(onePoint, len(kept) > 0):
			misses++
		default:
			continue
		}
		kept = append(kept, e)
	}
	return slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool { return !slices.Contains(kept, e) })
}

// missesAllowed returns among how many of its section's nearest misses an entry must be. One that
// says little, such as an action at the wrong time, must give way to those that say more.
func (e *entry) missesAllowed(onePoint, anyNearer bool) int {
	switch atEvent := e.Kind == Trigger || e.Kind == Replacement; {
	case e.distance >= far && atEvent:
		return 3
	case e.distance >= far && anyNearer:
		return 0
	case e.distance > 1 && !atEvent && !onePoint:
		return 1
	}
	return maxMisses
}

func (a *Answer) entryLines(e *entry) []string {
	line := e.outcome()
	if e.At != nil {
		line = a.when(e.Finding) + ": " + line
	}
	switch {
	case e.repeats > 0 && e.last == *e.At:
		line += fmt.Sprintf(" (%d times)", e.repeats+1)
	case e.repeats > 0:
		line += fmt.Sprintf(" (%d times, up to %s)", e.repeats+1, a.point(e.last))
	}
	return append([]string{line}, reason.Indent(reason.Lines(e.Reasons))...)
}

// title names a finding's ability.
func (f *Finding) title() string {
	switch text := strings.Join(strings.Fields(f.Text), " "); {
	case f.Kind == Target:
		return text + " of " + f.Ability
	case text != "":
		return string(f.Kind) + " " + f.Ability + ": " + text
	}
	return string(f.Kind) + " " + f.Ability
}

// outcome reads like "[draw 1: p2, by p2's Ant] p1's Drone in field: did not fire".
func (f *Finding) outcome() string {
	text := f.Verdict
	switch {
	case f.Kind == Target && f.Card != "":
		return f.Target + ", for " + f.Card + ": " + text
	case f.Kind == Target:
		return f.Target + ": " + text
	case f.Card != "":
		text = f.Card + ": " + text
	}
	if f.Event != "" {
		text = "[" + f.Event + "] " + text
	}
	return text
}

func (a *Answer) when(f *Finding) string {
	text := a.point(*f.At)
	if f.Phase != "" {
		text += fmt.Sprintf(" (turn %d, %s)", f.Turn, f.Phase)
	}
	return text
}

func (a *Answer) point(n int) string {
	switch {
	case n == 0:
		return "the setup"
	case n == a.end:
		return "the end"
	case a.end > 0:
		return "step " + strconv.Itoa(n)
	}
	return "decision " + strconv.Itoa(n)
}
