package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cantrip-cards/cantrip/internal/query/lsp"
)

// An editor has one file open in a `cantrip lsp` process.
type editor struct {
	protocol.UnimplementedClient
	server    protocol.Server
	file      protocol.VersionedTextDocumentIdentifier
	published chan *protocol.PublishDiagnosticsParams
}

// lsp measures from a key to its diagnostics, and to its completions, through the protocol.
func (b *bench) lsp(size int) error {
	return errors.Join(b.lspWith(size, perFile, ""), b.lspWith(size, size, ", one file"))
}

func (b *bench) lspWith(size, perFile int, note string) (err error) {
	p, dir, err := b.pack(size, perFile)
	if err != nil {
		return err
	}
	i := size / 2
	p.Cards[i].Name, p.Cards[i].Effect = "Edited", []string{"g.Log(you.Get(Life))"}
	if err := p.Save(dir, i); err != nil {
		return err
	}
	path := filepath.Join(dir, fmt.Sprintf("cards%05d.json", i/perFile))
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	e, stop, err := startEditor(ctx, b.cantrip)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()

	text := string(data)
	after := func(s string) protocol.Position {
		before := text[:strings.Index(text, s)+len(s)]
		return protocol.Position{Line: uint32(strings.Count(before, "\n")), Character: uint32(len(before) - strings.LastIndex(before, "\n") - 1)}
	}
	row := func(what string, rounds int, measure func() error, undo func() error) error {
		return report(fmt.Sprintf("%d: lsp%s: %s", size, note, what), rounds, func() (cost, error) {
			start := time.Now()
			err := measure()
			took := time.Since(start)
			return cost{time: took}, errors.Join(err, undo())
		})
	}
	e.file.URI = uri.File(path)
	open := &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: e.file.URI, Text: text}}
	err = row("open", 1, func() error { return errors.Join(e.server.DidOpen(ctx, open), e.await(ctx, 0)) }, func() error { return nil })
	if err != nil {
		return err
	}
	// Each round types another letter, so that no result can be one that was kept.
	round := 0
	letter := func() string { round++; return string(rune('a' + round%26)) }
	undoAt := func(at protocol.Position) func() error {
		return func() error { return errors.Join(e.typeOver(ctx, at, 1, ""), e.await(ctx, 0)) }
	}
	for _, key := range []struct {
		what, after string
		errors      int
	}{{"a body", "g.Log(you.Get(Life", 1}, {"a name", `"Edited`, 0}, {"broken JSON", `"Edited",`, 1}} {
		at := after(key.after)
		measure := func() error { return errors.Join(e.typeOver(ctx, at, 0, letter()), e.await(ctx, key.errors)) }
		if err := row(key.what, b.rounds, measure, undoAt(at)); err != nil {
			return err
		}
	}
	at := after("g.Log(you.Get(Life")
	measure := func() error { return errors.Join(e.typeOver(ctx, at, 0, letter()), e.complete(ctx, at, "Life")) }
	return row("completion", b.rounds, measure, undoAt(at))
}

func startEditor(ctx context.Context, cantrip string) (_ *editor, stop func() error, _ error) {
	cmd := exec.CommandContext(ctx, cantrip, "lsp")
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, nil, err
	}
	e := &editor{published: make(chan *protocol.PublishDiagnosticsParams, 100)}
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}), jsonrpc2.WithCodec(lsp.Codec{}))
	conn.Go(ctx, protocol.ClientHandler(e, jsonrpc2.MethodNotFoundHandler))
	e.server = protocol.ServerDispatcher(conn)
	_, err := e.server.Initialize(ctx, &protocol.InitializeParams{})
	return e, func() error { return errors.Join(e.server.Shutdown(ctx), e.server.Exit(ctx), cmd.Wait()) }, err
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	e.published <- params
	return nil
}

// typeOver puts text in the place of some characters.
func (e *editor) typeOver(ctx context.Context, at protocol.Position, length uint32, text string) error {
	e.file.Version++
	end := protocol.Position{Line: at.Line, Character: at.Character + length}
	change := &protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: at, End: end}, Text: text}
	return e.server.DidChange(ctx, &protocol.DidChangeTextDocumentParams{
		TextDocument: e.file, ContentChanges: []protocol.TextDocumentContentChangeEvent{change},
	})
}

// await waits for the diagnostics of the file as it is now, and fails unless there are that many.
func (e *editor) await(ctx context.Context, want int) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case p := <-e.published:
			if p.Version != protocol.NewOptional(e.file.Version) {
				continue
			}
			if len(p.Diagnostics) != want {
				return fmt.Errorf("got %d diagnostics, not %d: %v", len(p.Diagnostics), want, p.Diagnostics)
			}
			return nil
		}
	}
}

func (e *editor) complete(ctx context.Context, at protocol.Position, want string) error {
	params := new(protocol.CompletionParams)
	params.TextDocument, params.Position = e.file.TextDocumentIdentifier, at
	result, err := e.server.Completion(ctx, params)
	if list, ok := result.(*protocol.CompletionList); ok && slices.ContainsFunc(list.Items, func(item protocol.CompletionItem) bool { return item.Label == want }) {
		return nil
	}
	return errors.Join(fmt.Errorf("%s was not offered", want), err)
}
