package complete_test

import (
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/bigpack"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// BenchmarkAt types a new card at the end of one file that holds 30,000.
func BenchmarkAt(b *testing.B) {
	const cards, name = 30_000, "cards00000.json"
	dir := b.TempDir()
	pack := must(dir, bigpack.New(cards, cards).Write(dir))
	linked, problems := link.Link(must(source.Open("duel")), must(source.Open(pack)))
	data, _ := must(linked, problems.Err()).Packs[1].File(name)
	start := strings.TrimSuffix(string(data), "\n]\n") + ",\n" + `{"name": "New", `
	for _, c := range []struct{ name, file, text string }{
		{"key", name, start + `"‸`},
		{"name", name, start + `"effect": "‸`},
		{"method", name, start + `"effect": "you.Dr‸`},
		{"any id", name, start + `"extends": "‸`},
		{"id", name, start + `"effect": "g.Def(\"card 2999‸`},
		{"misspelt id", name, start + `"effect": "g.Def(\"Crad 29999‸`},
		{"file that never parsed", "other.json", start + `"‸`},
		{"helper", "lib/new.go", "func f(p Player) { p.‸"},
	} {
		d, caret := edited(linked, c.file, c.text)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if len(completer.At(d, caret).Items) == 0 {
					b.Fatal("nothing is offered")
				}
			}
		})
	}
}
