package symbols

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/bigpack"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// BenchmarkRequests asks about the last of 30,000 cards, in files of 500.
func BenchmarkRequests(b *testing.B) {
	dir := b.TempDir()
	pack := bigpack.New(30_000, 500)
	pack.Cards[29_999].Effect = []string{`n := 1`, `you.Create("Card 29998", Hand).Add(Power, n)`}
	must(b, pack.Write(dir))
	doc, err := new(language.Service).Document(filepath.Join(dir, "cards00059.json"))
	must(b, err)
	docs := []*language.Document{doc}
	at := func(text string) Occurrence {
		o, _ := At(doc, strings.LastIndex(doc.File.Text, text))
		return o
	}
	hover := func(text string) func() bool {
		return func() bool { _, ok := Describe(doc, strings.LastIndex(doc.File.Text, text)); return ok }
	}
	rename := func(text string) func() bool {
		return func() bool { edits, _ := Rename(b.Context(), docs, at(text), "other"); return len(edits) > 1 }
	}
	uses := func(text string) func() bool {
		return func() bool { found, _ := References(b.Context(), docs, at(text)); return len(found) > 1 }
	}
	for _, c := range []struct {
		name    string
		answers func() bool
	}{
		{"hover on a method", hover("Create")},
		{"hover on a card", hover("Card 29998")},
		{"hover on a key", hover("effect")},
		{"tokens of a screen", func() bool { return len(Highlight(doc, len(doc.File.Text)-2000, len(doc.File.Text))) > 0 }},
		{"tokens of a file", func() bool { return len(Highlight(doc, 0, len(doc.File.Text))) > 0 }},
		{"definition", func() bool { _, ok := Definition(doc, at("Card 29998")); return ok }},
		{"search", func() bool { return len(Search(docs, "card 2999")) > 0 }},
		{"references of a card", uses("Card 29998")},
		{"references of a stat", uses("Power")},
		{"rename of a local", rename("n := 1")},
		{"rename of a card", rename("Card 29998")},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if !c.answers() {
					b.Fatal("there is no answer")
				}
			}
		})
	}
}
