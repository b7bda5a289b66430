package jsontree

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

// MaxNesting is how deeply lists and objects may nest.
const MaxNesting = 200

// Parse reads a file. If it is no JSON, Parse reports why and returns nil.
func Parse(f *diag.File, problems *diag.List) *Node {
	n, lastItem := parseFast(f)
	if n != nil {
		return n
	}
	// While a long list is being typed in, most keys leave it broken, so its sound start is skipped.
	if lastItem > 0 && parseEnd(f, "["+f.Text[lastItem:], problems) == nil {
		return nil
	}
	return parseWithDiagnostics(f, problems)
}

func parseWithDiagnostics(f *diag.File, problems *diag.List) *Node {
	v := parseEnd(f, f.Text, problems)
	if v == nil {
		return nil
	}
	return toNode(f, v, problems)
}

// parseEnd parses a text that ends as the file does. If it is no JSON, it reports why and returns nil.
func parseEnd(f *diag.File, text string, problems *diag.List) *hujson.Value {
	start := len(f.Text) - len(text)
	if at := tooDeep(text); at >= 0 {
		reportUnreadable(f, start+at, problems, fmt.Sprintf("nested too deeply: the limit is %d levels", MaxNesting), "")
		return nil
	}
	// hujson needs a newline after a comment on the last line.
	v, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		reportSyntaxError(f, start+errorOffset(text, err), err, problems)
		return nil
	}
	return &v
}

// tooDeep returns the offset at which the nesting exceeds MaxNesting, or -1. hujson has no such
// limit, and could overflow the stack.
func tooDeep(text string) int {
	depth := 0
	skipTo := func(i int, end string) int {
		if n := strings.Index(text[i:], end); n >= 0 {
			return i + n + len(end) - 1
		}
		return len(text)
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case strings.HasPrefix(text[i:], "//"):
			i = skipTo(i, "\n")
		case strings.HasPrefix(text[i:], "/*"):
			i = skipTo(i+2, "*/")
		case c == '[' || c == '{':
			depth++
			if depth > MaxNesting {
				return i
			}
		case c == ']' || c == '}':
			depth--
		}
	}
	return -1
}

// errorOffset finds the place of hujson's error, which has it only in its words.
func errorOffset(text string, err error) (at int) {
	var line, column int
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); scanErr != nil {
		return 0
	}
	for ; line > 1 && at < len(text); at++ {
		if text[at] == '\n' {
			line--
		}
	}
	return min(at+column-1, len(text))
}

// reportSyntaxError turns hujson's error into a diagnostic.
func reportSyntaxError(f *diag.File, at int, err error, problems *diag.List) {
	message, suggestion := err.Error(), ""
	if inner := errors.Unwrap(err); inner != nil {
		message = inner.Error()
	}
	rest := f.Text[at:]
	first, _ := utf8.DecodeRuneInString(rest)
	switch {
	case strings.TrimSpace(f.Text) == "":
		message, suggestion = "the file is empty", "write [] for a file with nothing in it"
	case errors.Is(err, io.ErrUnexpectedEOF):
		at = len(strings.TrimRight(f.Text, " \t\r\n"))
		message, suggestion = "the file ends too soon", "a closing bracket or quote may be missing"
	case strings.HasPrefix(message, "invalid literal") && first == '"':
		message, suggestion = "this string is not closed on its line, or has a bad escape",
			`write a body of several lines as a list of strings, and a backslash as \\`
	case strings.ContainsRune("'“”‘’„", first):
		message, suggestion = fmt.Sprintf("unexpected %c", first), `strings and keys take plain double quotes`
	case first == '\u00a0':
		message, suggestion = "unexpected no-break space", "use a plain space"
	case strings.Contains(message, "expecting ','") && strings.HasSuffix(f.Text[:at], `"`) && first != '"':
		suggestion = `a quote inside a string is written \"`
	case strings.Contains(message, "expecting ','"):
		suggestion = "a comma may be missing before this"
	case strings.HasPrefix(message, "invalid literal"):
		suggestion = "strings and keys need double quotes"
	}
	if i := strings.IndexByte(message, '\n'); i >= 0 || len(message) > 120 {
		message = "unexpected text"
	}
	reportUnreadable(f, at, problems, "broken JSON: "+message, suggestion)
}

func reportUnreadable(f *diag.File, at int, problems *diag.List, message, suggestion string) {
	d := diag.Errorf(problems, diag.Span{File: f, Offset: at, Length: 1}, "%s", message)
	d.Suggestion, d.Unreadable = suggestion, true
}

func toNode(f *diag.File, v *hujson.Value, problems *diag.List) *Node {
	n := &Node{Span: diag.Span{File: f, Offset: v.StartOffset, Length: v.EndOffset - v.StartOffset}}
	switch v := v.Value.(type) {
	case *hujson.Array:
		n.Kind, n.Items = Array, make([]*Node, len(v.Elements))
		for i := range v.Elements {
			n.Items[i] = toNode(f, &v.Elements[i], problems)
		}
	case *hujson.Object:
		n.Kind, n.Members = Object, make([]Member, 0, len(v.Members))
		seen := make(map[string]*Node, len(v.Members))
		for i := range v.Members {
			key := toNode(f, &v.Members[i].Name, problems)
			if first := seen[key.Text]; first != nil {
				diag.Errorf(problems, key.Span, "duplicate key %q, which also stands at %s", key.Text, first.Span)
				continue
			}
			seen[key.Text] = key
			n.Members = append(n.Members, Member{key, toNode(f, &v.Members[i].Value, problems)})
		}
	case hujson.Literal:
		n.Text = n.Source()
		switch v.Kind() {
		case '"':
			n.Kind, n.Text = String, n.Text[1:len(n.Text)-1]
			if strings.Contains(n.Text, `\`) {
				n.Text = v.String()
			}
		case '0':
			n.Kind, n.Text = Number, withoutZeros(n.Text)
		case 't', 'f':
			n.Kind = Bool
		}
	}
	return n
}

// withoutZeros returns 2.0 as 2.
func withoutZeros(number string) string {
	if whole, fraction, _ := strings.Cut(number, "."); strings.Trim(fraction, "0") == "" {
		return whole
	}
	return number
}
