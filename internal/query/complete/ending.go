package complete

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// An opening is a bracket, or the head of a statement, that has not been closed.
type opening struct {
	closer string
	offset int
	// commas counts those that stand directly in it.
	commas int
	// clauses are those that a head still lacks if it ends in a simple statement, as "if x := 1" does.
	clauses string
}

const headCloser = "{}"

var headClauses = map[token.Token]string{token.IF: ";true", token.SWITCH: ";", token.FOR: ";;"}

// An ending is the state in which a text of Go ends.
type ending struct {
	open []opening
	// last is the token that the end is inside of or touches, at lastOffset, or else EOF.
	last       token.Token
	lastOffset int
	// afterDot is set if the last token other than a comment is a dot.
	afterDot bool
}

func scan(text string) (e ending) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text)+1)
	// A string or a comment that is not closed takes in the space.
	s.Init(file, []byte(text+" "), nil, scanner.ScanComments)
	e.last = token.EOF
	for {
		pos, tok, literal := s.Scan()
		if tok == token.EOF {
			return e
		}
		offset := file.Offset(pos)
		end := offset + len(literal)
		isNumber := tok == token.INT || tok == token.FLOAT
		if offset < len(text) && end > len(text) || isNumber && end == len(text) {
			e.last, e.lastOffset = tok, offset
		}
		if literal != "\n" {
			e.note(tok, offset)
		}
	}
}

func (e *ending) note(tok token.Token, offset int) {
	top := len(e.open) - 1
	if tok != token.COMMENT {
		e.afterDot = tok == token.PERIOD
	}
	closeIf := func(closer string) {
		if top >= 0 && e.open[top].closer == closer {
			e.open = e.open[:top]
		}
	}
	open := func(closer string) { e.open = append(e.open, opening{closer: closer, offset: offset}) }
	switch tok {
	case token.IF, token.FOR, token.SWITCH:
		e.open = append(e.open, opening{closer: headCloser, offset: offset, clauses: headClauses[tok]})
	case token.SEMICOLON, token.RANGE:
		if top < 0 {
			break
		}
		if head := &e.open[top]; tok == token.SEMICOLON && head.clauses == ";;" {
			head.clauses = ";"
		} else {
			head.clauses = ""
		}
	case token.CASE:
		open(":")
	case token.LPAREN:
		open(")")
	case token.LBRACK:
		open("]")
	case token.LBRACE:
		closeIf(headCloser)
		open("}")
	case token.RPAREN, token.RBRACK, token.RBRACE, token.COLON:
		closeIf(tok.String())
	case token.COMMA:
		if top >= 0 {
			e.open[top].commas++
		}
	default:
	}
}

// closers returns the text that ends all that is open.
func (e ending) closers() string {
	var b strings.Builder
	for _, o := range slices.Backward(e.open) {
		b.WriteString(o.clauses + o.closer)
	}
	return b.String()
}
