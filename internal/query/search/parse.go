package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

// maxNesting bounds parentheses and negations, as the same limit does in packs.
const maxNesting = 200

// An expr is a part of a query: a term, or all, any or none of its operands.
type expr struct {
	combinator combinator
	operands   []*expr
	term       term
}

type combinator uint8

const (
	single combinator = iota
	allOf
	anyOf
	noneOf
)

// A term is one condition. A bare word has no field and no operator.
type term struct {
	field, value word
	op           operator
}

// A word is a field or a value, without its quotes or slashes.
type word struct {
	diag.Span
	text          string
	quoted, regex bool
}

// An operator is how a field is compared with a value.
type operator string

const (
	has       operator = ":"
	equal     operator = "="
	unequal   operator = "!="
	less      operator = "<"
	atMost    operator = "<="
	greater   operator = ">"
	atLeast   operator = ">="
	exactName operator = "!"
)

// spellings has the longer ones first.
var spellings = []struct {
	text string
	op   operator
}{
	{"!=", unequal}, {"<>", unequal}, {"<=", atMost}, {">=", atLeast}, {"=<", atMost}, {"=>", atLeast}, {"==", equal},
	{"≠", unequal}, {"≤", atMost}, {"≥", atLeast}, {":", has}, {"=", equal}, {"<", less}, {">", greater},
}

// holds reports whether an order, as cmp.Compare gives it, satisfies the operator.
func (op operator) holds(order int) bool {
	switch op {
	case unequal:
		return order != 0
	case less:
		return order < 0
	case atMost:
		return order <= 0
	case greater:
		return order > 0
	case atLeast:
		return order >= 0
	default:
		return order == 0
	}
}

func (op operator) orders() bool { return op == less || op == atMost || op == greater || op == atLeast }

// A parser stops at its first error, after which the rest of the query is empty.
type parser struct {
	file     *diag.File
	at       int
	depth    int
	problems diag.List
}

func parse(query string) (*expr, diag.List) {
	p := &parser{file: &diag.File{Path: "query", Text: query}}
	e := &expr{combinator: allOf}
	p.skipSpace()
	if p.rest() != "" {
		e = p.alternatives()
	}
	if p.rest() != "" {
		p.fail(p.at, 1, "this ) closes nothing", "")
	}
	return e, p.problems
}

func (p *parser) rest() string { return p.file.Text[p.at:] }

func (p *parser) fail(at, length int, message, suggestion string) {
	if p.problems == nil {
		diag.Errorf(&p.problems, diag.Span{File: p.file, Offset: at, Length: length}, "%s", message).Suggestion = suggestion
	}
	p.at = len(p.file.Text)
}

func (p *parser) skipSpace() {
	p.at = len(p.file.Text) - len(strings.TrimLeftFunc(p.rest(), unicode.IsSpace))
}

func (p *parser) take(text string) bool {
	found := strings.HasPrefix(p.rest(), text)
	if found {
		p.at += len(text)
	}
	return found
}

func endsWord(r rune) bool { return unicode.IsSpace(r) || r == '(' || r == ')' }

// atKeyword reports whether the next word is this one, in any letter case.
func (p *parser) atKeyword(keyword string) bool {
	rest := p.rest()
	if len(rest) < len(keyword) || !strings.EqualFold(rest[:len(keyword)], keyword) {
		return false
	}
	next, size := utf8.DecodeRuneInString(rest[len(keyword):])
	return size == 0 || endsWord(next)
}

func (p *parser) atEnd() bool { return p.rest() == "" || p.rest()[0] == ')' || p.atKeyword("or") }

// joinedBy passes a keyword, which needs a condition on each side.
func (p *parser) joinedBy(keyword string, first bool) bool {
	at := p.at
	if !p.atKeyword(keyword) {
		return false
	}
	p.at += len(keyword)
	p.skipSpace()
	if first || p.atEnd() {
		p.fail(at, len(keyword), `"`+keyword+`" needs a condition on each side`, "to find the word, put it in quotes")
	}
	return true
}

func (p *parser) alternatives() *expr {
	p.joinedBy("or", true)
	e := &expr{combinator: anyOf, operands: []*expr{p.conditions()}}
	for p.joinedBy("or", false) {
		e.operands = append(e.operands, p.conditions())
	}
	return e
}

func (p *parser) conditions() *expr {
	e := &expr{combinator: allOf}
	for ; !p.atEnd(); p.skipSpace() {
		if !p.joinedBy("and", e.operands == nil) {
			e.operands = append(e.operands, p.condition())
		}
	}
	return e
}

