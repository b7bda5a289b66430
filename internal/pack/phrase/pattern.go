package phrase

import (
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A pattern is a run of elements, as in "draw <n:number> (more|extra) card[s]".
type pattern []element

// An element is letters, a slot, or a choice of patterns.
type element struct {
	letters string
	slot    *slot
	choices []pattern
}

// A slot stands for any phrase of a sort.
type slot struct {
	name, sort     string
	offset, length int
}

func (s *slot) span(f *form) diag.Span { return f.at.Within(s.offset, s.length) }

// maxWordings is how many runs of words and slots one pattern may stand for.
const maxWordings = 2000

type patternParser struct {
	declaration
	at     *node
	offset int
	failed bool
}

func (d declaration) parsePattern(n *node) pattern {
	p := &patternParser{declaration: d, at: n}
	whole := pattern{{choices: p.choices(0)}}
	switch {
	case p.offset < len(n.Text):
		p.fail(p.offset, 1, "this bracket closes nothing")
	case whole.wordings() > maxWordings:
		p.fail(0, len(n.Text), "this pattern can be said in too many ways: the limit is 2000")
	case whole.eachFirst(func(*slot) {}):
		p.fail(0, len(n.Text), "this pattern could match no words at all")
	}
	p.checkNames(whole, nil)
	return whole
}

func (p *patternParser) fail(offset, length int, message string) {
	if !p.failed {
		p.ErrorAt(p.at.Within(offset, length), "%s", message)
	}
	p.failed, p.offset = true, len(p.at.Text)
}

// choices reads patterns with bars between them, up to a closing bracket.
func (p *patternParser) choices(depth int) []pattern {
	text, all := p.at.Text, []pattern{nil}
	add := func(e element) { all[len(all)-1] = append(all[len(all)-1], e) }
	for p.offset < len(text) {
		start := p.offset
		switch c := text[start]; c {
		case ')', ']':
			return all
		case '|':
			all, p.offset = append(all, nil), start+1
		case '(', '[':
			add(p.group(depth))
		case '<':
			add(element{slot: p.slot()})
		case '\\':
			p.offset = min(start+2, len(text))
			add(element{letters: text[start+1 : p.offset]})
		default:
			p.offset = start + strings.IndexAny(text[start:]+"|", `()[]|<\`)
			add(element{letters: text[start:p.offset]})
		}
	}
	return all
}

func (p *patternParser) group(depth int) element {
	start, closer := p.offset, ")"
	if depth == jsontree.MaxNesting {
		p.fail(start, 1, "nested too deeply: the limit is 200 levels")
		return element{}
	}
	p.offset++
	choices := p.choices(depth + 1)
	if p.at.Text[start] == '[' {
		closer, choices = "]", append(choices, nil)
	}
	if strings.HasPrefix(p.at.Text[p.offset:], closer) {
		p.offset++
	} else {
		p.fail(start, 1, "this bracket lacks its "+closer)
	}
	return element{choices: choices}
}

func (p *patternParser) slot() *slot {
	start := p.offset
	inside, _, closed := strings.Cut(p.at.Text[start+1:], ">")
	name, sort, named := strings.Cut(inside, ":")
	if !named {
		sort = name
	}
	s := &slot{name: name, sort: sort, offset: start, length: len(inside) + 2}
	p.offset += s.length
	switch {
	case !closed:
		p.fail(start, 1, "this slot lacks its >")
	case name == "" || nameLength(name) != len(name):
		p.fail(start, s.length, "a slot is <sort> or <name:sort>, and its name is one word")
	case slices.Contains(ownNames, name):
		p.fail(start, s.length, "$"+name+" has a meaning already: give the slot another name")
	}
	return s
}

// checkNames reports two slots of one name that could both be filled. It returns
// the names that are taken after the pattern.
func (p *patternParser) checkNames(of pattern, taken []string) []string {
	for _, e := range of {
		if s := e.slot; s != nil {
			if slices.Contains(taken, s.name) {
				p.fail(s.offset, s.length, "two slots are named "+s.name+": write <other:"+s.sort+">")
			}
			taken = append(slices.Clip(taken), s.name)
		}
		before := taken
		for _, choice := range e.choices {
			taken = slices.Concat(taken, p.checkNames(choice, before)[len(before):])
		}
	}
	return taken
}

func (p pattern) eachSlot(f func(*slot)) {
	for _, e := range p {
		if e.slot != nil {
			f(e.slot)
		}
		for _, choice := range e.choices {
			choice.eachSlot(f)
		}
	}
}

// eachFirst calls f for the slots that can come first, and reports whether the
// pattern can be empty.
func (p pattern) eachFirst(f func(*slot)) bool {
	for _, e := range p {
		if e.slot != nil {
			f(e.slot)
			return false
		}
		empty := e.choices == nil && strings.TrimSpace(e.letters) == ""
		for _, choice := range e.choices {
			empty = choice.eachFirst(f) || empty
		}
		if !empty {
			return false
		}
	}
	return true
}

// wordings counts the ways to say the pattern, up to just past the limit.
func (p pattern) wordings() int {
	product := 1
	for _, e := range p {
		sum := 0
		for _, choice := range e.choices {
			sum += choice.wordings()
		}
		product = min(product*max(sum, 1), maxWordings+1)
	}
	return product
}

// expand calls f with each way to say the pattern after some elements, none of
// which is a choice.
func (p pattern) expand(before pattern, f func(pattern)) {
	switch {
	case len(p) == 0:
		f(before)
	case p[0].choices == nil:
		p[1:].expand(append(before, p[0]), f)
	default:
		for _, choice := range p[0].choices {
			choice.expand(before, func(before pattern) { p[1:].expand(before, f) })
		}
	}
}
