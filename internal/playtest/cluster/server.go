package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// An Address says how to reach a NATS server. All but URL name files, and may be empty.
type Address struct {
	// URL may list several servers, and hold a user and password or a token.
	URL string
	// Credentials has a user's JWT and seed, and NKey a seed alone.
	Credentials, NKey string
	// CA has the roots to trust; Cert and Key are this side's own.
	CA, Cert, Key string
}

var secrets = regexp.MustCompile(`[^/,]*@`)

// String leaves passwords and tokens out.
func (a Address) String() string { return secrets.ReplaceAllString(a.URL, "") }

// A Server is a connection to NATS that survives the server's restarts.
type Server struct {
	conn *nats.Conn
	js   jetstream.JetStream
	// note tells the user something, from any goroutine.
	note func(format string, args ...any)
}

// serverTimeout is how long to wait for an answer from the server.
const serverTimeout = 5 * time.Second

// Connect fails if the server cannot be reached now, or has no JetStream.
func Connect(ctx context.Context, a Address, note func(format string, args ...any)) (*Server, error) {
	options := []nats.Option{
		nats.Name("cantrip"), nats.Timeout(2 * serverTimeout), nats.MaxReconnects(-1), nats.ReconnectWait(time.Second / 2),
		nats.PingInterval(4 * serverTimeout), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { note("The connection to %v is lost; trying again.", a) }),
		nats.ReconnectHandler(func(*nats.Conn) { note("The connection to %v is back.", a) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { note("%v", err) }),
	}
	if a.Credentials != "" {
		options = append(options, nats.UserCredentials(a.Credentials))
	}
	if a.CA != "" {
		options = append(options, nats.RootCAs(a.CA))
	}
	if a.Cert != "" {
		options = append(options, nats.ClientCert(a.Cert, a.Key))
	}
	if a.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(a.NKey)
		if err != nil {
			return nil, err
		}
		options = append(options, option)
	}
	conn, err := nats.Connect(a.URL, options...)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to %v: %s", a, secrets.ReplaceAllString(err.Error(), ""))
	}
	s := &Server{conn: conn, note: note}
	s.js, err = jetstream.New(conn, jetstream.WithDefaultTimeout(serverTimeout), jetstream.WithPublishAsyncTimeout(serverTimeout))
	if err == nil {
		_, err = s.js.AccountInfo(ctx)
	}
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		err = errors.New("it has no JetStream: start it with --jetstream")
	}
	if err != nil {
		err = cmp.Or(s.fatalError(), err)
		conn.Close()
		return nil, fmt.Errorf("cannot use %v: %w", a, err)
	}
	return s, nil
}

// Close ends the connection.
func (s *Server) Close() { s.conn.Close() }

// fatalError returns an error if the connection is unusable for good. The server reports a forbidden
// subject or subscription asynchronously, and the call itself only times out.
func (s *Server) fatalError() error {
	err := s.conn.LastError()
	switch {
	case errors.Is(err, nats.ErrMaxSubscriptionsExceeded):
		return fmt.Errorf("max_subscriptions is too low on the server: %w", err)
	case errors.Is(err, nats.ErrPermissionViolation):
		return err
	case s.conn.IsClosed():
		return cmp.Or(err, nats.ErrConnectionClosed)
	}
	return nil
}

// isTransient reports whether an error may go away by itself, as when the server restarts.
func isTransient(err error) bool {
	var api *jetstream.APIError
	if errors.As(err, &api) {
		return api.Code == http.StatusNotFound || api.ErrorCode == codeUnavailable
	}
	return !errors.Is(err, nats.ErrMaxPayload) && !errors.As(err, new(*Failure))
}

// retry runs f until it succeeds, fails for good, or ctx ends.
func (s *Server) retry(ctx context.Context, f func() error) error {
	for told := ""; ; {
		err := f()
		switch {
		case err == nil || ctx.Err() != nil:
			return ctx.Err()
		case !isTransient(err):
			return nameLimit(err)
		case s.fatalError() != nil:
			return s.fatalError()
		case s.conn.IsConnected() && told != err.Error():
			told = err.Error()
			s.note("%s; trying again.", told)
		}
		sleep(ctx, retryDelay)
	}
}

const retryDelay = time.Second / 2

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
