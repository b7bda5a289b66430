package server

import (
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// An edition is one version of the packs. New matches begin with today's, and stored ones
// go on with their own.
type edition struct {
	game    *loaded.Game
	catalog *catalog
}

func newEdition(game *loaded.Game) *edition { return &edition{game, newCatalog(game)} }

// An editionID names the edition that a match goes on with.
type editionID struct {
	match.Origin
	// format1 asks for [loaded.Game.WithFormat1Rules].
	format1 bool
}

func (id editionID) key() string { return fmt.Sprint(id.Packs, id.format1) }

// An opener returns an edition, or why this program cannot run it.
type opener func(editionID) (*edition, error)

func (s *Server) openEdition(id editionID) (*edition, error) {
	game, today := s.game, id.SamePacks(s.catalog.origin)
	if today && !id.format1 {
		return s.edition, nil
	}
	var err error
	if !today {
		game, err = s.game.Earlier(id.Origin, s.store.pack)
	}
	if err == nil && id.format1 {
		game, err = game.WithFormat1Rules()
	}
	if err != nil {
		return nil, err
	}
	return newEdition(game), nil
}

// An editionCache shares each earlier edition among the matches that are in memory.
type editionCache struct {
	mu      sync.Mutex
	entries map[string]*editionEntry
}

type editionEntry struct {
	open func() (*edition, error)
	// opened is set once open has succeeded, and users are the matches that asked.
	opened *edition
	users  map[matchID]bool
}

// openFor returns an opener whose editions stay until the match is released.
func (c *editionCache) openFor(id matchID, open opener) opener {
	return func(wanted editionID) (*edition, error) {
		c.mu.Lock()
		entry := c.entries[wanted.key()]
		if entry == nil {
			entry = &editionEntry{open: sync.OnceValues(func() (*edition, error) { return open(wanted) }), users: map[matchID]bool{}}
			c.entries[wanted.key()] = entry
		}
		entry.users[id] = true
		c.mu.Unlock()

		e, err := entry.open()
		c.mu.Lock()
		defer c.mu.Unlock()
		entry.opened = e
		return e, err
	}
}

// release forgets the editions that only a match was using.
func (c *editionCache) release(id matchID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.entries, func(_ string, entry *editionEntry) bool {
		delete(entry.users, id)
		return len(entry.users) == 0
	})
}

// catalogWith returns the catalog whose card table has a hash, or nil.
func (c *editionCache) catalogWith(cards string) *catalog {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, entry := range c.entries {
		if entry.opened != nil && entry.opened.catalog.Cards == cards {
			return entry.opened.catalog
		}
	}
	return nil
}

// lacking returns what the packs behind an opener's error declare and today's do not.
// Unlike what a save lacks, that tells nothing of a match.
func (s *Server) lacking(err error) []string {
	if noCode, ok := errors.AsType[*loaded.NoCodeError](err); ok {
		return s.game.Linked().Rules.Lacking(noCode.Rules)
	}
	return nil
}
