// Package diag is the one form in which a problem in a user's file is reported,
// whether to a terminal or as JSON.
package diag

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/column"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
)

// Severity says whether a diagnostic stops a pack from being used.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A File is the text that diagnostics point into.
type File struct {
	// Path is how the file is shown.
	Path string
	Text string

	once  sync.Once
	lines []int
}

// Position returns the line and the column, in characters, of a byte offset.
// Both count from 1.
func (f *File) Position(offset int) (line, col int) {
	offset = min(max(offset, 0), len(f.Text))
	line = f.line(offset)
	return line, utf8.RuneCountInString(f.Text[f.lines[line-1]:offset]) + 1
}

func (f *File) line(offset int) int {
	f.once.Do(func() {
		f.lines = make([]int, 1, 1+strings.Count(f.Text, "\n"))
		end := 0
		for line := range strings.Lines(f.Text) {
			end += len(line)
			if line[len(line)-1] == '\n' {
				f.lines = append(f.lines, end)
			}
		}
	})
	return sort.SearchInts(f.lines, max(offset, 0)+1)
}

// A Span is a range of bytes in a file.
type Span struct {
	File           *File
	Offset, Length int
}

// String returns file:line.
func (s Span) String() string {
	return fmt.Sprintf("%s:%d", s.File.Path, s.File.line(s.Offset))
}

// A Diagnostic is one problem.
type Diagnostic struct {
	Span
	Severity Severity
	// Card is the id of the definition or the name of the scenario, if any.
	Card       string
	Message    string
	Suggestion string
	// Fix is the suggestion in a form that an editor can act on, where there is one.
	Fix suggest.Fix
	// Unreadable marks a problem for which the whole file was left out.
	Unreadable bool
	// More marks the placeholder for the diagnostics of its severity that were left out.
	More bool

	// dropped and full serve [Count] and [Full]. Only a list's first diagnostic has them.
	dropped int
	full    bool
}

// Suggest gives d a hint as its suggestion and its fix.
func (d *Diagnostic) Suggest(h suggest.Hint) { d.Suggestion, d.Fix = h.Text, h.Fix }

// shortened returns d with its overlong texts cut down.
func (d Diagnostic) shortened() Diagnostic {
	d.Card, d.Message, d.Suggestion = shorten(d.Card), shorten(d.Message), shorten(d.Suggestion)
	return d
}

// FullMessage returns the message with its suggestion, as `check --json` has it.
func (d Diagnostic) FullMessage() string {
	if d.Suggestion == "" {
		return shorten(d.Message)
	}
	return shorten(d.Message) + "; " + shorten(d.Suggestion)
}

// MarshalJSON gives the form that `check --json` prints.
func (d Diagnostic) MarshalJSON() ([]byte, error) {
	message := d.FullMessage()
	d = d.shortened()
	line, col := d.File.Position(d.Offset)
	source, _, _ := d.excerpt()
	return json.Marshal(struct {
		File       string   `json:"file"`
		Line       int      `json:"line"`
		Col        int      `json:"col"`
		Severity   Severity `json:"severity"`
		Card       string   `json:"card"`
		Message    string   `json:"message"`
		Suggestion string   `json:"suggestion,omitempty"`
		Source     string   `json:"source"`
		More       bool     `json:"more,omitempty"`
	}{d.File.Path, line, col, d.Severity, d.Card, message, d.Suggestion, source, d.More})
}

// excerptRadius is how many bytes of a long line are shown around the place.
const excerptRadius = 100

// excerpt returns the source line, and the parts of it before and in the span.
func (d Diagnostic) excerpt() (source, before, within string) {
	text := d.File.Text
	at := min(max(d.Offset, 0), len(text))
	start, end := max(at-excerptRadius, 0), min(at+excerptRadius, len(text))
	start += strings.LastIndexByte(text[start:at], '\n') + 1
	if i := strings.IndexAny(text[at:end], "\r\n"); i >= 0 {
		end = at + i
	}
	clean := func(s string) string {
		return strings.Map(func(r rune) rune {
			if r < ' ' && r != '\t' || r == 0x7f {
				return ' '
			}
			return r
		}, strings.ToValidUTF8(s, ""))
	}
	return clean(text[start:end]), clean(text[start:at]), clean(text[at:min(at+d.Length, end)])
}

// String returns the diagnostic with its source line, for a terminal.
func (d Diagnostic) String() string {
	d = d.shortened()
	line, col := d.File.Position(d.Offset)
	var b strings.Builder
	fmt.Fprintf(&b, "%s:%d:%d: ", d.File.Path, line, col)
	if d.Severity == Warning {
		b.WriteString("warning: ")
	}
	if strings.ContainsFunc(d.Card, unicode.IsControl) {
		fmt.Fprintf(&b, "%q: ", d.Card)
	} else if d.Card != "" {
		b.WriteString(d.Card + ": ")
	}
	b.WriteString(d.Message)
	source, before, within := d.excerpt()
	if source == "" {
		return strings.TrimSuffix(b.String()+"; "+d.Suggestion, "; ")
	}
	gaps := strings.Split(before, "\t")
	for i, text := range gaps {
		gaps[i] = column.Pad("", column.Width(text))
	}
	indent, marks := strings.Join(gaps, "\t"), strings.Repeat("^", max(column.Width(within), 1))
	fmt.Fprintf(&b, "\n%5d | %s\n      | %s%s", line, source, indent, strings.TrimSpace(marks+" "+d.Suggestion))
	return b.String()
}

// A List is the diagnostics of one run. As an error, it prints the first [MaxShown].
type List []Diagnostic

// Errorf adds an error to a list and returns it, to be given a card or a suggestion. It is a
// function because List is aliased in the public API, where a method would show.
func Errorf(l *List, at Span, format string, args ...any) *Diagnostic {
	trimIfLong(l)
	*l = append(*l, Diagnostic{Span: at, Severity: Error, Message: shorten(fmt.Sprintf(format, args...))})
	return &(*l)[len(*l)-1]
}

// Sorted returns the list by file and place, without repeats, and cut to [MaxKept].
func (l List) Sorted() List {
	order := func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Message, b.Message))
	}
	sorted := slices.SortedStableFunc(slices.Values(l), order)
	return First(slices.CompactFunc(sorted, func(a, b Diagnostic) bool { return order(a, b) == 0 }), MaxKept)
}

// Err returns the list if it holds an error, and otherwise nil.
func (l List) Err() error {
	if slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error }) {
		return l
	}
	return nil
}

func (l List) Error() string {
	l = First(l, MaxShown)
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}
