// Package reason puts the kernel's refusals into words for a designer, with the file, line and text
// of each condition that was false. probe.go finds the operand that made it so.
package reason

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A Reason is one test that an action, a target or a trigger failed.
type Reason struct {
	Cause kernel.Cause `json:"cause"`
	Text  string       `json:"text"`
	// Body is the body that decided, if one did.
	Body *Code `json:"body,omitempty"`
	// Operands lead from the body, through the helpers that it calls, to what made it false.
	Operands []Operand `json:"operands,omitempty"`
	Details  []Reason  `json:"details,omitempty"`
}

// Code is some of a pack's Go, on one line, and where it begins.
type Code struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Source string `json:"source"`
}

// An Operand is what decided a result: a false operand of &&, a true one of ||, or the condition of
// an if that returns a constant.
type Operand struct {
	Code
	Value bool `json:"value"`
	// Sides has the two sides of a comparison, as in "len(cards) is 2", but for constants.
	Sides []string `json:"sides,omitempty"`
}

// A Describer describes the refusals of one linked game. It is safe for concurrent use.
type Describer struct {
	linked *link.Linked
	probes *probes
}

// NewDescriber returns a describer. It names operands only if it has an interpreter, which need
// not be the back end of the games.
func NewDescriber(linked *link.Linked, interpreter body.Backend) *Describer {
	d := &Describer{linked: linked}
	if interpreter != nil {
		d.probes = &probes{linked: linked, interpreter: interpreter, byBody: map[kernel.Body]*probe{}}
	}
	return d
}

// Describe returns a reason for each refusal.
func (d *Describer) Describe(refusals []kernel.Refusal) (reasons []Reason) {
	for _, refusal := range refusals {
		r := Reason{Cause: refusal.Cause, Text: refusal.Text, Details: d.Describe(refusal.Details)}
		if q := refusal.Query; q != nil {
			r.Body = new(codeAt(d.linked.Locate(q.Body, body.Place{}, 0).Span, d.linked.Units()[q.Body-1].Text))
			r.Operands = d.probes.operands(q)
		}
		reasons = append(reasons, r)
	}
	return reasons
}

// maxSource is how many characters of code are quoted.
const maxSource = 160

func codeAt(at diag.Span, source string) Code {
	line, _ := at.File.Position(at.Offset)
	return Code{File: at.File.Path, Line: line, Source: oneLine(source)}
}

// oneLine joins lines of Go, with a semicolon where one ends a statement, and leaves out those that
// are comments.
func oneLine(source string) string {
	var joined strings.Builder
	gap := ""
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		if line[0] == '}' && gap != "" {
			gap = " "
		}
		joined.WriteString(gap + line)
		gap = "; "
		if strings.ContainsAny(line[len(line)-1:], "{(,.:;&|<>=*/") {
			gap = " "
		}
	}
	text := []rune(joined.String())
	if len(text) > maxSource {
		return string(text[:maxSource]) + "..."
	}
	return string(text)
}

// Lines returns reasons as text, in which details are indented.
func Lines(reasons []Reason) (lines []string) {
	for _, r := range reasons {
		first := r.Text
		if r.Body != nil {
			first += fmt.Sprintf(" (%s:%d): %s", r.Body.File, r.Body.Line, r.Body.Source)
		}
		var below []string
		for _, o := range r.Operands {
			below = append(below, o.lines(r.Body)...)
		}
		// The text of a fault has its stack trace on further lines.
		lines = append(lines, strings.Split(first, "\n")...)
		lines = append(lines, Indent(append(below, Lines(r.Details)...))...)
	}
	return lines
}

// lines leaves out what the line of the whole body has said.
func (o *Operand) lines(whole *Code) []string {
	if o.Code == *whole {
		return o.Sides
	}
	text := fmt.Sprintf("%s is %t", o.Source, o.Value)
	if o.Source == strconv.FormatBool(o.Value) {
		text = "it comes to return " + o.Source
	}
	if o.File != whole.File || o.Line != whole.Line {
		text += fmt.Sprintf(" (%s:%d)", o.File, o.Line)
	}
	if o.Sides != nil {
		text += ": " + strings.Join(o.Sides, ", and ")
	}
	return []string{text}
}

// Indent returns lines, each one level deeper.
func Indent(lines []string) []string {
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i] = "  " + lines[i]
	}
	return lines
}
