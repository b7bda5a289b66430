//go:build ignore

package filters

// compareFilters panics unless each filter gives the same straight after Cards, where the two are
// one call, as it does later.
func compareFilters(g Game, you Player) {
	for _, z := range []Zone{Field, Shelf, Grave} {
		all, yours := g.Cards(z), you.Cards(z)
		same(g.Cards(z).With(Beast, Winged), all.With(Beast, Winged))
		same(g.Cards(z).WithAny(Stone, Winged), all.WithAny(Stone, Winged))
		same(g.Cards(z).That(Worn), all.That(Worn))
		same(g.Cards(z).Having(Size), all.Having(Size))
		same(you.Cards(z).With(), yours.With())
		same(you.Cards(z).WithAny(), yours.WithAny())
		same(you.Cards(z).With(Stone, Beast), yours.With(Stone, Beast))
		same(you.Cards(z).That(Worn), yours.That(Worn))
		same(you.Cards(z).Having(Notch), yours.Having(Notch))
		same(Player{}.Cards(z).With(Stone), nil)
	}
}

func same(a, b Pile) {
	if !slices.Equal(a, b) || (a == nil) != (b == nil) {
		panic(fmt.Sprint(a, " is not ", b))
	}
}
