package kernel

import "fmt"

// BudgetAndCaches prints what a question could change without changing the digest.
func (g *Game) BudgetAndCaches() string {
	return fmt.Sprint(g.workLeft, g.secondHalf, g.resolutions, g.cycle.turnRead, g.version, g.epoch, g.memo.valid, g.read, len(g.objects))
}
