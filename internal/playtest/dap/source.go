package dap

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/google/go-dap"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

// onDisk returns a file's entry there. One in a zip or in a shipped pack has none.
func onDisk(f *diag.File) (os.FileInfo, bool) {
	info, err := os.Stat(f.Path)
	return info, err == nil && filepath.IsAbs(f.Path)
}

// fileOf returns the file of the packs that an editor means, or nil. Its path may be spelt in another way.
func (s *server) fileOf(source dap.Source) *diag.File {
	if n := source.SourceReference; n > 0 && n <= len(s.files) {
		return s.files[n-1]
	}
	path := source.Path
	if uri, err := url.Parse(path); err == nil && uri.Scheme == "file" {
		path = uri.Path
	}
	wanted, err := os.Stat(s.launched.resolve(path))
	if err != nil {
		return nil
	}
	for _, f := range s.files {
		if info, ok := onDisk(f); ok && os.SameFile(info, wanted) {
			return f
		}
	}
	return nil
}

// sourceOf returns a file's path or, if the editor cannot open it, a number by which to ask for its text.
func (s *server) sourceOf(f *diag.File) *dap.Source {
	if _, ok := onDisk(f); !ok {
		return &dap.Source{Name: f.Path, SourceReference: slices.Index(s.files, f) + 1}
	}
	source := &dap.Source{Name: filepath.Base(f.Path), Path: filepath.Clean(f.Path)}
	if s.client.PathFormat == "uri" {
		source.Path = (&url.URL{Scheme: "file", Path: filepath.ToSlash(source.Path)}).String()
	}
	return source
}

func (s *server) source(args dap.SourceArguments) (dap.ResponseMessage, error) {
	source := dap.Source{SourceReference: args.SourceReference}
	if args.Source != nil && args.SourceReference == 0 {
		source = *args.Source
	}
	f := s.fileOf(source)
	if f == nil {
		return nil, errors.New("there is no such source")
	}
	return &dap.SourceResponse{Body: dap.SourceResponseBody{Content: f.Text}}, nil
}

// firstNumber returns what the editor calls its first line or column.
func firstNumber(startsAt1 bool) int {
	if startsAt1 {
		return 1
	}
	return 0
}

// position returns where a span starts. Columns count UTF-16 code units.
func (s *server) position(at diag.Span) (line, column int) {
	line, _ = at.File.Position(at.Offset)
	before := at.File.Text[:at.Offset]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	return line - 1 + firstNumber(s.client.LinesStartAt1), len(utf16.Encode([]rune(before))) + firstNumber(s.client.ColumnsStartAt1)
}

// restOfLine returns a line from a column on, and whether there is such a file and line.
func (s *server) restOfLine(f *diag.File, line, column int) (diag.Span, bool) {
	if f == nil {
		return diag.Span{}, false
	}
	offset, number := 0, firstNumber(s.client.LinesStartAt1)
	for text := range strings.SplitSeq(f.Text, "\n") {
		if number == line {
			units := utf16.Encode([]rune(text))
			skipped := min(max(column-firstNumber(s.client.ColumnsStartAt1), 0), len(units))
			start := min(len(string(utf16.Decode(units[:skipped]))), len(text))
			return diag.Span{File: f, Offset: offset + start, Length: len(text) - start}, true
		}
		offset, number = offset+len(text)+1, number+1
	}
	return diag.Span{}, false
}
