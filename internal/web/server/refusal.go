package server

import (
	"errors"
	"fmt"
	"net/http"
)

// A code is the part of a refusal that a program may rely on.
type code string

const (
	badRequest  code = "request"
	badSetup    code = "setup"
	badToken    code = "token"
	crossOrigin code = "origin"
	notFound    code = "not_found"
	illegal     code = "illegal"
	stale       code = "stale"
	repeated    code = "repeated"
	faulted     code = "fault"
	notOver     code = "not_over"
	changed     code = "changed"
	tooLarge    code = "size"
	tooFast     code = "rate"
	full        code = "full"
	internal    code = "internal"
)

var statuses = map[code]int{
	badRequest: http.StatusBadRequest, badSetup: http.StatusBadRequest, badToken: http.StatusUnauthorized,
	crossOrigin: http.StatusForbidden, notFound: http.StatusNotFound,
	illegal: http.StatusConflict, stale: http.StatusConflict, repeated: http.StatusConflict, faulted: http.StatusConflict,
	notOver: http.StatusConflict, changed: http.StatusConflict,
	tooLarge: http.StatusRequestEntityTooLarge, tooFast: http.StatusTooManyRequests,
	full: http.StatusServiceUnavailable, internal: http.StatusInternalServerError,
}

// A refusal is an error that a client may be told.
type refusal struct {
	Code    code   `json:"code"`
	Message string `json:"message"`
}

func (r *refusal) Error() string { return r.Message }

func refusef(c code, format string, args ...any) error {
	return &refusal{c, fmt.Sprintf(format, args...)}
}

var errStopping = refusef(full, "the server is stopping")

// public returns what a client is told of an error. Any but a refusal goes to the log alone.
func (s *Server) public(err error) *refusal {
	if r := (*refusal)(nil); errors.As(err, &r) {
		return r
	}
	s.Log.Print(err)
	return &refusal{internal, "the server failed, and its log says why"}
}
