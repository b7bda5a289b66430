package server

import (
	"errors"
	"fmt"
	"sync"
)

// maxStrandedTold is how many matches that cannot go on a server names when it starts.
const maxStrandedTold = 10

// survey goes through the store once, beside the serving. It gives a snapshot to each match
// of format 1, tells of those that cannot go on, and removes the packs that none needs.
func (s *Server) survey() error {
	groups := map[string][]listedMatch{}
	err := s.store.each(func(m listedMatch) {
		if !m.hasSnapshot || !m.origin().SamePacks(s.catalog.origin) {
			key := m.editionID().key()
			groups[key] = append(groups[key], m)
		}
	})
	stranded := 0
	for _, group := range groups {
		own := sync.OnceValues(func() (*edition, error) { return s.openEdition(group[0].editionID()) })
		for _, m := range group {
			if s.running.Err() != nil {
				return err
			}
			if _, whyNot := own(); whyNot == nil && m.hasSnapshot {
				continue
			}
			_, failure := s.readMatch(m.id, func(editionID) (*edition, error) { return own() })
			if errors.As(failure, new(*strandedError)) {
				stranded++
			}
			if failure != nil && !errors.Is(failure, errNoSeat) && stranded <= maxStrandedTold {
				s.Log.Print(failure)
			}
		}
	}
	if stranded > maxStrandedTold {
		s.Log.Printf("%d more matches are kept, but cannot go on here", stranded-maxStrandedTold)
	}
	return errors.Join(err, s.store.removeUnusedPacks(s.catalog.origin))
}

// readMatch resumes a match from the store, and gives it a snapshot if it has none.
func (s *Server) readMatch(id matchID, open opener) (c *course, err error) {
	defer func() {
		if p := recover(); p != nil {
			c, err = nil, panicError(p)
		}
		if err != nil {
			err = fmt.Errorf("match %d: %w", id, err)
		}
	}()
	stored, err := s.store.load(id)
	if err != nil {
		return nil, err
	}
	c, err = s.resume(stored, open)
	if err == nil && stored.snapshot == nil {
		err = s.store.addSnapshot(id, c.snapshot())
	}
	return c, err
}
