package studio

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/web"
)

// maxRequest is the most bytes that a request may have.
const maxRequest = 16 << 20

// errConflict is wrapped by the error for a file that was changed meanwhile.
var errConflict = errors.New("nothing was saved")

// handle serves a function at POST /api/name, with JSON both ways. An error is for the
// designer to read.
func handle[Request, Reply any](s *Server, name string, f func(context.Context, Request) (Reply, error)) {
	s.mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		var request Request
		var reply any
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&request)
		if err == nil {
			reply, err = f(r.Context(), request)
		}
		w.Header().Set("Content-Type", "application/json")
		if err != nil {
			status := http.StatusBadRequest
			if errors.Is(err, errConflict) {
				status = http.StatusConflict
			}
			w.WriteHeader(status)
			reply = map[string]string{"error": err.Error()}
		}
		_ = json.NewEncoder(w).Encode(reply)
	})
}

// A gameInfo is what the pages need to know of a version, besides its cards.
type gameInfo struct {
	web.Game
	MinPlayers int        `json:"min_players"`
	MaxPlayers int        `json:"max_players"`
	Bots       []string   `json:"bots"`
	Decks      []deckInfo `json:"decks"`
}

type deckInfo struct {
	ID     string `json:"id"`
	Shared bool   `json:"shared"`
	// Default is its place, from 1, among those that the rules deal.
	Default int `json:"default,omitempty"`
}

func (s *Server) describeGame(context.Context, struct{}) (gameInfo, error) {
	game := s.current().game
	linked := game.Linked()
	r := linked.Rules
	d := gameInfo{Game: web.Describe(linked), MinPlayers: r.MinPlayers, MaxPlayers: r.MaxPlayers, Bots: []string{}, Decks: []deckInfo{}}
	for _, script := range r.Scripts {
		d.Bots = append(d.Bots, script.ID)
	}
	for _, name := range bot.Names() {
		if _, err := game.NewBot(name); err == nil && !slices.Contains(d.Bots, name) {
			d.Bots = append(d.Bots, name)
		}
	}
	for _, one := range r.Decks {
		d.Decks = append(d.Decks, deckInfo{one.Qualified(), one.Zone.Shared, 1 + slices.Index(r.DefaultDecks, one)})
	}
	return d, nil
}
