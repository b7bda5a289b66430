package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// A publisher sends diagnostics. Each pack has a goroutine, so a large one delays no other. It
// checks the latest text whenever it is free, which makes one check of a burst of keys.
type publisher struct {
	server *server
	ctx    context.Context

	mu sync.Mutex
	// wakes has the signal of each pack's goroutine, by root.
	wakes map[string]chan struct{}

	// sendMu keeps what is sent in the order in which shown records it.
	sendMu sync.Mutex
	shown  map[string]shownFile
}

// A shownFile is what the editor was last sent for a file.
type shownFile struct {
	root string
	// uri outlasts the closing of the file.
	uri         uri.URI
	file        openFile
	problems    diag.List
	diagnostics []protocol.Diagnostic
}

// follow starts to publish for a pack, unless that has begun or root is "".
func (p *publisher) follow(root string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if root == "" || p.wakes[root] != nil {
		return
	}
	wake := make(chan struct{}, 1)
	p.wakes[root] = wake
	go func() {
		for {
			p.publish(root)
			select {
			case <-wake:
			case <-p.ctx.Done():
				return
			}
		}
	}()
}

// wake has each pack looked at again, which costs little for one that has not changed.
func (p *publisher) wake() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, wake := range p.wakes {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

func (p *publisher) publish(root string) {
	defer func() { _ = p.server.logPanic("diagnostics", recover()) }()
	ctx := p.server.withView(p.ctx)
	view := viewOf(ctx)
	problems, others, err := view.snapshot.Problems(ctx, root)
	if err != nil && !errors.Is(err, language.ErrNoPack) && ctx.Err() == nil {
		_, _ = fmt.Fprintln(p.server.log, err)
	}
	p.sendMu.Lock()
	defer p.sendMu.Unlock()
	if p.server.shutDown.Load() || p.server.service.Snapshot() != view.snapshot {
		return
	}
	for _, other := range others {
		p.follow(other)
	}
	files := map[string]diag.List{}
	for path, shown := range p.shown {
		if shown.root == root {
			files[path] = nil
		}
	}
	for path := range view.open {
		// A manifest may have come or gone, and moved the file into another pack.
		owner := view.snapshot.Root(path)
		p.follow(owner)
		if owner == root && view.snapshot.IsChecked(path) {
			files[path] = nil
		}
	}
	for _, d := range problems {
		files[d.File.Path] = append(files[d.File.Path], d)
	}
	// The file that was edited last comes last, so a client that waits for it has all the rest.
	order := func(a, b string) int { return view.open[a].serial - view.open[b].serial }
	for _, path := range slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(files))), order) {
		p.send(ctx, path, shownFile{root: root, file: view.open[path], problems: files[path]})
	}
}

// send sends a file's diagnostics if they have changed, or if the editor has changed the file.
func (p *publisher) send(ctx context.Context, path string, now shownFile) {
	was := p.shown[path]
	now.diagnostics = was.diagnostics
	if now.file != was.file || !slices.Equal(now.problems, was.problems) {
		now.diagnostics = diagnosticsOf(ctx, now.problems)
	}
	now.uri = cmp.Or(now.file.uri, was.uri, uri.File(path))
	p.shown[path] = now
	same := func(a, b protocol.Diagnostic) bool {
		return a.Range == b.Range && a.Severity == b.Severity && a.Message == b.Message
	}
	if now.file == was.file && slices.EqualFunc(now.diagnostics, was.diagnostics, same) {
		return
	}
	params := &protocol.PublishDiagnosticsParams{URI: now.uri, Diagnostics: now.diagnostics}
	if now.file.uri != "" {
		params.Version = protocol.NewOptional(now.file.version)
	}
	_ = p.server.client.PublishDiagnostics(ctx, params) // It fails only when the editor has gone.
}

// diagnosticsOf converts the problems of one file, which are in order.
func diagnosticsOf(ctx context.Context, problems diag.List) []protocol.Diagnostic {
	list := make([]protocol.Diagnostic, len(problems))
	var last diag.Span
	var at protocol.Position
	for i, d := range problems {
		// Going on from the last place keeps a file of one long line from costing its square.
		start := min(d.Offset, len(d.File.Text))
		if d.File == last.File && start >= last.Offset {
			at = advanced(at, d.File.Text[last.Offset:start])
		} else {
			at = positionOf(ctx, d.File, start)
		}
		last = diag.Span{File: d.File, Offset: start}
		list[i] = protocol.Diagnostic{
			Range:    protocol.Range{Start: at, End: advanced(at, wholeCharacters(d.File.Text, start, d.Length))},
			Severity: protocol.DiagnosticSeverityError, Source: protocol.NewOptional("cantrip"),
			Message: protocol.String(d.FullMessage()),
		}
		if d.Severity == diag.Warning {
			list[i].Severity = protocol.DiagnosticSeverityWarning
		}
	}
	return list
}

// advanced returns the position after text that begins at another.
func advanced(at protocol.Position, text string) protocol.Position {
	if end := strings.LastIndexByte(text, '\n'); end >= 0 {
		return protocol.Position{Line: at.Line + uint32(strings.Count(text, "\n")), Character: width(text[end+1:])}
	}
	at.Character += width(text)
	return at
}

// wholeCharacters returns a stretch of text, with the rest of a character in which it ends.
func wholeCharacters(text string, offset, length int) string {
	end := min(offset+length, len(text))
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	return text[offset:end]
}
