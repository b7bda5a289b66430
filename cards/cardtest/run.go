// Package cardtest tests packs from `go test`. [Run] plays a pack's scenarios
// on each back end, and [Conform] checks that its games can be cloned, saved,
// replayed and shown to players.
package cardtest

import (
	"fmt"
	"testing"

	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// A Backend is a back end with the name of its subtests, such as "interp" for
// an interpreter and "compiled" for a registry.
type Backend struct {
	Name string
	body.Backend
}

// Run plays the scenarios of a game and its mods. Each is a subtest, with one of
// its own for each back end. A scenario also fails when the back ends' traces
// differ, whatever it expects. Packs with errors or no scenarios fail the test.
func Run(t *testing.T, backends []Backend, game *cards.Pack, mods ...*cards.Pack) {
	t.Helper()
	s, err := newSuite(backends, game, mods)
	if err != nil {
		t.Fatal(err)
	}
	for _, sc := range s.scenarios {
		t.Run(sc.Name, func(t *testing.T) {
			var played []outcome
			for i, b := range backends {
				t.Run(b.Name, func(t *testing.T) {
					result := sc.Play(s.games[i].NewGame())
					played = append(played, outcome{b.Name, result})
					if result.Failure != "" {
						t.Error(result.Failure)
					}
				})
			}
			if err := s.compare(played); err != nil {
				t.Error(err)
			}
		})
	}
}

// A suite is a pack's scenarios, and its game on each back end.
type suite struct {
	linked    *link.Linked
	scenarios []*scenario.Scenario
	games     []*loaded.Game
}

func newSuite(backends []Backend, game *cards.Pack, mods []*cards.Pack) (*suite, error) {
	if len(backends) == 0 {
		return nil, fmt.Errorf("there is no back end to run %s on", game.Name())
	}
	var packs []*source.Pack
	for _, mod := range mods {
		packs = append(packs, (*source.Pack)(mod))
	}
	linked, problems := link.Link((*source.Pack)(game), packs...)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	s := &suite{linked: linked}
	s.scenarios, problems = scenario.Read(linked)
	if problems.Err() != nil {
		return nil, problems.Err()
	}
	if len(s.scenarios) == 0 {
		return nil, fmt.Errorf("%s has no scenarios", game.Name())
	}
	for _, b := range backends {
		g, err := loaded.New(b.Backend, linked)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", b.Name, err)
		}
		s.games = append(s.games, g)
	}
	return s, nil
}

type outcome struct {
	backend string
	scenario.Result
}

// compare returns an error that says where another back end's trace first differs from the first's.
func (s *suite) compare(played []outcome) error {
	for i := 1; i < len(played); i++ {
		first, other := &played[0], &played[i]
		if d := first.Trace.Compare(&other.Trace); d != nil {
			return fmt.Errorf("the back ends differ at event %d%s:\n%s: %s\n%s: %s",
				d.Event, s.locationOf(d.Body), first.backend, d.First, other.backend, d.Other)
		}
	}
	return nil
}

// locationOf describes where a body is written, for the end of a message.
func (s *suite) locationOf(b kernel.Body) string {
	if b == 0 {
		return ""
	}
	var place kernel.Fault
	s.linked.Blame(&place, b, body.Place{})
	return fmt.Sprintf(", in %s:%s (%s:%d)", place.Pack, place.Card, place.File, place.Line)
}
