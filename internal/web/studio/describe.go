package studio

import (
	"context"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/web"
)

// A description is what the pages need to know of a version, besides its cards.
type description struct {
	web.Game
	MinPlayers int      `json:"min_players"`
	MaxPlayers int      `json:"max_players"`
	Bots       []string `json:"bots"`
	Decks      []deck   `json:"decks"`
}

type deck struct {
	ID     string `json:"id"`
	Shared bool   `json:"shared"`
	// Default is its place, from 1, among those that the rules deal.
	Default int `json:"default,omitempty"`
}

func (s *Server) describe(context.Context, struct{}) (description, error) {
	linked := s.current().linked
	r := linked.Rules
	d := description{Game: web.Describe(linked), MinPlayers: r.MinPlayers, MaxPlayers: r.MaxPlayers, Bots: []string{}, Decks: []deck{}}
	for _, script := range r.Scripts {
		d.Bots = append(d.Bots, script.ID)
	}
	for _, name := range bot.Names() {
		if _, err := linked.Bot(name); err == nil && !slices.Contains(d.Bots, name) {
			d.Bots = append(d.Bots, name)
		}
	}
	for _, one := range r.Decks {
		d.Decks = append(d.Decks, deck{one.Qualified(), one.Zone.Shared, 1 + slices.Index(r.DefaultDecks, one)})
	}
	return d, nil
}
