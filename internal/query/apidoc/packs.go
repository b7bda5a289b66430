package apidoc

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// Declared returns the typed names and the helpers that the scopes of packs have.
func Declared(scopes []*body.Scope) []Entry {
	var names, helpers []Entry
	for _, s := range scopes {
		names = append(names, namesOf(s)...)
		for _, h := range s.Helpers() {
			if e, ok := helperOf(h); ok {
				helpers = append(helpers, e)
			}
		}
	}
	order := func(a, b Entry) int { return cmp.Or(slices.Compare(a.On, b.On), cmp.Compare(a.Signature, b.Signature)) }
	slices.SortFunc(names, order)
	return append(slices.CompactFunc(names, func(a, b Entry) bool { return order(a, b) == 0 }), helpers...)
}

func namesOf(s *body.Scope) (list []Entry) {
	groups := map[string]bool{}
	for _, n := range s.Names {
		groups[n.Group] = true
	}
	// HiveStats only repeats Stats, for where two packs' names clash.
	repeats := map[string]bool{}
	for long := range groups {
		for short := range groups {
			repeats[long] = repeats[long] || long != short && strings.HasSuffix(long, short)
		}
	}
	for i := range s.Names {
		n := &s.Names[i]
		if repeats[n.Group] {
			continue
		}
		e := Entry{Kind: Name, On: []string{n.Group}, Name: n.Ident, Signature: n.Ident + " " + n.Type}
		if meant := s.Lookup(n.Ident).Names; len(meant) != 1 || meant[0] != n {
			e.Signature = n.Group + "." + e.Signature // The short name is ambiguous, or taken.
		}
		list = append(list, e)
	}
	return list
}

// declaration returns a helper as Go that stands alone. The text of a type has no
// keyword, since it may be one of a group.
func declaration(h *body.Helper) string {
	text := h.File.Text[h.Offset:h.End]
	inWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	if word := text[:len(text)-len(strings.TrimLeftFunc(text, inWord))]; !token.IsKeyword(word) {
		return "type " + text
	}
	return text
}

// helperOf reports false for a declaration that is not Go.
func helperOf(h *body.Helper) (Entry, bool) {
	const clause = "package pack;"
	before, text := h.File.Text[:h.Offset], declaration(h)
	file, _ := parser.ParseFile(token.NewFileSet(), "", clause+text, parser.SkipObjectResolution)
	if file == nil || len(file.Decls) == 0 {
		return Entry{}, false
	}
	e := Entry{
		Kind: Helper, Name: strings.Join(h.Names, ", "), Signature: strings.ReplaceAll(text, "\t", "  "), Doc: commentBefore(before),
		Pack: h.Scope.Name, File: h.File.Path, Line: strings.Count(before, "\n") + 1,
	}
	if fn, ok := file.Decls[0].(*ast.FuncDecl); ok {
		e.Name = fn.Name.Name
		if fn.Body != nil {
			head := text[:int(fn.Body.Lbrace-file.FileStart)-len(clause)]
			e.Signature = strings.Join(strings.Fields(head)[1:], " ")
		}
		if fn.Recv.NumFields() == 1 {
			e.On = []string{strings.TrimPrefix(types.ExprString(fn.Recv.List[0].Type), "*")}
		}
	}
	return e, e.Name != ""
}

// commentBefore returns the comment that stands above the last line of a text.
func commentBefore(text string) (comment string) {
	for end := strings.LastIndexByte(text, '\n'); end > 0; {
		start := strings.LastIndexByte(text[:end], '\n')
		words, ok := strings.CutPrefix(strings.TrimSpace(text[start+1:end]), "//")
		if !ok || strings.HasPrefix(words, "go:") {
			break
		}
		comment, end = words+" "+comment, start
	}
	return strings.Join(strings.Fields(comment), " ")
}
