package studio

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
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
