package front

import (
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
)

func TestAnalyzerResolvesNamesInEveryPrefixOfCode(t *testing.T) {
	const helpers = "type pair[T any] struct{ a, b T }\nconst n = 2\nfunc twice(x int) int { return n * x }\nfunc (p pair[T]) first() T { return p.a }"
	const code = "count := twice(1)\nfor i := range count { switch v := any(pair[int]{i, 2}).(type) { case pair[int]: _ = map[string][n]int{\"a\": {v.first()}} } }"
	analyzer, err := NewAnalyzer(nil)
	if err != nil {
		t.Fatal(err)
	}
	scope := &body.Scope{Files: []body.File{{Text: helpers + "\nfunc broken( {"}}}
	for end := strings.Index(code, "("); end <= len(code); end++ {
		for _, text := range []string{code[:end], code[:strings.Index(code, "\n")+1] + code[end:]} {
			a := analyzer.Unit(&body.Unit{Text: text, Signature: &body.Signature{}, Scope: scope})
			if a == nil {
				t.Fatalf("%q has no analysis", text)
			}
			if _, place, _ := a.Declaration(a.Outer("twice")); place.Offset != strings.Index(helpers, "twice") {
				t.Errorf("in %q, twice is declared at %d", text, place.Offset)
			}
		}
	}
	for end := range helpers {
		scope := &body.Scope{Files: []body.File{{Text: helpers[:end]}}}
		if analyzer.Helpers(scope, &scope.Files[0]) == nil {
			t.Errorf("%q has no analysis", helpers[:end])
		}
	}
}
