//go:build ignore

package hiding

func secret(you Player) Card { return you.Top(Hand) }

func boast(c Card) string { return "Scout reports " + c.Name() }
