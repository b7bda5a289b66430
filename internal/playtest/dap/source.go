package dap

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/google/go-dap"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/textfile"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// onDisk returns a file's entry there. One in a zip or in a shipped pack has none.
func onDisk(f *diag.File) (os.FileInfo, bool) {
	info, err := os.Stat(f.Path)
	return info, err == nil && filepath.IsAbs(f.Path)
}

// localPath returns a source's path, which may have been given as a URI.
func localPath(source dap.Source) string {
	if uri, err := url.Parse(source.Path); err == nil && uri.Scheme == "file" {
		return uri.Path
	}
	return source.Path
}

// fileOf returns the file of the packs that an editor means, or nil. Its path may be spelt in
// another way, and a relative one may start from the pack.
func (s *server) fileOf(source dap.Source) *diag.File {
	if n := source.SourceReference; n > 0 && n <= len(s.files) {
		return s.files[n-1]
	}
	name := cmp.Or(localPath(source), source.Name)
	paths := []string{s.launched.resolve(name)}
	if !filepath.IsAbs(name) {
		paths = append(paths, filepath.Join(s.launched.resolve(s.launched.Pack), name))
	}
	for _, path := range paths {
		if f := s.fileAt(path); f != nil {
			return f
		}
	}
	return s.originalOf(paths[0])
}

func (s *server) fileAt(path string) *diag.File {
	wanted, err := os.Stat(path)
	for _, f := range s.files {
		info, ok := onDisk(f)
		if ok && err == nil && os.SameFile(info, wanted) || !ok && f.Path == path {
			return f
		}
	}
	return nil
}

// originalOf returns the file in a zip or a shipped pack of which path is an unchanged copy, or nil.
func (s *server) originalOf(path string) *diag.File {
	for _, f := range s.files {
		if _, ok := onDisk(f); ok || filepath.Base(f.Path) != filepath.Base(path) {
			continue
		}
		data, err := os.ReadFile(path)
		if err == nil && textfile.UnixLines(jsontree.RawText(data)) == f.Text {
			return f
		}
	}
	return nil
}

// sourceOf returns a file's path or, if the editor cannot open it, a number by which to ask for its text.
func (s *server) sourceOf(f *diag.File) *dap.Source {
	path, isKnown := s.editorPaths[f]
	if _, ok := onDisk(f); !ok && !isKnown {
		return &dap.Source{Name: f.Path, SourceReference: slices.Index(s.files, f) + 1}
	}
	source := &dap.Source{Name: filepath.Base(f.Path), Path: cmp.Or(path, filepath.Clean(f.Path))}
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
