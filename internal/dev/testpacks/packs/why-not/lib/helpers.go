//go:build ignore

package whynot

func ready(c Card) bool {
	if Tapped.Of(c) {
		return false
	}
	return c.In(Field) && c.Get(Power) >= 2
}

func even(n int) bool { return n == 0 || n > 1 && even(n-2) }

func troubled(p Player) bool {
	switch {
	case p.Get(Life) < 0:
		return true
	case p.Get(Gold) > 9 || p.Count(Field) > 1:
		return true
	}
	return false
}
