package studio

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A status is what every page shows of the packs.
type status struct {
	// Name is the pack that is worked on, and Game the base game.
	Name string `json:"name"`
	Game string `json:"game"`
	// ReadOnly says why nothing can be saved, if that is so.
	ReadOnly string `json:"read_only,omitempty"`
	// Version is the number of the last good one. Edits counts broken ones too.
	Version int `json:"version"`
	Edits   int `json:"edits"`
	// Broken is set while the files have errors.
	Broken   bool             `json:"broken"`
	Problems link.Diagnostics `json:"problems"`
	Tests    tally            `json:"tests"`
}

// news is the status, for those who wait for the next.
type news struct {
	mu     sync.Mutex
	status status
	// outdated is closed when the status changes.
	outdated chan struct{}
}

func (n *news) update(change func(*status)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	change(&n.status)
	if n.outdated != nil {
		close(n.outdated)
	}
	n.outdated = make(chan struct{})
}

func (n *news) latest() (status, <-chan struct{}) {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.status, n.outdated
}

// streamNews sends the status as server-sent events.
func (s *Server) streamNews(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		st, outdated := s.news.latest()
		data, _ := json.Marshal(st)
		if _, err := fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", data); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-outdated:
		case <-r.Context().Done():
			return
		case <-s.life.Done():
			return
		}
	}
}
