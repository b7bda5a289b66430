//go:build ignore

// Every body of the pack can call what is declared in this folder.
package lib

func hurt(p Player, amount int) {
	p.Add(Life, -amount)
}
