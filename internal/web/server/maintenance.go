package server

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"
)

// maxUnresumableLogged is how many unresumable matches a server names when it starts.
const maxUnresumableLogged = 10

// scanStore goes through the store once, in the background. It gives a snapshot to each match of
// format 1, logs those that cannot be resumed, and removes the packs that no match needs.
func (s *Server) scanStore() error {
	groups := map[string][]listedMatch{}
	err := s.store.each(func(m listedMatch) {
		if !m.hasSnapshot || !m.origin().SamePacks(s.info.origin) {
			key := m.versionID().key()
			groups[key] = append(groups[key], m)
		}
	})
	unresumable := 0
	for _, group := range groups {
		own := sync.OnceValues(func() (*gameVersion, error) { return s.openVersion(group[0].versionID()) })
		for _, m := range group {
			if s.running.Err() != nil {
				return err
			}
			if _, whyNot := own(); whyNot == nil && m.hasSnapshot {
				continue
			}
			_, failure := s.readMatch(m.id, func(versionID) (*gameVersion, error) { return own() })
			if errors.As(failure, new(*unresumableError)) {
				unresumable++
			}
			if failure != nil && !errors.Is(failure, errNoSeat) && unresumable <= maxUnresumableLogged {
				s.Log.Print(failure)
			}
		}
	}
	if unresumable > maxUnresumableLogged {
		s.Log.Printf("%d more matches are kept, but cannot go on here", unresumable-maxUnresumableLogged)
	}
	return errors.Join(err, s.store.removeUnusedPacks(s.info.origin))
}

// cleanUp runs until the server stops. It evicts what is unused from memory, and removes expired
// matches from the store.
func (s *Server) cleanUp() {
	var expired time.Time
	for tick := time.Tick(s.idle / 2); ; {
		s.limiter.dropIdle()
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

// expire removes this game's matches that have been kept long enough. One that cannot go on
// stays, since its players could not have answered.
func (s *Server) expire(now time.Time) error {
	var old []listedMatch
	err := s.store.each(func(m listedMatch) {
		keep := s.KeepUnanswered
		if m.answered {
			keep = s.Keep
		}
		if keep > 0 && m.touched < now.Add(-keep).Unix() && m.belongsTo(s.info.origin) {
			old = append(old, m)
		}
	})
	if err != nil {
		return err
	}
	var ids []matchID
	for _, m := range old {
		if !m.answered || m.origin().SamePacks(s.info.origin) || s.canResume(m.id) {
			ids = append(ids, m.id)
		}
	}
	// A match that a request has opened meanwhile is in memory, and stays. The lock keeps requests
	// from opening the others.
	s.mu.Lock()
	defer s.mu.Unlock()
	ids = slices.DeleteFunc(ids, func(id matchID) bool { return s.loaded == nil || s.loaded[id] != nil })
	if len(ids) == 0 {
		return nil
	}
	return s.store.remove(ids)
}

func (s *Server) canResume(id matchID) bool {
	_, err := s.readMatch(id, s.openVersion)
	return err == nil
}
