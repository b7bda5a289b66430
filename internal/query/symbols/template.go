package symbols

import (
	"go/token"
	"go/types"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/query/bodyscan"
)

// templateReference matches $name and ${name}, or the start of ${name|default}.
var templateReference = regexp.MustCompile(`\$\{[\w.]*[|}]|\$\w*`)

// withoutReferences returns a template as Go of the same length, with underscores for references.
func withoutReferences(template string) string {
	return templateReference.ReplaceAllStringFunc(template, func(ref string) string {
		if strings.HasPrefix(ref, "${") {
			return strings.Repeat("_", len(ref)-1) + " "
		}
		return strings.Repeat("_", len(ref))
	})
}

// template visits the occurrences in a phrase's Go. That is a fragment, which has no types until
// some card's text puts it together with others, and it may even be a cost or an id.
func (s *scan) template(c *code) {
	if declared := s.onlyMeaning(c.text); declared != nil {
		o := occurrenceOf(link.Mention{Node: c.lines[0], Length: len(c.text), To: declared})
		o.uncertain = true
		s.visit(o)
		return
	}
	text, typed := withoutReferences(c.text), *s
	// Taken as an effect it has some types, which tell what it uses of the API.
	typed.visit = func(o Occurrence) {
		if o.Symbol.Kind == Builtin {
			s.visit(o)
		}
	}
	typed.golang(c, analyzer().Unit(&body.Unit{Text: text, Signature: abi.Effect.Signature(), Scope: s.scope}))
	words := slices.Collect(bodyscan.Words(text, s.scope))
	locals := map[string]bool{}
	for i, w := range slices.Backward(words) {
		isListed := w.After == token.COMMA && i+1 < len(words) && words[i+1].After == token.DEFINE
		isTyped := w.After == token.IDENT && w.Nested && (w.Before == token.LPAREN || w.Before == token.COMMA)
		locals[w.Text] = locals[w.Text] || w.After == token.DEFINE || w.Before == token.VAR || isListed || isTyped
	}
	for _, w := range words {
		o := Occurrence{Span: c.span(w.Offset, len(w.Text)), form: goName}
		if w.Before == token.PERIOD {
			o.form = selectedName
		}
		switch {
		case w.Token.Token == token.STRING && len(w.Kinds) > 0:
			s.literal(c, w.Token, w.Kinds[0], w.Resolved)
		case w.Token.Token == token.STRING || locals[w.Text] && o.form == goName:
		case w.Name != nil:
			o.Symbol, o.declared = s.named(w.Name)
		case w.Helper != nil:
			o.object, o.analysis = helperObject(w.Helper.Scope, w.Text)
			// A function's name alone is more likely a cost, such as "sacrifice".
			if _, isFunc := o.object.(*types.Func); isFunc && w.After != token.LPAREN && !w.Nested {
				continue
			}
		case o.form == selectedName:
			o.object, o.analysis = s.onlyMember(w.Text, w.After == token.LPAREN)
		}
		if o.object != nil {
			o.Symbol = goSymbol(c, o.analysis, o.object)
		}
		if o.Symbol.Kind != "" {
			s.visit(o)
		}
	}
}

// onlyMeaning returns the card, stat or zone whose id a whole template is, unless it could be
// something else too. Such a template fills a slot in another phrase's key or string.
func (s *scan) onlyMeaning(text string) any {
	symbols, asGo := s.linked.Symbols, s.scope.Lookup(text)
	found := slices.Concat(bound(symbols.Defs.Of(merge.Card), s.pack, text), bound(symbols.Stats.Namespace, s.pack, text), bound(symbols.Zones, s.pack, text))
	if len(found) != 1 || asGo.Names != nil || asGo.Helpers != nil || bound(symbols.Defs.Of(merge.Payment), s.pack, text) != nil {
		return nil
	}
	sym := symbolOf(found[0])
	isOther := func(name *body.Name) bool { return symbols.Declared(name.Value) != found[0] }
	if text[sym.qualifier(text):] != sym.ID || slices.ContainsFunc(s.scope.Lookup(fold.Ident(text)).Names, isOther) {
		return nil
	}
	return found[0]
}

// helpersOf returns the analysis of some file of a scope's helpers, which knows them all, or nil.
func helpersOf(scope *body.Scope) *front.Analysis {
	if len(scope.Files) == 0 {
		return nil
	}
	return analyzer().Helpers(scope, &scope.Files[0])
}

func helperObject(scope *body.Scope, name string) (types.Object, *front.Analysis) {
	a := helpersOf(scope)
	if a == nil {
		return nil, nil
	}
	return a.Types.Scope().Lookup(name), a
}

// members yields the methods and fields of a name that the helpers in sight declare.
func members(scope *body.Scope, name string) iter.Seq2[types.Object, *front.Analysis] {
	return func(yield func(types.Object, *front.Analysis) bool) {
		for _, scope := range append([]*body.Scope{scope}, scope.Uses...) {
			a := helpersOf(scope)
			if a == nil {
				continue
			}
			for id, obj := range a.Info.Defs {
				if id.Name == name && isMember(obj) && !yield(obj, a) {
					return
				}
			}
		}
	}
}

func isMember(obj types.Object) bool {
	fn, isFunc := obj.(*types.Func)
	v, isVar := obj.(*types.Var)
	return isFunc && fn.Signature().Recv() != nil || isVar && v.IsField()
}

// apiMembers has the names of the API's methods.
var apiMembers = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for key := range effectsapi.API().Symbols {
		_, method, _ := strings.Cut(key, ".")
		names[method] = true
	}
	return names
})

// onlyMember returns the method or field of a helper that a name after a dot must mean, or nil.
func (s *scan) onlyMember(name string, isCalled bool) (only types.Object, of *front.Analysis) {
	if apiMembers()[name] {
		return nil, nil
	}
	for obj, a := range members(s.scope, name) {
		if _, isMethod := obj.(*types.Func); isMethod != isCalled {
			continue
		}
		if only != nil {
			return nil, nil
		}
		only, of = obj, a
	}
	return only, of
}
