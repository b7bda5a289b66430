package phrase

import (
	"cmp"
	"slices"
	"strings"
)

// A match is one way in which some words are of a sort.
type match struct {
	*wording
	start, end int
	slots      []*match
	// size counts the phrases in it, and rank is the highest of theirs.
	size, rank int
	// literal stands in for the wording of a built-in sort.
	literal *literal
}

type literal struct {
	text, code Text
	cardType   string
}

const (
	// maxMatches is how many ways to read one stretch as one sort are kept.
	maxMatches = 8
	// maxWork and maxWords bound the reading of a line, which is unread past them.
	maxWork  = 200_000
	maxWords = 300
)

// A parser finds the matches in one line at a time. What they mean is left to a reader.
type parser struct {
	*Grammar
	// text and name are the card's, and line the part that is being read.
	text  []*node
	name  string
	line  string
	words []word
	// own has for each word how many from there on name the card itself, and
	// numbers its number in the lexicon.
	own     []int
	numbers []int32
	// found is by word and then sort. Those in filled are known.
	found  []finding
	filled []int
	work   int
	// reach is the furthest word that a pattern has come to.
	reach int
}

type finding struct {
	matches []*match
	known   bool
}

// begin turns to a line that is to be read as a sort, and forgets the last.
func (p *parser) begin(line string, as *sort, ownNames [][]word) {
	p.grow(as)
	p.reach = 0
	for _, i := range p.filled {
		p.found[i] = finding{}
	}
	p.line, p.words, p.own, p.numbers, p.filled, p.work = line, split(line), p.own[:0], p.numbers[:0], p.filled[:0], 0
	if n := min(len(p.words), maxWords) * len(p.sorts); n > len(p.found) {
		p.found = make([]finding, n)
	}
	for i, w := range p.words {
		p.own, p.numbers = append(p.own, ownNameIn(p.words[i:], ownNames)), append(p.numbers, p.lexicon[w.key])
	}
}

// ownNames returns the words by which a card's text may name it: its name, the part
// before a comma, the usual placeholders, and last its first word if that means
// nothing else.
func (g *Grammar) ownNames(name string) [][]word {
	whole := split(name)
	names := [][]word{whole, split("~"), split("CARDNAME")}
	if short, _, ok := strings.Cut(name, ","); ok {
		names = append(names, split(short))
	}
	g.grow(g.byName[lineSort])
	if len(whole) > 1 && g.lexicon[whole[0].key] == 0 && g.names.Types[whole[0].key] == "" {
		names = append(names, whole[:1])
	}
	return names
}

// inOwnName reports whether a word is one of several that name the card.
func (p *parser) inOwnName(at int) bool {
	for i, n := range p.own[:at+1] {
		if n > 1 && at < i+n {
			return true
		}
	}
	return false
}

// isShortName reports whether one word is all of the card's name before any comma,
// or a placeholder. A first word is less sure: it may be the type of its token.
func (p *parser) isShortName(at int) bool {
	written := p.spell(at, at+1)
	return p.own[at] == 1 && !strings.HasPrefix(p.name, written+" ")
}

func ownNameIn(words []word, names [][]word) int {
	for _, name := range names {
		if n := len(name); n > 0 && n <= len(words) && slices.EqualFunc(name, words[:n], func(a, b word) bool { return a.key == b.key }) {
			return n
		}
	}
	return 0
}

// matches returns the ways in which a sort can begin at a word. Of those that end
// alike, a mod's come first, and then the one made of the fewest phrases.
func (p *parser) matches(s *sort, at int) []*match {
	if at == len(p.words) || len(p.words) > maxWords {
		return nil
	}
	place := at*len(p.sorts) + s.index
	if f := p.found[place]; f.known {
		return f.matches
	}
	var found []*match
	if s.read != nil {
		found = s.read(p, at)
	} else if s.tree != nil && p.canBegin(beginningsOf(s), at) {
		var slots [8]*match
		found = best(p.follow(nil, s.tree, at, at, slots[:0]))
	}
	p.found[place], p.filled = finding{found, true}, append(p.filled, place)
	return found
}

func (p *parser) canBegin(first *beginnings, at int) bool {
	return first.words[p.numbers[at]] || first.ownName && p.own[at] > 0 ||
		slices.ContainsFunc(first.builtin, func(s *sort) bool { return len(p.matches(s, at)) > 0 })
}

func best(found []*match) []*match {
	slices.SortStableFunc(found, func(a, b *match) int {
		return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(b.rank, a.rank), cmp.Compare(a.size, b.size))
	})
	end, alike := -1, 0
	return slices.DeleteFunc(found, func(m *match) bool {
		alike++
		if m.end != end {
			end, alike = m.end, 1
		}
		return alike > maxMatches
	})
}

// follow appends the matches that go on from a branch.
func (p *parser) follow(found []*match, b *branch, start, at int, slots []*match) []*match {
	p.work++
	if p.work > maxWork {
		return found
	}
	p.reach = max(p.reach, at)
	for i := range b.ends {
		m := &match{wording: &b.ends[i], start: start, end: at, slots: make([]*match, len(slots)), size: 1, rank: b.ends[i].phrase.Rank}
		for i, s := range slots {
			m.slots[i], m.size, m.rank = s, m.size+s.size, max(m.rank, s.rank)
		}
		found = append(found, m)
	}
	if at == len(p.words) {
		return found
	}
	if next := b.words[p.numbers[at]]; next != nil {
		found = p.follow(found, next, start, at+1, slots)
	}
	if b.ownName != nil && p.own[at] > 0 {
		found = p.follow(found, b.ownName, start, at+p.own[at], slots)
	}
	for _, s := range b.slots {
		for _, m := range p.matches(s.sort, at) {
			found = p.follow(found, s.next, start, m.end, append(slots, m))
		}
	}
	return found
}

// spell returns some words as they are written, with single spaces and no reminders.
func (p *parser) spell(start, end int) string {
	if end == start+1 {
		return p.line[p.words[start].start:p.words[start].end]
	}
	var text []byte
	for i := start; i < end; i++ {
		text = append(append(text, p.gap(start, i)...), p.spell(i, i+1)...)
	}
	return string(text)
}

// gap returns the space before a word, in a stretch that begins at start.
func (p *parser) gap(start, i int) string {
	if i > start && p.words[i].start > p.words[i-1].end && p.words[i].key != "." && p.words[i].key != "," {
		return " "
	}
	return ""
}
