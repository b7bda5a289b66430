package server

import (
	"fmt"
	"maps"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A gameVersion is one version of the packs, ready to play. New matches begin with the current one,
// and stored matches go on with their own.
type gameVersion struct {
	game *loaded.Game
	info *gameInfo
}

func newGameVersion(game *loaded.Game) *gameVersion { return &gameVersion{game, newGameInfo(game)} }

// A versionID names the version that a match goes on with.
type versionID struct {
	match.Origin
	// format1 asks for [loaded.Game.WithFormat1Rules].
	format1 bool
}

func (id versionID) key() string { return fmt.Sprint(id.Packs, id.format1) }

// A versionOpener returns a version, or why this program cannot run it.
type versionOpener func(versionID) (*gameVersion, error)

func (s *Server) openVersion(id versionID) (*gameVersion, error) {
	game, today := s.game, id.SamePacks(s.info.origin)
	if today && !id.format1 {
		return s.gameVersion, nil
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
	return newGameVersion(game), nil
}

// A versionCache shares each earlier version among the matches that are in memory, and counts
// references to it.
type versionCache struct {
	mu      sync.Mutex
	entries map[string]*versionEntry
}

type versionEntry struct {
	open func() (*gameVersion, error)
	// opened is set once open has succeeded, and users are the matches that asked.
	opened *gameVersion
	users  map[matchID]bool
}

// openFor returns an opener whose versions stay cached until the match is released.
func (c *versionCache) openFor(id matchID, open versionOpener) versionOpener {
	return func(wanted versionID) (*gameVersion, error) {
		c.mu.Lock()
		entry := c.entries[wanted.key()]
		if entry == nil {
			entry = &versionEntry{open: sync.OnceValues(func() (*gameVersion, error) { return open(wanted) }), users: map[matchID]bool{}}
			c.entries[wanted.key()] = entry
		}
		entry.users[id] = true
		c.mu.Unlock()

		v, err := entry.open()
		c.mu.Lock()
		defer c.mu.Unlock()
		entry.opened = v
		return v, err
	}
}

// release drops a match's references, and with them the versions that no other uses.
func (c *versionCache) release(id matchID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.entries, func(_ string, entry *versionEntry) bool {
		delete(entry.users, id)
		return len(entry.users) == 0
	})
}

// infoWithCards returns the gameInfo whose card list has a hash, or nil.
func (c *versionCache) infoWithCards(cards string) *gameInfo {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, entry := range c.entries {
		if entry.opened != nil && entry.opened.info.Cards == cards {
			return entry.opened.info
		}
	}
	return nil
}
