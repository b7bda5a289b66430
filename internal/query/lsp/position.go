package lsp

import (
	"context"
	"os"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// The service's text has lost its byte-order mark and its "\r"s. Lines and columns are the same
// in the editor's text, but for the first line if the editor counts the mark.

// marks returns the number of byte-order marks in the editor's text of a file.
func marks(ctx context.Context, f *diag.File) uint32 {
	text, _ := snapshot(ctx).Text(f.Path)
	return width(text[:len(text)-len(strings.TrimLeft(text, "\ufeff"))])
}

// width returns the length of text in UTF-16 code units.
func width(text string) (units uint32) {
	for _, r := range text {
		units += uint32(utf16.RuneLen(r))
	}
	return units
}

// offsetIn returns the byte offset of a position in text with any kind of line end. A position
// past the end of a line or of the text means that end.
func offsetIn(text string, at protocol.Position) int {
	start := 0
	for range at.Line {
		end := strings.IndexAny(text[start:], "\r\n")
		if end < 0 {
			return len(text)
		}
		start += end + 1
		if strings.HasPrefix(text[start-1:], "\r\n") {
			start++
		}
	}
	var units uint32
	for i, r := range text[start:] {
		units += uint32(utf16.RuneLen(r))
		if units > at.Character || r == '\r' || r == '\n' {
			return start + i
		}
	}
	return len(text)
}

// offsetOf returns the byte offset in a file of one of the editor's positions.
func offsetOf(ctx context.Context, f *diag.File, at protocol.Position) int {
	if at.Line == 0 {
		at.Character -= min(at.Character, marks(ctx, f))
	}
	return offsetIn(f.Text, at)
}

// positionOf returns the editor's position of a byte offset in a file.
func positionOf(ctx context.Context, f *diag.File, offset int) protocol.Position {
	offset = min(max(offset, 0), len(f.Text))
	line, _ := f.Position(offset)
	before := f.Text[strings.LastIndexByte(f.Text[:offset], '\n')+1 : offset]
	at := protocol.Position{Line: uint32(line - 1), Character: width(before)}
	if at.Line == 0 {
		at.Character += marks(ctx, f)
	}
	return at
}

func rangeOf(ctx context.Context, span diag.Span) protocol.Range {
	if d := viewOf(ctx).document; d != nil {
		span, _ = d.Place(span)
	}
	return protocol.Range{Start: positionOf(ctx, span.File, span.Offset), End: positionOf(ctx, span.File, span.Offset+span.Length)}
}

// locationOf is for a span in a file on disk, as opposed to one in a zip or a shipped pack.
func locationOf(ctx context.Context, span diag.Span) protocol.Location {
	return protocol.Location{URI: uriOf(ctx, span.File.Path), Range: rangeOf(ctx, span)}
}

// textEdit gives the new text the line ends that the file has in the editor.
func textEdit(ctx context.Context, e language.Edit) protocol.TextEdit {
	if strings.Contains(e.Text, "\n") && hasCRLF(ctx, e.File.Path) {
		e.Text = strings.ReplaceAll(e.Text, "\n", "\r\n")
	}
	return protocol.TextEdit{Range: rangeOf(ctx, e.Span), NewText: e.Text}
}

func hasCRLF(ctx context.Context, path string) bool {
	text, isOpen := snapshot(ctx).Text(path)
	if !isOpen {
		data, _ := os.ReadFile(path)
		text = jsontree.RawText(data)
	}
	return strings.Contains(text, "\r\n")
}

func workspaceEdit(ctx context.Context, edits []language.Edit) *protocol.WorkspaceEdit {
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, e := range edits {
		u := uriOf(ctx, e.File.Path)
		changes[u] = append(changes[u], textEdit(ctx, e))
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}
