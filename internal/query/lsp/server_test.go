package lsp

import (
	"errors"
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
