package apidoc

import (
	"fmt"
	"strings"
)

// A section is the entries under one heading. That of a type has its comment.
type section struct {
	title, doc string
	entries    []Entry
}

func (e Entry) heading() string {
	switch last := len(e.On) - 1; {
	case e.Kind == Type:
		return e.Name
	case e.Kind == Helper:
		return "Helpers in " + e.File
	case last < 0:
		return "Functions and values"
	case last > 0:
		return strings.Join(e.On[:last], ", ") + " and " + e.On[last]
	}
	return e.On[0]
}

func (r Reference) sections() (list []section) {
	for _, e := range r.Entries {
		if title := e.heading(); len(list) == 0 || list[len(list)-1].title != title {
			list = append(list, section{title: title})
		}
		if s := &list[len(list)-1]; e.Kind == Type {
			s.doc = e.Doc
		} else if last := len(s.entries) - 1; e.Kind == Value && last >= 0 && s.entries[last].Doc == e.Doc {
			// Values that are declared together share their comment.
			s.entries[last].Signature = strings.TrimSuffix(s.entries[last].Signature, strings.TrimPrefix(e.Signature, e.Name)) + ", " + e.Signature
		} else {
			s.entries = append(s.entries, e)
		}
	}
	return list
}

const changesNote = "marks a call that changes the game, rolls or prompts, which a query may not make."

// Text returns the reference for a terminal.
func (r Reference) Text() string {
	var b strings.Builder
	if r.Intro != "" {
		b.WriteString(r.Intro + "\n\n")
	}
	marked := false
	for _, s := range r.sections() {
		b.WriteString(s.title + "\n" + wrap("  ", s.doc))
		for _, e := range s.entries {
			mark := ""
			if e.Changes {
				mark, marked = " *", true
			}
			fmt.Fprintf(&b, "  %s%s\n%s", strings.ReplaceAll(e.Signature, "\n", "\n  "), mark, wrap("      ", e.Doc))
		}
		b.WriteString("\n")
	}
	if marked {
		b.WriteString("* " + changesNote)
	}
	return strings.TrimSpace(b.String())
}

func wrap(indent, text string) (lines string) {
	const width = 80
	line := indent
	for word := range strings.FieldsSeq(text) {
		if line != indent && len(line)+len(word) > width {
			lines, line = lines+strings.TrimRight(line, " ")+"\n", indent
		}
		line += word + " "
	}
	if line != indent {
		lines += strings.TrimRight(line, " ") + "\n"
	}
	return lines
}

// Markdown returns the reference as a page of the manual.
func (r Reference) Markdown() string {
	var b strings.Builder
	b.WriteString("<!-- Generated from package effects by `make generate`. DO NOT EDIT. -->\n\n# Effect API\n\n" + r.Intro + "\n\n" +
		"✎ " + changesNote + "\n[`cantrip api`](commands.md#api) prints this page with a pack's own names and helpers.\n")
	cell := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`)
	for _, s := range r.sections() {
		fmt.Fprintf(&b, "\n## %s\n", s.title)
		if s.doc != "" {
			fmt.Fprintf(&b, "\n%s\n", cell.Replace(s.doc))
		}
		if len(s.entries) > 0 {
			b.WriteString("\n| Use | Meaning |\n| --- | --- |\n")
		}
		for _, e := range s.entries {
			mark := ""
			if e.Changes {
				mark = " ✎"
			}
			fmt.Fprintf(&b, "| `%s`%s | %s |\n", e.Signature, mark, cell.Replace(e.Doc))
		}
	}
	return b.String()
}
