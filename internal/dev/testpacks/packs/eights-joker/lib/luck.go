//go:build ignore

package lib

// luck has one text in every mod, but each mod's "Joker" is its own.
func luck(g Game) int { return g.Def("Joker").Get(Points) }
