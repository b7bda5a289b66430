package server

import (
	"errors"
	"fmt"
	"net/http"
)

// An errorCode is the part of an apiError that a program may rely on.
type errorCode string

const (
	badRequest  errorCode = "request"
	badSetup    errorCode = "setup"
	badToken    errorCode = "token"
	crossOrigin errorCode = "origin"
	notFound    errorCode = "not_found"
	illegal     errorCode = "illegal"
	stale       errorCode = "stale"
	repeated    errorCode = "repeated"
	faulted     errorCode = "fault"
	notOver     errorCode = "not_over"
	changed     errorCode = "changed"
	tooLarge    errorCode = "size"
	tooFast     errorCode = "rate"
	full        errorCode = "full"
	internal    errorCode = "internal"
)

var statuses = map[errorCode]int{
	badRequest: http.StatusBadRequest, badSetup: http.StatusBadRequest, badToken: http.StatusUnauthorized,
	crossOrigin: http.StatusForbidden, notFound: http.StatusNotFound,
	illegal: http.StatusConflict, stale: http.StatusConflict, repeated: http.StatusConflict, faulted: http.StatusConflict,
	notOver: http.StatusConflict, changed: http.StatusConflict,
	tooLarge: http.StatusRequestEntityTooLarge, tooFast: http.StatusTooManyRequests,
	full: http.StatusServiceUnavailable, internal: http.StatusInternalServerError,
}

// An apiError is an error that a client may be told.
type apiError struct {
	Code    errorCode `json:"code"`
	Message string    `json:"message"`
}

func (r *apiError) Error() string { return r.Message }

func apiErrorf(c errorCode, format string, args ...any) error {
	return &apiError{c, fmt.Sprintf(format, args...)}
}

var errStopping = apiErrorf(full, "the server is stopping")

// clientError returns what a client is told of an error. Any but an apiError goes to the log alone.
func (s *Server) clientError(err error) *apiError {
	if r := (*apiError)(nil); errors.As(err, &r) {
		return r
	}
	s.Log.Print(err)
	return &apiError{internal, "the server failed, and its log says why"}
}
