package server

import (
	"cmp"
	"slices"
	"time"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A sitting is the use of a seat. Its match stays in memory until leave.
type sitting struct {
	*hostedMatch
	seat kernel.Seat
}

func (s *Server) sit(token string) (sitting, error) {
	t, err := s.store.ticket(token)
	if err != nil {
		return sitting{}, err
	}
	m := s.hold(t.Match)
	if m == nil {
		return sitting{}, errStopping
	}
	return sitting{m, t.Seat}, nil
}

// hold keeps a match in memory, and the server from closing its store, until
// leave. It returns nil if the server has stopped.
func (s *Server) hold(id matchID) *hostedMatch {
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

func (m *hostedMatch) leave() {
	s := m.server
	s.mu.Lock()
	defer s.mu.Unlock()
	m.users, m.left = m.users-1, time.Now()
	s.work.Done()
}

// tidy drops what is unused from memory, and what has expired from the store.
func (s *Server) tidy() {
	var expired time.Time
	for tick := time.Tick(s.idle / 2); ; {
		s.limiter.forget()
		s.unload(time.Now().Add(-s.idle))
		if keep := cmp.Or(s.Keep, s.KeepUnanswered); keep > 0 && time.Since(expired) > min(keep/10, time.Hour) {
			expired = time.Now()
			if err := s.expire(expired); err != nil {
				s.Log.Printf("removing old matches: %v", err)
			}
		}
		select {
		case <-tick:
		case <-s.running.Done():
			return
		}
	}
}

func (s *Server) unload(before time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, m := range s.loaded {
		if m.users == 0 && m.left.Before(before) {
			delete(s.loaded, id)
			s.editions.release(id)
		}
	}
}

// expire removes this game's matches that have been kept long enough. One that cannot go on
// stays, since its players could not have answered.
func (s *Server) expire(now time.Time) error {
	var old []listedMatch
	err := s.store.each(func(m listedMatch) {
		keep := s.KeepUnanswered
		if m.answered {
			keep = s.Keep
		}
		if keep > 0 && m.touched < now.Add(-keep).Unix() && m.belongsTo(s.catalog.origin) {
			old = append(old, m)
		}
	})
	if err != nil {
		return err
	}
	var ids []matchID
	for _, m := range old {
		if !m.answered || m.origin().SamePacks(s.catalog.origin) || s.canGoOn(m.id) {
			ids = append(ids, m.id)
		}
	}
	// A match that was taken up meanwhile is in memory, and the lock keeps the others out of it.
	s.mu.Lock()
	defer s.mu.Unlock()
	ids = slices.DeleteFunc(ids, func(id matchID) bool { return s.loaded == nil || s.loaded[id] != nil })
	if len(ids) == 0 {
		return nil
	}
	return s.store.remove(ids)
}

func (s *Server) canGoOn(id matchID) bool {
	_, err := s.readMatch(id, s.openEdition)
	return err == nil
}
