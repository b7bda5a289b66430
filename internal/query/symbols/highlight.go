package symbols

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/query/bodyscan"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// A Class is how a token is coloured.
type Class uint8

// The classes.
const (
	KeywordClass Class = iota
	CommentClass
	StringClass
	NumberClass
	OperatorClass
	VariableClass
	ParameterClass
	FunctionClass
	MethodClass
	TypeClass
	// PropertyClass is for stats and fields, and NameClass for the other names that packs declare.
	PropertyClass
	NameClass
	PackageClass
	LabelClass
)

// A Token is a coloured stretch of one line.
type Token struct {
	diag.Span
	Class Class
	// Declares, Constant and Builtin refine the class of a name.
	Declares, Constant, Builtin bool
}

// Highlight returns, in order, the tokens of the bodies, formulas and helpers between two offsets.
func Highlight(doc *language.Document, from, to int) []Token {
	var lexical []Token
	names := map[int]Token{}
	s := newScan(doc.Linked, doc.Pack.Name(), func(o Occurrence) {
		if o.form == goName || o.form == selectedName || o.form == formulaName {
			names[o.Offset] = nameToken(o)
		}
	})
	s.from, s.to = from, to
	s.visitCode = func(c *code, role link.Role) { lexical = append(lexical, lex(c, role)...) }
	s.file(fileOf(doc))
	// A name comes first, and replaces the tokens that it covers: one in a formula may have spaces.
	all := append(slices.Collect(maps.Values(names)), lexical...)
	slices.SortStableFunc(all, func(a, b Token) int { return a.Offset - b.Offset })
	var tokens []Token
	covered := 0
	for _, t := range all {
		if t.Offset >= covered && t.Length > 0 && t.Offset < to && from < end(t.Span) {
			tokens = append(tokens, t)
		}
		covered = max(covered, end(t.Span))
	}
	return tokens
}

func nameToken(o Occurrence) Token {
	t := Token{Span: o.Span, Class: VariableClass, Declares: o.Declares, Builtin: o.Symbol.Kind == Builtin}
	switch obj := o.object.(type) {
	case *types.Func:
		t.Class = FunctionClass
		if isMember(obj) {
			t.Class = MethodClass
		}
	case *types.Builtin:
		t.Class = FunctionClass
	case *types.TypeName:
		t.Class = TypeClass
	case *types.PkgName:
		t.Class = PackageClass
	case *types.Label:
		t.Class = LabelClass
	case *types.Const, *types.Nil:
		t.Constant = true
	case *types.Var:
		if obj.IsField() {
			t.Class = PropertyClass
		} else if obj.Kind() == types.ParamVar || obj.Kind() == types.RecvVar {
			t.Class = ParameterClass
		}
	}
	if o.Symbol.Kind == Stat {
		t.Class = PropertyClass
	} else if !o.Symbol.isGo() {
		t.Class, t.Constant = NameClass, true
	}
	return t
}

// lex classifies the tokens of code by their spelling alone, which works whatever errors it has.
func lex(c *code, role link.Role) (tokens []Token) {
	text := c.text
	if role == link.Template {
		text = withoutReferences(text)
	}
	words := bodyscan.Tokens(text)
	for i, w := range words {
		class := VariableClass
		isCalled := i+1 < len(words) && words[i+1].Token == token.LPAREN
		switch {
		case w.Token == token.COMMENT:
			class = CommentClass
		case w.Token == token.STRING || w.Token == token.CHAR:
			class = StringClass
		case w.IsKeyword():
			class = KeywordClass
		case w.IsOperator():
			class = OperatorClass
		case w.Token != token.IDENT:
			class = NumberClass
		case c.text[w.Offset] == '$', role == link.Formula && strings.EqualFold(w.Text, "self"):
			class = ParameterClass
		case isCalled && i > 0 && words[i-1].Token == token.PERIOD:
			class = MethodClass
		case isCalled:
			class = FunctionClass
		}
		offset := w.Offset
		for line := range strings.SplitSeq(w.Text, "\n") {
			length := min(len(line), len(text)-offset)
			if strings.HasPrefix(c.text[offset:], "${") && class == ParameterClass {
				length++ // Its last character was made a space.
			}
			tokens = append(tokens, Token{Span: c.span(offset, length), Class: class})
			offset = min(offset+len(line)+1, len(text))
		}
	}
	return tokens
}
