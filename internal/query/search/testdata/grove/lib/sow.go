//go:build ignore

package grove

func sow(p Player) { p.Create("Acorn", Field).Gain(FirstStrike, Forever) }
