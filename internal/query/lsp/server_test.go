package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

func wantCode(t *testing.T, err error, code jsonrpc2.Code) {
	t.Helper()
	if got, ok := errors.AsType[*jsonrpc2.Error](err); !ok || got.Code != code {
		t.Errorf("got the error %v, want the code %d", err, code)
	}
}

func TestShutdownAndExit(t *testing.T) {
	e := newEditor(t, nil)
	e.must(e.Shutdown(t.Context()))
	_, err := e.Hover(t.Context(), &protocol.HoverParams{})
	wantCode(t, err, jsonrpc2.InvalidRequest)
	e.must(e.Exit(t.Context()))
	e.must(<-e.served)
}

func TestExitWithoutShutdownFails(t *testing.T) {
	e := connect(t)
	_, err := e.Hover(t.Context(), &protocol.HoverParams{})
	wantCode(t, err, -32002)
	e.must(e.Exit(t.Context()))
	if err := <-e.served; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicIsAnErrorReply(t *testing.T) {
	var log strings.Builder
	s := &server{log: &log}
	near, far := net.Pipe()
	serving, asking := jsonrpc2.NewConn(jsonrpc2.NewStream(far)), jsonrpc2.NewConn(jsonrpc2.NewStream(near))
	serving.Go(t.Context(), s.guarded(func(context.Context, *jsonrpc2.Request) (any, error) { panic("oh no") }))
	asking.Go(t.Context(), jsonrpc2.MethodNotFoundHandler)
	defer func() { _ = near.Close() }()
	if err := asking.Notify(t.Context(), "first", nil); err != nil {
		t.Fatal(err)
	}
	_, err := asking.Call(t.Context(), "second", nil, nil)
	wantCode(t, err, jsonrpc2.InternalError)
	if !strings.Contains(log.String(), "second: oh no") {
		t.Errorf("the log has %q", log.String())
	}
}

func TestBadMessagesAreAnsweredAndRunningRequestsOutlastAnExit(t *testing.T) {
	var input strings.Builder
	for _, message := range []string{
		`{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}`,
		`{no JSON`,
		`{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": [5]}`,
		`{"jsonrpc": "2.0", "id": 2, "method": "unknown"}`,
		`{"jsonrpc": "2.0", "id": 3, "method": "textDocument/codeAction", "params": [5]}`,
		`{"jsonrpc": "2.0", "id": 4, "method": "shutdown"}`,
		`{"jsonrpc": "2.0", "method": "exit"}`,
	} {
		fmt.Fprintf(&input, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	var output strings.Builder
	stream := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(strings.NewReader(input.String())), &output}
	if err := Serve(t.Context(), stream, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"id":null,"error":{"code":-32700`, `"id":2,"error":{"code":-32601`, `"id":3,"error":{"code":-32602`, `"id":4,"result":null`} {
		if !strings.Contains(output.String(), want) {
			t.Errorf("no %s in %s", want, &output)
		}
	}
}
