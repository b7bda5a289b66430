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

// A Text is what became of a card's rules text.
type Text struct {
	Unread []string `json:"unread,omitempty"`
	// Stops has, for an unread sentence, its words from where no phrase goes on.
	Stops   map[string]string `json:"stops,omitempty"`
	Phrases []string          `json:"phrases,omitempty"`
	Made    []Made            `json:"made,omitempty"`
}

// Made is one value that phrases gave a card, or a definition that it needs.
type Made struct {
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
		t.Made = append(t.Made, Made{path, value})
	}
}

// Stopped returns an unread sentence with a mark before the rest, where reading stopped.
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
	for _, m := range t.Made {
		width = max(width, column.Width(m.Path))
	}
	text := "made of its text\n"
	for _, m := range t.Made {
		text += fmt.Sprintf("  %s  %s\n", column.Pad(m.Path, width), strings.ReplaceAll(m.Value, "\n", "\n"+strings.Repeat(" ", width+4)))
	}
	return text + "by the phrases " + strings.Join(t.Phrases, ", ")
}
