package packfmt

import (
	"errors"
	"go/format"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// indentStep stands for gofmt's tab in a body, since JSON would spell that \t.
const indentStep = "  "

// settle formats a text until it no longer changes. One pass of gofmt is not always enough.
func settle(text string, pass func(string) (string, error)) (string, error) {
	const mostPasses = 8
	for range mostPasses {
		next, err := pass(text)
		if err != nil || next == text {
			return next, err
		}
		text = next
	}
	return "", errors.New("gofmt keeps changing it")
}

// formatBody formats statements whose brackets are balanced.
func formatBody(text string) (string, error) {
	const before, after = "package p\n\nfunc _() {\n", "}\n"
	// gofmt would take a comment in the first column for documentation, and reword it.
	indented := mapLines(text, func(line string) string { return "\t" + line })
	source, err := format.Source([]byte(before + indented + "\n" + after))
	if err != nil {
		return "", err
	}
	inner := strings.TrimSuffix(strings.TrimPrefix(string(source), before), after)
	inner = mapLines(strings.Trim(inner, "\n"), func(line string) string {
		code := strings.TrimLeft(line, "\t")
		return strings.Repeat(indentStep, max(len(line)-len(code)-1, 0)) + code
	})
	return withBlockComments(inner, text), nil
}

// A multilineToken is a raw string or a block comment that holds a line end.
type multilineToken struct {
	start, end int
	isComment  bool
}

func multilineTokens(text string) (tokens []multilineToken) {
	scan(text, func(offset int, tok token.Token) {
		opener, closer := "`", "`"
		if tok == token.COMMENT {
			opener, closer = "/*", "*/"
		}
		// The scanner's literal lacks any carriage returns, so its length would not do.
		rest, opens := strings.CutPrefix(text[offset:], opener)
		if !opens || tok != token.COMMENT && tok != token.STRING {
			return
		}
		if content, _, _ := strings.Cut(rest, closer); strings.Contains(content, "\n") {
			tokens = append(tokens, multilineToken{offset, offset + len(opener+closer) + len(content), tok == token.COMMENT})
		}
	})
	return tokens
}

func scan(text string, visit func(offset int, tok token.Token)) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	s.Init(file, []byte(text), nil, scanner.ScanComments)
	for pos, tok, _ := s.Scan(); tok != token.EOF; pos, tok, _ = s.Scan() {
		visit(file.Offset(pos), tok)
	}
}

// mapLines changes each line that does not begin inside a raw string or a comment.
func mapLines(text string, change func(line string) string) string {
	var b strings.Builder
	tokens, offset := multilineTokens(text), 0
	for line := range strings.Lines(text) {
		for len(tokens) > 0 && tokens[0].end <= offset {
			tokens = tokens[1:]
		}
		if len(tokens) > 0 && tokens[0].start < offset {
			b.WriteString(line)
		} else {
			b.WriteString(change(line))
		}
		offset += len(line)
	}
	return b.String()
}

// withBlockComments gives the comments of several lines their original text back, since gofmt
// has indented them with tabs.
func withBlockComments(formatted, original string) string {
	now, were := multilineTokens(formatted), multilineTokens(original)
	if len(now) != len(were) {
		return formatted
	}
	var b strings.Builder
	copied := 0
	for i, t := range now {
		if t.isComment {
			b.WriteString(formatted[copied:t.start] + original[were[i].start:were[i].end])
			copied = t.end
		}
	}
	return b.String() + formatted[copied:]
}

// formatHelpers formats a Go file, which need not have a package clause.
func formatHelpers(text string) (string, error) {
	const clause = "package lib\n"
	if _, added := (&body.File{Text: text}).Source(); added == 0 {
		source, err := format.Source([]byte(text))
		return string(source), err
	}
	source, err := format.Source([]byte(clause + "\n" + text))
	// gofmt moves a build constraint above the clause.
	before, after, _ := strings.Cut(string(source), clause)
	text = before + strings.TrimLeft(after, "\n")
	if strings.HasSuffix(text, "\n\n") {
		text = text[:len(text)-1]
	}
	return text, err
}
