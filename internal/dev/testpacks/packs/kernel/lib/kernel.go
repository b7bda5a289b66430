//go:build ignore

package kernel

// say logs values with a space between each two.
func say(g Game, values ...any) {
	g.Log(strings.TrimSuffix(fmt.Sprintln(values...), "\n"))
}

func bottomless(n int) int { return bottomless(n+1) + 1 }
