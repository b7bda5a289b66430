package server

import (
	"time"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// acquire keeps a match in memory, and the server from closing its store, until release. It returns
// nil if the server has stopped.
func (s *Server) acquire(id matchID) *hostedMatch {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.loaded == nil {
		return nil
	}
	m := s.loaded[id]
	if m == nil {
		m = &hostedMatch{server: s, id: id, watchers: map[chan struct{}]kernel.Seat{}}
		s.loaded[id] = m
	}
	m.users++
	s.work.Add(1)
	return m
}

func (m *hostedMatch) release() {
	s := m.server
	s.mu.Lock()
	defer s.mu.Unlock()
	m.users, m.releasedAt = m.users-1, time.Now()
	s.work.Done()
}

// unload evicts the matches that nobody has used since a time.
func (s *Server) unload(before time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, m := range s.loaded {
		if m.users == 0 && m.releasedAt.Before(before) {
			delete(s.loaded, id)
			s.versions.release(id)
		}
	}
}
