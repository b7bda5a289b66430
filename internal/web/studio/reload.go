package studio

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/base/watch/notify"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/query/search"
)

// A version is the packs at a time when they had no errors.
type version struct {
	// number counts from 1.
	number int
	game   *loaded.Game
	linked *link.Linked
	index  func() *search.Index
	// playable is the game that the table plays.
	playable func() (*loaded.Game, error)
	// outdate ends the work that is being done for this version.
	outdate context.CancelFunc
}

// current returns the last good version.
func (s *Server) current() *version { return s.good.Load() }

func (s *Server) follow() {
	for range notify.Packs(s.life, s.Names...) {
		s.reload()
	}
}

// reload takes over the files as they are now, or tells the pages what is wrong with them.
func (s *Server) reload() {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	changed, err := s.packs.Reload()
	var problems link.Diagnostics
	switch {
	case changed:
		s.adopt()
		s.note("Reloaded.")
	case err != nil:
		if !errors.As(err, &problems) {
			diag.Errorf(&problems, diag.Span{File: &diag.File{Path: s.Names[0]}}, "%v", err)
		}
		s.news.update(func(st *status) { st.Broken, st.Problems, st.Edits = true, first(problems), st.Edits+1 })
		s.note(fmt.Sprintf("%v\nThe last good version keeps running.", problems))
	}
}

func (s *Server) note(text string) {
	if s.Note != nil {
		s.Note(text)
	}
}

// adopt makes the packs' last good version the studio's, and plays its scenarios.
func (s *Server) adopt() {
	game := (*loaded.Game)(s.packs.Game())
	ctx, outdate := context.WithCancel(s.life)
	v := &version{number: 1, game: game, linked: game.Linked(), outdate: outdate}
	v.index = sync.OnceValue(func() *search.Index { return search.New(v.linked) })
	v.playable = sync.OnceValues(func() (*loaded.Game, error) { return withRules(game) })
	if old := s.current(); old != nil {
		v.number = old.number + 1
		old.outdate()
	}
	s.good.Store(v)
	s.table.follow(v)
	s.news.update(func(st *status) {
		st.Name, st.Game, st.Version, st.Edits = v.linked.Given[len(v.linked.Given)-1].Name(), v.linked.Rules.Name, v.number, st.Edits+1
		st.Broken, st.Problems, st.ReadOnly, st.Tests.Running = false, first(s.packs.Warnings()), "", true
		if _, err := v.home(); err != nil {
			st.ReadOnly = err.Error()
		}
	})
	s.background.Go(func() { s.playScenarios(ctx, v) })
}

// first returns as many problems as a page shows, errors before warnings.
func first(problems link.Diagnostics) link.Diagnostics {
	problems = diag.First(problems, diag.MaxShown)
	shown := link.Diagnostics{}
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		for _, d := range problems {
			if d.Severity == severity {
				shown = append(shown, d)
			}
		}
	}
	return shown
}
