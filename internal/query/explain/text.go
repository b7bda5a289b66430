package explain

import (
	"fmt"
	"go/format"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/column"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A Text says what phrases generated from a card's rules text.
type Text struct {
	Unread []string `json:"unread,omitempty"`
	// Stops has, for each unread sentence, the rest of it from the point where no phrase matches.
	Stops     map[string]string `json:"stops,omitempty"`
	Phrases   []string          `json:"phrases,omitempty"`
	Generated []Generated       `json:"made,omitempty"`
}

// Generated is one value that phrases generated for a card, or for a definition that it needs.
type Generated struct {
	// Path is where it stands, such as "abilities 1 effect".
	Path  string `json:"path"`
	Value string `json:"value"`
}

// TextOf reports false for a card whose text was not read, or gave nothing.
func TextOf(l *link.Linked, def *kernel.Def) (Text, bool) {
	r, ok := l.Reading(def)
	t := Text{Unread: l.Unread(def), Stops: r.Stops, Phrases: r.Phrases}
	if ok {
		t.add("", r.Fields)
	}
	for i, n := range r.Definitions {
		t.add("definition "+strconv.Itoa(i+1), n)
	}
	return t, ok || t.Unread != nil
}

func (t *Text) add(path string, n *jsontree.Node) {
	var words []string
	for i, item := range n.Items {
		if item.Kind == jsontree.Object {
			t.add(path+" "+strconv.Itoa(i+1), item)
		} else {
			words = append(words, item.Text)
		}
	}
	for _, m := range n.Members {
		t.add(strings.TrimSpace(path+" "+m.Key.Text), m.Value)
	}
	value := n.Text + strings.Join(words, ", ")
	if strings.Contains(value, "\n") {
		// Phrases do not indent what they put inside a block.
		if tidy, err := format.Source([]byte(value)); err == nil {
			value = strings.ReplaceAll(string(tidy), "\t", "  ")
		}
	}
	if value != "" {
		t.Generated = append(t.Generated, Generated{path, value})
	}
}

// Stopped returns an unread sentence with » before rest, which is where matching stopped.
func Stopped(sentence, rest string) string {
	if read, ok := strings.CutSuffix(sentence, rest); ok && rest != "" {
		return read + "»" + rest
	}
	return sentence
}

func (t Text) String() string {
	if t.Unread != nil {
		text := "unplayable, since no phrase reads:"
		for _, sentence := range t.Unread {
			text += "\n  " + Stopped(sentence, t.Stops[sentence])
		}
		return text
	}
	width := 0
	for _, m := range t.Generated {
		width = max(width, column.Width(m.Path))
	}
	text := "made of its text\n"
	for _, m := range t.Generated {
		text += fmt.Sprintf("  %s  %s\n", column.Pad(m.Path, width), strings.ReplaceAll(m.Value, "\n", "\n"+strings.Repeat(" ", width+4)))
	}
	return text + "by the phrases " + strings.Join(t.Phrases, ", ")
}
