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
	Tests    scenarioTotals   `json:"tests"`
}

// A statusFeed has the status, and wakes those who wait for it to change.
type statusFeed struct {
	mu     sync.Mutex
	status status
	// changed is closed when the status changes.
	changed chan struct{}
}

func (f *statusFeed) update(change func(*status)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change(&f.status)
	if f.changed != nil {
		close(f.changed)
	}
	f.changed = make(chan struct{})
}

func (f *statusFeed) latest() (status, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.status, f.changed
}

// streamStatus sends the status as server-sent events.
func (s *Server) streamStatus(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		st, changed := s.feed.latest()
		data, _ := json.Marshal(st)
		_, err := fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", data)
		if err == nil {
			err = http.NewResponseController(w).Flush()
		}
		if err != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		case <-s.running.Done():
			return
		}
	}
}
