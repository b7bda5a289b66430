package studio

import (
	"context"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// scenarioTotals are those of the scenarios' last run. While Running, that was for an earlier
// version.
type scenarioTotals struct {
	Running bool `json:"running"`
	Passed  int  `json:"passed"`
	Failed  int  `json:"failed"`
	results []scenarioResult
}

// A scenarioResult is how one scenario went.
type scenarioResult struct {
	Name string `json:"name"`
	location
	Failure string `json:"failure,omitempty"`
	// cards has the pack:id of those that the scenario names.
	cards []string
}

// A location is where something is written.
type location struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func locationOf(at diag.Span) location {
	line, _ := at.File.Position(at.Offset)
	return location{at.File.Path, line}
}

// playScenarios plays them all, since an edit can reach any through the rules, a helper or
// a card that is only made in play.
func (s *Server) playScenarios(ctx context.Context, v *version) {
	var t scenarioTotals
	list, _ := scenario.Read(v.linked)
	for _, sc := range list {
		if ctx.Err() != nil {
			return
		}
		r := scenarioResult{Name: sc.Name, location: locationOf(sc.At), Failure: sc.Play(v.game.NewGame()).Failure, cards: cardsOf(sc)}
		t.results = append(t.results, r)
		if r.Failure == "" {
			t.Passed++
		} else {
			t.Failed++
		}
	}
	s.feed.update(func(st *status) {
		if st.Version == v.number {
			st.Tests = t
		}
	})
}

func cardsOf(sc *scenario.Scenario) (ids []string) {
	add := func(def *kernel.Def) {
		if def != nil && !slices.Contains(ids, def.Qualified()) {
			ids = append(ids, def.Qualified())
		}
	}
	var addAll func([]scenario.Card)
	addAll = func(list []scenario.Card) {
		for _, c := range list {
			add(c.Def)
			addAll(c.Attachments)
		}
	}
	for _, side := range slices.Concat(sc.Given.Sides, sc.Expect.Sides) {
		for _, z := range side.Zones {
			addAll(z.Cards)
		}
	}
	for _, step := range sc.Steps {
		if step.Card != nil {
			add(step.Card.Def)
		}
	}
	return ids
}

type scenariosRequest struct {
	// Card, a pack:id, keeps to the scenarios that name it.
	Card string `json:"card"`
}

// listScenarios puts those that failed first.
func (s *Server) listScenarios(_ context.Context, r scenariosRequest) ([]scenarioResult, error) {
	st, _ := s.feed.latest()
	list := []scenarioResult{}
	for _, failed := range []bool{true, false} {
		for _, result := range st.Tests.results {
			if (result.Failure != "") == failed && (r.Card == "" || slices.Contains(result.cards, r.Card)) {
				list = append(list, result)
			}
		}
	}
	return list, nil
}
