// Package check finds every problem in a game and its mods: in their files, in
// their scenarios and in the Go of their bodies.
package check

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/lint"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// Open reads and checks a game and its mods, named as [source.Open] takes them.
// The error is for a pack that is not there; if the diagnostics hold an error,
// the link is of no use.
func Open(names ...string) (*link.Linked, link.Diagnostics, error) {
	return open(names, source.Open, Packs)
}

func open(
	names []string, read func(name string) (*source.Pack, error), check func(*source.Pack, ...*source.Pack) (*link.Linked, link.Diagnostics),
) (*link.Linked, link.Diagnostics, error) {
	var packs []*source.Pack
	var problems link.Diagnostics
	hasGame := false
	for i, name := range names {
		p, err := read(name)
		if found := (link.Diagnostics)(nil); errors.As(err, &found) {
			problems = append(problems, found...)
		} else if err != nil {
			return nil, nil, err
		} else {
			packs, hasGame = append(packs, p), hasGame || i == 0
		}
	}
	if problems != nil {
		// A mod that cannot be read must not hide what is wrong with the others.
		if hasGame {
			_, others := check(packs[0], packs[1:]...)
			problems = append(problems, others...)
		}
		return nil, problems.Sorted(), nil
	}
	linked, problems := check(packs[0], packs[1:]...)
	return linked, problems, nil
}

// Packs links and checks packs that have been read.
func Packs(game *source.Pack, mods ...*source.Pack) (*link.Linked, link.Diagnostics) {
	linked, problems := link.Link(game, mods...)
	return linked, checkLink(new(front.Checker), linked, problems)
}

// checkLink adds to a link's own problems the warnings of package lint, and those of its scenarios and bodies.
func checkLink(checker *front.Checker, linked *link.Linked, problems link.Diagnostics) link.Diagnostics {
	if diag.Overflows(problems) {
		return withoutFollowOnErrors(problems)
	}
	_, inScenarios := scenario.Read(linked)
	return withoutFollowOnErrors(slices.Concat(problems, lint.Warnings(linked), inScenarios, bodies(checker, linked))).Sorted()
}

var missingName = regexp.MustCompile(`^(?:unknown [a-z ]+ "(?:[^":]+:)?(.+)"|undefined: (\S+))$`)

// withoutFollowOnErrors drops the complaints about missing names that stand in a file
// which could not be read. They would bury the one error that matters.
func withoutFollowOnErrors(problems link.Diagnostics) link.Diagnostics {
	var unread []string
	for _, d := range problems {
		if d.Unreadable {
			unread = append(unread, d.File.Text)
		}
	}
	return withoutLostHelpers(WithoutMissing(problems, unread))
}

var declaration = regexp.MustCompile(`(?m)^(?:func|type|var|const)\s+([\pL\pN_]+)`)

// withoutLostHelpers drops the complaints about missing names that a file of helpers with a
// syntax error declares. One unclosed bracket hides all the helpers after it.
func withoutLostHelpers(problems link.Diagnostics) link.Diagnostics {
	lost, seen := map[string]bool{}, map[*diag.File]bool{}
	for _, d := range problems {
		if strings.HasPrefix(d.Message, "syntax error") && strings.HasSuffix(d.File.Path, ".go") && !seen[d.File] {
			seen[d.File] = true
			for _, m := range declaration.FindAllStringSubmatch(d.File.Text, -1) {
				lost["undefined: "+m[1]] = true
			}
		}
	}
	return slices.DeleteFunc(problems, func(d link.Diagnostic) bool { return lost[d.Message] })
}

// WithoutMissing deletes the complaints about missing names that stand in texts which were left out.
func WithoutMissing(problems link.Diagnostics, texts []string) link.Diagnostics {
	// A large file is slow to fold, and mostly no name is missing.
	unread := sync.OnceValue(func() (folded []string) {
		for _, text := range texts {
			folded = append(folded, strings.ToLower(fold.Ident(text)))
		}
		return folded
	})
	return slices.DeleteFunc(problems, func(d link.Diagnostic) bool {
		m := missingName.FindStringSubmatch(d.Message)
		return m != nil && !strings.HasPrefix(d.Message, "unknown key ") && slices.ContainsFunc(unread(), func(text string) bool {
			return strings.Contains(text, strings.ToLower(fold.Ident(m[1]+m[2])))
		})
	})
}

func bodies(checker *front.Checker, linked *link.Linked) link.Diagnostics {
	return located(linked, advise(checker, linked).Check(linked.Scopes(), linked.Units()))
}

func located(linked *link.Linked, found []front.Problem) (problems link.Diagnostics) {
	if len(found) == 0 {
		return nil
	}
	numbers := map[*body.Unit]kernel.Body{}
	for _, p := range found {
		numbers[p.Unit] = 0
	}
	for i, u := range linked.Units() {
		if _, wanted := numbers[u]; wanted {
			numbers[u] = kernel.Body(i + 1)
		}
	}
	for _, p := range found {
		d := linked.Locate(numbers[p.Unit], p.Place, p.Length)
		d.Message, d.Suggestion, d.Fix = p.Message, p.Suggestion, p.Fix
		if p.Warning {
			d.Severity = diag.Warning
		}
		if d.File == nil {
			d.File = &diag.File{Path: linked.Packs[0].Name()}
		}
		problems = append(problems, d)
	}
	return problems
}
