package play

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/cantrip-cards/cantrip/internal/base/column"
	"github.com/cantrip-cards/cantrip/internal/base/textfile"
)

// A Screen is where people read and type.
type Screen struct {
	in    *bufio.Reader
	out   io.Writer
	lines chan string
	// interactive is set if the input is a terminal, and coloured if the output is one that takes
	// colour.
	interactive, coloured bool
}

// NewScreen returns a screen that uses colour and waits for people to change
// places only if it is a terminal's.
func NewScreen(in io.Reader, out io.Writer) *Screen {
	coloured := columns(out) > 0 && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	f, isFile := in.(*os.File)
	return &Screen{in: bufio.NewReader(in), out: out, interactive: isFile && term.IsTerminal(int(f.Fd())), coloured: coloured}
}

// columns returns a terminal's width, and zero for any other writer.
func columns(w io.Writer) (n int) {
	if f, ok := w.(*os.File); ok {
		n, _, _ = term.GetSize(int(f.Fd()))
	}
	return n
}

func (s *Screen) width() int {
	if n := columns(s.out); n > 0 {
		return min(max(n-1, 30), 120)
	}
	return 100
}

// read returns the next line, or false at the end of the input or of ctx.
func (s *Screen) read(ctx context.Context, prompt string) (line string, ok bool) {
	if s.lines == nil {
		// A read cannot be interrupted, so it runs on a goroutine that Ctrl-C abandons.
		s.lines = make(chan string)
		go s.scan(ctx)
	}
	s.write(s.paint(bold, prompt))
	select {
	case line, ok = <-s.lines:
	case <-ctx.Done():
	}
	if !ok || !s.interactive {
		s.write(line + "\n")
	}
	return line, ok
}

func (s *Screen) scan(ctx context.Context) {
	defer close(s.lines)
	for {
		line, err := s.in.ReadString('\n')
		if line != "" {
			select {
			case s.lines <- strings.TrimSpace(printable(textfile.Text([]byte(line)))):
			case <-ctx.Done():
				return
			}
		}
		if err != nil {
			return
		}
	}
}

// A style is the parameter of an ANSI colour (SGR) sequence.
type style string

const (
	plain   style = ""
	bold    style = "1"
	faint   style = "2"
	warning style = "31"
	accent  style = "1;36"
)

func (s *Screen) paint(st style, text string) string {
	text = printable(text)
	if !s.coloured || st == plain {
		return text
	}
	return "\x1b[" + string(st) + "m" + text + "\x1b[0m"
}

// printable replaces control characters, so that a pack's text cannot send escape sequences to the
// terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func (s *Screen) write(text string) { _, _ = io.WriteString(s.out, text) }

func (s *Screen) blank() { s.write("\n") }

// clear wipes the screen and what has scrolled off it.
func (s *Screen) clear() {
	if s.interactive {
		s.write("\x1b[H\x1b[2J\x1b[3J")
	}
}

// A span is text in one style.
type span struct {
	style style
	text  string
}

// say prints lines of text.
func (s *Screen) say(st style, format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		s.row(span{}, span{st, line})
	}
}

// row prints spans after a margin, and wraps them under their first word.
func (s *Screen) row(margin span, spans ...span) {
	width, indent := s.width(), textWidth(margin.text)
	line, used := s.paint(margin.style, margin.text), indent
	for _, sp := range spans {
		run := ""
		for _, word := range splitForWrapping(sp.text, (width-indent)/3) {
			if used > indent && used+textWidth(strings.TrimSpace(word)) > width {
				s.write(strings.TrimRight(line+s.paint(sp.style, run), " ") + "\n")
				line, run, used = strings.Repeat(" ", indent), "", indent
			}
			run, used = run+word, used+textWidth(word)
		}
		line += s.paint(sp.style, run)
	}
	s.write(strings.TrimRight(line, " ") + "\n")
}

// splitForWrapping splits text where a line may end: after a space, but not inside a short
// item of a list.
func splitForWrapping(text string, short int) (list []string) {
	for item := range strings.SplitAfterSeq(text, ", ") {
		if textWidth(item) <= short {
			list = append(list, item)
		} else {
			list = append(list, strings.SplitAfter(item, " ")...)
		}
	}
	return list
}

func textWidth(text string) int { return column.Width(text) }

// shorten cuts text at a word, so that it takes at most some columns.
func shorten(text string, columns int) string {
	if textWidth(text) <= columns {
		return text
	}
	cut := column.Cut(text, columns-1)
	if i := strings.LastIndex(cut, " "); i > 0 {
		return cut[:i] + " …"
	}
	return ""
}

// join leaves out the parts that are empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

func list[T any](items []T, name func(T) string) string {
	var names []string
	for _, item := range items {
		names = append(names, name(item))
	}
	return join(", ", names...)
}

func countSuffix(n int) string {
	if n == 1 {
		return ""
	}
	return fmt.Sprintf(" ×%d", n)
}
