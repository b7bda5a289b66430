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
	// cancel ends the work that is being done for this version.
	cancel context.CancelFunc
}

// current returns the last good version.
func (s *Server) current() *version { return s.lastGood.Load() }

func (s *Server) watchFiles() {
	for range notify.Packs(s.running, s.Names...) {
		s.reload()
	}
}

// reload publishes the files as they are now, or tells the pages what is wrong with them.
func (s *Server) reload() {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	changed, err := s.packs.Reload()
	var problems link.Diagnostics
	switch {
	case changed:
		s.publishVersion()
		s.note("Reloaded.")
	case err != nil:
		if !errors.As(err, &problems) {
			diag.Errorf(&problems, diag.Span{File: &diag.File{Path: s.Names[0]}}, "%v", err)
		}
		s.feed.update(func(st *status) { st.Broken, st.Problems, st.Edits = true, shownProblems(problems), st.Edits+1 })
		s.note(fmt.Sprintf("%v\nThe last good version keeps running.", problems))
	}
}

func (s *Server) note(text string) {
	if s.Note != nil {
		s.Note(text)
	}
}

// publishVersion makes the packs' last good version the studio's current one, and plays its
// scenarios.
func (s *Server) publishVersion() {
	game := s.packs.Game()
	if s.builds != nil {
		s.builds.Follow(game, true)
	}
	ctx, cancel := context.WithCancel(s.running)
	v := &version{number: 1, game: game, linked: game.Linked(), cancel: cancel}
	v.index = sync.OnceValue(func() *search.Index { return search.New(v.linked) })
	v.playable = sync.OnceValues(func() (*loaded.Game, error) { return s.sandbox.withRules(game) })
	if old := s.current(); old != nil {
		v.number = old.number + 1
		old.cancel()
	}
	s.lastGood.Store(v)
	s.table.useVersion(v)
	s.feed.update(func(st *status) {
		st.Name, st.Game, st.Version, st.Edits = v.linked.Given[len(v.linked.Given)-1].Name(), v.linked.Rules.Name, v.number, st.Edits+1
		st.Broken, st.Problems, st.ReadOnly, st.Tests.Running = false, shownProblems(s.packs.Warnings()), "", true
		if _, err := v.writablePack(); err != nil {
			st.ReadOnly = err.Error()
		}
	})
	s.background.Go(func() { s.playScenarios(ctx, v) })
}

// shownProblems returns as many problems as a page shows, errors before warnings.
func shownProblems(problems link.Diagnostics) link.Diagnostics {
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
