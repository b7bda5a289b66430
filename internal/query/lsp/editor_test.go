package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// An editor drives a server over the protocol. Its methods name files by their paths under dir.
type editor struct {
	// Server sends the requests, as in e.Hover(t.Context(), params).
	protocol.Server
	t       *testing.T
	dir     string
	conn    jsonrpc2.Conn
	texts   map[string]string
	version int32
	// published has each publishDiagnostics, and served the result of Serve.
	published chan *protocol.PublishDiagnosticsParams
	served    chan error
	// shown has the latest of those that settle has taken, by file.
	shown map[string][]protocol.Diagnostic
}

// newEditor writes files into a new folder, and starts a server with that as its workspace.
func newEditor(t *testing.T, files map[string]string) *editor {
	t.Helper()
	e := connect(t)
	for name, text := range files {
		e.write(name, text)
	}
	params := &protocol.InitializeParams{}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(e.dir)}})
	_, err := e.Initialize(t.Context(), params)
	e.must(err)
	e.must(e.Initialized(t.Context(), &protocol.InitializedParams{}))
	return e
}

// connect starts a server, and sends it nothing.
func connect(t *testing.T) *editor {
	near, far := net.Pipe()
	e := &editor{
		t: t, dir: filepath.Join(t.TempDir(), "my packs é"), texts: map[string]string{}, shown: map[string][]protocol.Diagnostic{},
		published: make(chan *protocol.PublishDiagnosticsParams, 10000), served: make(chan error, 1),
		conn: jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(Codec{})),
	}
	e.Server = protocol.ServerDispatcher(e.conn)
	e.conn.Go(context.Background(), func(_ context.Context, req *jsonrpc2.Request) (any, error) {
		if req.Method() != protocol.MethodTextDocumentPublishDiagnostics {
			return nil, nil
		}
		params := new(protocol.PublishDiagnosticsParams)
		err := protocol.Unmarshal(req.Params(), params)
		// The library has given the URI a spelling of its own.
		var raw struct{ URI string }
		err = errors.Join(err, json.Unmarshal(req.Params(), &raw))
		params.URI = uri.URI(raw.URI)
		e.published <- params
		return nil, err
	})
	done := make(chan struct{})
	go func() {
		e.served <- Serve(t.Context(), far, os.Stderr)
		close(done)
	}()
	t.Cleanup(func() {
		_ = near.Close()
		<-done
	})
	return e
}

func (e *editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) path(name string) string { return filepath.Join(e.dir, filepath.FromSlash(name)) }

func (e *editor) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(e.path(name))}
}

// name is the reverse of id.
func (e *editor) name(u uri.URI) string {
	return filepath.ToSlash(strings.TrimPrefix(pathOf(u), e.dir+string(filepath.Separator)))
}

// write changes a file on disk.
func (e *editor) write(name, text string) {
	e.t.Helper()
	e.must(os.MkdirAll(filepath.Dir(e.path(name)), 0o777))
	e.must(os.WriteFile(e.path(name), []byte(text), 0o666))
}

// text returns a file as the editor shows it.
func (e *editor) text(name string) string {
	e.t.Helper()
	if text, ok := e.texts[name]; ok {
		return text
	}
	data, err := os.ReadFile(e.path(name))
	e.must(err)
	return string(data)
}

// open opens a file as it is on disk.
func (e *editor) open(name string) { e.t.Helper(); e.setText(name, e.text(name)) }

// setText gives a file unsaved text, and opens it if need be.
func (e *editor) setText(name, text string) {
	e.t.Helper()
	if _, isOpen := e.texts[name]; isOpen {
		e.change(name, &protocol.TextDocumentContentChangeWholeDocument{Text: text})
	} else {
		e.version++
		item := protocol.TextDocumentItem{URI: e.id(name).URI, Version: e.version, Text: text}
		e.must(e.DidOpen(e.t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: item}))
	}
	e.texts[name] = text
}

// replace types over the first occurrence of old in an open file, as an incremental change.
func (e *editor) replace(name, old, text string) {
	e.t.Helper()
	at := protocol.Range{Start: e.at(name, "‸"+old).Position, End: e.at(name, old+"‸").Position}
	e.change(name, &protocol.TextDocumentContentChangePartial{Range: at, Text: text})
	e.texts[name] = strings.Replace(e.texts[name], old, text, 1)
}

func (e *editor) change(name string, changes ...protocol.TextDocumentContentChangeEvent) {
	e.t.Helper()
	e.version++
	id := protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id(name), Version: e.version}
	e.must(e.DidChange(e.t.Context(), &protocol.DidChangeTextDocumentParams{TextDocument: id, ContentChanges: changes}))
}

// at finds the first occurrence of text in a file, and returns the place of the ‸ in it, or else its start.
func (e *editor) at(name, text string) protocol.TextDocumentPositionParams {
	e.t.Helper()
	whole := e.text(name)
	start := strings.Index(whole, strings.Replace(text, "‸", "", 1))
	if start < 0 {
		e.t.Fatalf("%s has no %q", name, text)
	}
	lines := strings.Split(whole[:start+max(strings.Index(text, "‸"), 0)], "\n")
	at := protocol.Position{Line: uint32(len(lines) - 1), Character: width(lines[len(lines)-1])}
	return protocol.TextDocumentPositionParams{TextDocument: e.id(name), Position: at}
}

// within returns the text of a range.
func (e *editor) within(name string, r protocol.Range) string {
	text := e.text(name)
	return text[offsetIn(text, r.Start):offsetIn(text, r.End)]
}

// apply makes edits as unsaved text.
func (e *editor) apply(edit *protocol.WorkspaceEdit) {
	e.t.Helper()
	for u, edits := range edit.Changes {
		old := e.text(e.name(u))
		slices.SortStableFunc(edits, func(a, b protocol.TextEdit) int { return offsetIn(old, a.Range.Start) - offsetIn(old, b.Range.Start) })
		text := old
		for _, edit := range slices.Backward(edits) {
			text = text[:offsetIn(old, edit.Range.Start)] + edit.NewText + text[offsetIn(old, edit.Range.End):]
		}
		e.setText(e.name(u), text)
	}
}
