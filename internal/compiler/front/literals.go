package front

import (
	"errors"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

type literalKey struct {
	scope *body.Scope
	kind  body.LiteralKind
	text  string
}

// A literalCache resolves each string literal once, and caches its problems without their
// places.
type literalCache struct {
	known    map[literalKey][]Problem
	failures int
}

func newLiteralCache() *literalCache { return &literalCache{known: map[literalKey][]Problem{}} }

func (c *literalCache) of(key literalKey) []Problem {
	if _, known := c.known[key]; !known {
		// A suggestion takes a search of all ids, so only the problems that will be shown get one.
		c.known[key] = key.problems(c.failures < diag.MaxShown)
		c.failures += len(c.known[key])
	}
	return c.known[key]
}

func (c *literalCache) problems(f findings) []Problem {
	var problems []Problem
	for _, l := range f.literals {
		for _, p := range c.of(literalKey{l.Scope, l.Kind, l.Text}) {
			p.Scope, p.Place, p.Length = l.Scope, l.Place, l.Length
			if l.Place.File == nil {
				p.Unit = f.unit
			}
			problems = append(problems, p)
		}
	}
	return problems
}

func (k literalKey) problems(withHint bool) (problems []Problem) {
	value, err := k.scope.Resolve(k.kind, k.text)
	if err != nil {
		p := Problem{Message: err.Error()}
		var helpful interface{ Hint() suggest.Hint }
		if withHint && errors.As(err, &helpful) {
			hint := helpful.Hint()
			p.Suggestion, p.Fix = hint.Text, hint.Fix
		}
		return []Problem{p}
	}
	if warner, ok := value.(interface{ Warnings() []string }); ok {
		for _, message := range warner.Warnings() {
			problems = append(problems, Problem{Message: message, Warning: true})
		}
	}
	return problems
}
