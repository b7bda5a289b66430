package formula

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// A scanner reads the characters, numbers and names of a formula.
type scanner struct {
	text string
	pos  int

	// No "pack:" begins before this offset. Remembering that keeps the search
	// for one linear in "a-b-c-d".
	unqualified int
}

const end = -1

// peek returns the next character, with typeset operators as their ASCII forms.
func (s *scanner) peek() rune { return s.at(s.pos) }

func (s *scanner) at(pos int) rune {
	if pos == len(s.text) {
		return end
	}
	r, _ := utf8.DecodeRuneInString(s.text[pos:])
	switch r {
	case '\u2212', '\u2010', '\u2011', '\u2012', '\u2013', '\u2014', '\ufe63', '\uff0d':
		return '-'
	case '×':
		return '*'
	case '÷':
		return '/'
	}
	return r
}

func (s *scanner) advance() {
	_, size := utf8.DecodeRuneInString(s.text[s.pos:])
	s.pos += size
}

// next skips spaces and returns what peek then does.
func (s *scanner) next() rune {
	s.pos = s.after(s.pos, unicode.IsSpace)
	return s.peek()
}

// after returns the end of the run of characters in the set that begins at pos.
func (s *scanner) after(pos int, in func(rune) bool) int {
	return len(s.text) - len(strings.TrimLeftFunc(s.text[pos:], in))
}

func isDigit(r rune) bool    { return '0' <= r && r <= '9' }
func beginsName(r rune) bool { return r == '_' || unicode15.IsLetter(r) }
func inWord(r rune) bool     { return beginsName(r) || unicode15.IsDigit(r) || unicode15.IsMark(r) }

func (s *scanner) number() (node, error) {
	start := s.pos
	s.pos = s.after(start, func(r rune) bool { return inWord(r) || r == '.' })
	text := s.text[start:s.pos]
	whole, fraction, _ := strings.Cut(text, ".")
	if digits := whole + fraction; digits == "" || strings.TrimFunc(digits, isDigit) != "" {
		if unicode15.EqualFold(strings.TrimFunc(text, isDigit), "d") {
			return nil, errorAt(start, s.pos, "a formula cannot roll dice such as %q; use g.Roll in a body", text)
		}
		return nil, errorAt(start, s.pos, "%q is not a number", text)
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, errorAt(start, s.pos, "this number is too large")
	}
	return number(value), nil
}

// name reads a name that begins at the next character.
func (s *scanner) name() (Name, error) {
	const self = "self."
	n := Name{Offset: s.pos}
	n.Self = hasPrefixFold(s.text[s.pos:], self)
	if n.Self {
		s.pos += len(self)
	}
	start := s.pos
	if beginsName(s.peek()) {
		s.skipQualifier()
	}
	if !beginsName(s.peek()) {
		return Name{}, errorAt(n.Offset, s.pos, "expected a stat name after %q", s.text[n.Offset:s.pos])
	}
	for {
		s.pos = s.after(s.pos, inWord)
		word := s.after(s.pos, unicode.IsSpace)
		if s.peek() == '.' {
			word++
		}
		if !inWord(s.at(word)) {
			break
		}
		s.pos = word
	}
	n.Text, n.Length = singleSpaced(s.text[start:s.pos]), s.pos-n.Offset
	return n, nil
}

func (s *scanner) skipQualifier() {
	if s.pos < s.unqualified {
		return
	}
	s.unqualified = s.after(s.pos, func(r rune) bool { return inWord(r) || r == '-' })
	if s.at(s.unqualified) == ':' {
		s.pos = s.unqualified + 1
	}
}

// expected returns the error that the next word or character is not what is wanted.
func (s *scanner) expected(what string) error {
	r, start := s.next(), s.pos
	switch {
	case r == end:
		return errorAt(start, start, "expected %s, found the end", what)
	case r == '%' && beginsName(s.at(start+1)):
		stop := s.after(start+1, inWord)
		return unsupported(start, stop, s.text[start:stop])
	case strings.ContainsRune(comparisons, r):
		stop := s.after(start, func(r rune) bool { return strings.ContainsRune(comparisons, r) })
		return errorAt(start, stop, "%q is not supported: a formula has no comparisons or logic", s.text[start:stop])
	case inWord(r):
		s.pos = s.after(start, func(r rune) bool { return inWord(r) || r == '.' })
	default:
		s.advance()
	}
	return errorAt(start, s.pos, "expected %s, found %q", what, s.text[start:s.pos])
}

const comparisons = "<>=!&|"

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && unicode15.EqualFold(text[:len(prefix)], prefix)
}
