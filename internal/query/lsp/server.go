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
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cantrip-cards/cantrip/internal/base/watch/notify"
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
	editor    *protocol.InitializeParams
	shutDown  atomic.Bool
	exit      context.CancelFunc
	publisher *publisher

	// workspace and spelling are for the handlers of notifications alone. spelling is the URI
	// of the didOpen at hand, before the library gave it a spelling of its own.
	workspace []string
	spelling  uri.URI
	// unanswered has a channel for each request that may still be running, which is closed
	// once the answer is written. Only the reader of messages uses it.
	unanswered []<-chan struct{}

	// mu keeps open in step with the service's text. The map is replaced, and never changed.
	mu    sync.Mutex
	open  map[string]openFile
	edits int
}

// Serve answers an editor until it exits or ctx is done. The server's own faults go to log.
func Serve(ctx context.Context, stream io.ReadWriteCloser, log io.Writer) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	conn := jsonrpc2.NewConn(tolerantStream{jsonrpc2.NewStream(stream), exit}, jsonrpc2.WithCodec(Codec{}))
	s := &server{conn: conn, client: protocol.ClientDispatcher(conn), log: log, exit: exit, open: map[string]openFile{}}
	s.publisher = &publisher{server: s, ctx: ctx, wakes: map[string]chan struct{}{}, shown: map[string]shownFile{}}
	s.service = &language.Service{Changed: s.publisher.wake, Notify: func(root string) <-chan struct{} { return notify.Packs(ctx, root) }}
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

// exitPatience is how long running requests may put off a shutdown or an exit.
const exitPatience = 3 * time.Second

// guarded keeps a panic, or the error of a notification, from ending the connection.
func (s *server) guarded(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if fault := s.logPanic(req.Method(), recover()); fault != nil {
				result, err = nil, fault
			}
			if err != nil && !req.IsCall() {
				_, _ = fmt.Fprintf(s.log, "%s: %v\n", req.Method(), err)
				err = nil
			}
		}()
		if req.IsCall() && req.Method() != protocol.MethodShutdown {
			s.unanswered = append(slices.DeleteFunc(s.unanswered, isClosed), ctx.Done())
		}
		// The library recycles ctx, which crashes the goroutine with which a derived context watches it.
		// It also reuses the request's bytes, into which decoded text may point.
		return next(context.WithoutCancel(ctx), req.Clone())
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// awaitAnswers lets running requests finish. The library drops answers once the input has ended.
func (s *server) awaitAnswers() {
	timeout := time.After(exitPatience)
	for _, answered := range s.unanswered {
		select {
		case <-answered:
		case <-timeout:
			return
		}
	}
}

// logPanic takes the result of recover, and returns the error to answer with, if any.
func (s *server) logPanic(during string, fault any) error {
	if fault == nil {
		return nil
	}
	_, _ = fmt.Fprintf(s.log, "%s: %v\n%s", during, fault, debug.Stack())
	return jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", fault))
}

// ordered enforces the protocol's life cycle, and lets a request run beside later messages.
func (s *server) ordered(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		switch method := req.Method(); {
		case method == protocol.MethodExit:
			// Close waits for the requests that are still running, and then closes the stream.
			go func() { _ = s.conn.Close() }()
			time.AfterFunc(exitPatience, s.exit)
			return nil, nil
		case s.shutDown.Load():
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
		case method == protocol.MethodInitialize:
			return next(ctx, req)
		case s.editor == nil:
			return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize must come first")
		case method == protocol.MethodShutdown:
			s.shutDown.Store(true)
			s.awaitAnswers()
			return nil, nil
		case method == protocol.MethodTextDocumentDidOpen:
			s.spelling = spelledURI(req.Params())
			return next(ctx, req)
		case !req.IsCall():
			return next(ctx, req)
		case method == protocol.MethodTextDocumentRename:
			// Its edits would garble a file that has changed on disk and has not been noticed yet.
			s.service.Rescan()
		}
		ctx = s.withView(ctx)
		jsonrpc2.Async(ctx)
		result, err := next(ctx, req)
		switch {
		case errors.Is(err, language.ErrNoPack):
			return nil, nil
		case errors.Is(err, jsonrpc2.ErrParse) && len(req.Params()) == 0:
			// The library decodes the parameters even of a method that it does not know.
			return nil, jsonrpc2.ErrMethodNotFound
		case errors.Is(err, jsonrpc2.ErrParse):
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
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
	s.openWorkspace(params)
	return &protocol.InitializeResult{Capabilities: capabilities(), ServerInfo: protocol.ServerInfo{Name: "cantrip"}}, nil
}