func (p *parser) condition() *expr {
	at := p.at
	p.depth++
	if p.depth > maxNesting {
		p.fail(at, 1, "the query is nested too deeply: the limit is 200", "")
	}
	defer func() { p.depth-- }()
	if next, size := utf8.DecodeRuneInString(strings.TrimPrefix(p.rest(), "-")); p.take("-") {
		if size == 0 || next == ')' || unicode.IsSpace(next) {
			p.fail(at, 1, "this - negates nothing", "write it right before a condition, or in quotes")
		}
		return &expr{combinator: noneOf, operands: []*expr{p.condition()}}
	}
	if !p.take("(") {
		return &expr{term: p.term()}
	}
	p.skipSpace()
	if strings.HasPrefix(p.rest(), ")") {
		p.fail(at, p.at+1-at, "there is nothing in these parentheses", "")
	}
	e := p.alternatives()
	if !p.take(")") {
		p.fail(at, 1, "this ( is never closed", "")
	}
	return e
}

func (p *parser) term() term {
	start := p.at
	if op := p.operator(); op != "" {
		p.fail(start, p.at-start, "this compares nothing", "write a field before it, as in power>=3")
	}
	if p.take("!") {
		return term{op: exactName, value: p.value(start)}
	}
	first := p.word(func(r rune) bool { return endsWord(r) || operatorAt(p.rest()) >= 0 })
	end := p.at
	p.skipSpace()
	if p.at > end && strings.HasPrefix(p.rest(), ":") {
		p.at = end
	}
	op := p.operator()
	if op == "" {
		return term{value: first}
	}
	if op != has {
		p.skipSpace()
	} else if next, _ := utf8.DecodeRuneInString(p.rest()); unicode.IsSpace(next) {
		// The colon is either part of a card's name or a mistake. The compiler decides, since it
		// knows the fields.
		return term{field: first, op: has, value: word{Span: diag.Span{File: p.file, Offset: p.at}}}
	}
	return term{field: first, op: op, value: p.value(start)}
}

func operatorAt(text string) int {
	for i, s := range spellings {
		if strings.HasPrefix(text, s.text) {
			return i
		}
	}
	return -1
}

func (p *parser) operator() operator {
	i := operatorAt(p.rest())
	if i < 0 {
		return ""
	}
	p.at += len(spellings[i].text)
	return spellings[i].op
}

func (p *parser) value(start int) word {
	if at := p.at; p.take("/") {
		w := p.enclosed(at, "/")
		w.regex = true
		return w
	}
	w := p.word(endsWord)
	if w.Length == 0 {
		p.fail(start, p.at-start, "this lacks a value", "")
	}
	return w
}

// quotes has what may close each opening quote: word processors and phones curl them.
var quotes = map[rune]string{'"': `"`, '“': `”“"`, '”': `”"`, '„': `“”"`, '\'': `'`, '‘': `’'`}

func (p *parser) word(ends func(rune) bool) word {
	start := p.at
	first, size := utf8.DecodeRuneInString(p.rest())
	// A lone apostrophe belongs to its word, as in 'tis.
	if closers := quotes[first]; strings.Contains(closers, `"`) || strings.ContainsAny(p.rest()[size:], closers) {
		p.at += size
		w := p.enclosed(start, closers)
		w.quoted = true
		return w
	}
	for p.rest() != "" {
		r, size := utf8.DecodeRuneInString(p.rest())
		if ends(r) {
			break
		}
		p.at += size
	}
	return word{Span: diag.Span{File: p.file, Offset: start, Length: p.at - start}, text: p.file.Text[start:p.at]}
}

// enclosed reads up to a closer. A backslash before one makes it text.
func (p *parser) enclosed(start int, closers string) word {
	var text strings.Builder
	opener := p.at - start
	for p.rest() != "" {
		r, size := utf8.DecodeRuneInString(p.rest())
		p.at += size
		if strings.ContainsRune(closers, r) {
			return word{Span: diag.Span{File: p.file, Offset: start, Length: p.at - start}, text: text.String()}
		}
		if next, size := utf8.DecodeRuneInString(p.rest()); r == '\\' && (next == '\\' || strings.ContainsRune(closers, next)) {
			r, p.at = next, p.at+size
			if next == '\\' && closers == "/" {
				text.WriteRune(r)
			}
		}
		text.WriteRune(r)
	}
	p.fail(start, opener, "this "+p.file.Text[start:start+opener]+" is never closed", "")
	return word{}
}
