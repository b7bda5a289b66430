package lsp

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cantrip-cards/cantrip/internal/query/symbols"
)

func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	doc, err := s.document(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	h, found := symbols.Describe(doc, offsetOf(ctx, doc.File, params.Position))
	if !found {
		return nil, nil
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown(h)}
	if c := s.editor.Capabilities.TextDocument; c != nil && c.Hover != nil && slices.Equal(c.Hover.ContentFormat, []protocol.MarkupKind{protocol.MarkupKindPlainText}) {
		content.Kind, content.Value = protocol.MarkupKindPlainText, strings.TrimSpace(h.Code+"\n\n"+strings.Join(h.Paragraphs, "\n\n"))
	}
	return &protocol.Hover{Contents: content, Range: new(rangeOf(ctx, h.Span))}, nil
}

// markup matches what Markdown would not show as it is: within a line, or at its start.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<&~]|(?m:^[#>+=|-])")

// markdown keeps a pack's text from becoming links, images or HTML.
func markdown(h symbols.Hover) string {
	var blocks []string
	if h.Code != "" {
		fence := "```"
		for strings.Contains(h.Code, fence) {
			fence += "`"
		}
		blocks = append(blocks, fence+cmp.Or(h.Language, "text")+"\n"+h.Code+"\n"+fence)
	}
	for _, p := range h.Paragraphs {
		blocks = append(blocks, markup.ReplaceAllString(p, `\$0`))
	}
	return strings.Join(blocks, "\n\n")
}
