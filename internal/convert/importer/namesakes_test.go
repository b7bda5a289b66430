package importer

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
)

// namesakes returns rows and cards with three values each. The cards' ids are their numbers.
func namesakes(inFile, inPack [][3]int) (rows []*card, cards []object) {
	for _, values := range inFile {
		cells := map[string]cardfile.Cell{}
		for i, key := range []string{"a", "b", "c"} {
			cells[key] = cardfile.Cell{Text: strconv.Itoa(values[i]), Number: strconv.Itoa(values[i])}
		}
		rows = append(rows, &card{Card: &cardfile.Card{Cells: cells}})
	}
	for i, v := range inPack {
		text := fmt.Sprintf(`{"name": "Elk", "id": "%d", "a": %d, "b": "%d", "stats": {"c": %d}}`, i, v[0], v[1], v[2])
		cards = append(cards, object{mustParse(text).Value.(*hujson.Object)})
	}
	return rows, cards
}

func TestMostAlikeNamesakesPairFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func() [][3]int {
		list := make([][3]int, random.IntN(12))
		for i := range list {
			list[i] = [3]int{random.IntN(2), random.IntN(4), random.IntN(8)}
		}
		return list
	}
	for range 300 {
		inFile, inPack := some(), some()
		type pair struct{ row, card, likeness int }
		var pairs []pair
		for r, row := range inFile {
			for c, card := range inPack {
				p := pair{r, c, 0}
				for i := range row {
					if row[i] == card[i] {
						p.likeness++
					}
				}
				pairs = append(pairs, p)
			}
		}
		slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
		want := make([]string, len(inFile))
		for _, p := range pairs {
			if id := strconv.Itoa(p.card); want[p.row] == "" && id != "0" && !slices.Contains(want, id) {
				want[p.row] = id
			}
		}
		rows, cards := namesakes(inFile, inPack)
		pairNamesakes(rows, cards, map[defKey]bool{cardKey("0"): true})
		for i, row := range rows {
			if row.id != want[i] {
				t.Fatalf("rows %v, cards %v: row %d got card %q, want %q", inFile, inPack, i, row.id, want[i])
			}
		}
	}
}

func TestPairingNamesakesLooksAtFewCards(t *testing.T) {
	const n = 1000
	for name, row := range map[string]func(i int) [3]int{
		"unchanged":          func(i int) [3]int { return [3]int{1, i % 2, i} },
		"reversed":           func(i int) [3]int { return [3]int{1, (n - 1 - i) % 2, n - 1 - i} },
		"a column changed":   func(i int) [3]int { return [3]int{1, 1 - i%2, i} },
		"all values changed": func(i int) [3]int { return [3]int{2, 2, n + i} },
	} {
		var inFile, inPack [][3]int
		for i := range n {
			inFile, inPack = append(inFile, row(i)), append(inPack, [3]int{1, i % 2, i})
		}
		rows, cards := namesakes(inFile, inPack)
		taken := map[defKey]bool{}
		looks := pairNamesakes(rows, cards, taken)
		if len(taken) != n || looks > 5*n {
			t.Errorf("%s: paired %d of %d rows in %d looks", name, len(taken), n, looks)
		}
	}
}
