// Package lsp serves the language service over the Language Server Protocol.
//
// Notifications are handled one by one, in order. A request takes a snapshot of the unsaved
// text and then runs beside the others, so it sees every change before it and none after.
// A feature is a method of server, named as in protocol.Server, and a line in capabilities.go.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// ErrNoShutdown is the error of [Serve] when the editor left without asking for a shutdown.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

type server struct {
	protocol.UnimplementedServer
	service *language.Service
	conn    jsonrpc2.Conn
	client  protocol.Client
	log     io.Writer
	// editor is what the client said of itself. It is set before any other request runs.
	editor   *protocol.InitializeParams
	shutDown atomic.Bool
	exit     context.CancelFunc
}

// Serve answers an editor until it exits or ctx is done. The server's own faults go to log.
func Serve(ctx context.Context, stream io.ReadWriteCloser, log io.Writer) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(stream), jsonrpc2.WithCodec(codec{}))
	s := &server{service: new(language.Service), conn: conn, client: protocol.ClientDispatcher(conn), log: log, exit: exit}
	conn.Go(ctx, s.guarded(protocol.CancelHandler(s.ordered(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))))
	select {
	case <-ctx.Done():
	case <-conn.Done():
	}
	if s.shutDown.Load() {
		return nil
	}
	return errors.Join(ErrNoShutdown, conn.Err())
}

// codec is that of protocol.NewServer, which is of no use here: it handles changes out of order.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// guarded keeps a panic, or the error of a notification, from ending the connection.
func (s *server) guarded(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if fault := recover(); fault != nil {
				_, _ = fmt.Fprintf(s.log, "%s: %v\n%s", req.Method(), fault, debug.Stack())
				result, err = nil, jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", fault))
			}
			if err != nil && !req.IsCall() {
				_, _ = fmt.Fprintf(s.log, "%s: %v\n", req.Method(), err)
				err = nil
			}
		}()
		// The library recycles ctx, which crashes the goroutine with which a derived context watches it.
		return next(context.WithoutCancel(ctx), req)
	}
}

type snapshotKey struct{}

// snapshot returns the unsaved text as it was when a request came.
func snapshot(ctx context.Context) *language.Snapshot {
	return ctx.Value(snapshotKey{}).(*language.Snapshot)
}

// ordered enforces the protocol's life cycle, and lets a request run beside later messages.
func (s *server) ordered(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		switch method := req.Method(); {
		case method == protocol.MethodExit:
			s.exit()
			return nil, nil
		case s.shutDown.Load():
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
		case method == protocol.MethodInitialize:
			return next(ctx, req)
		case s.editor == nil:
			return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize must come first")
		case method == protocol.MethodShutdown:
			s.shutDown.Store(true)
			return nil, nil
		case !req.IsCall():
			return next(ctx, req)
		}
		ctx = context.WithValue(ctx, snapshotKey{}, s.service.Snapshot())
		jsonrpc2.Async(ctx)
		result, err := next(ctx, req)
		switch {
		case errors.Is(err, language.ErrNoPack):
			return nil, nil
		case errors.Is(err, context.Canceled):
			return nil, protocol.ErrRequestCancelled
		}
		return result, err
	}
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	if s.editor != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	}
	s.editor = params
	return &protocol.InitializeResult{Capabilities: capabilities(), ServerInfo: protocol.ServerInfo{Name: "cantrip"}}, nil
}
