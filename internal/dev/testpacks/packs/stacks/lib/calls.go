//go:build ignore

package lib

func share(total, n int) int { return total / n }

func average(p Pile) int {
	return share(p.Sum(Power), len(p))
}

func fall(n int) int { return fall(n+1) + 1 }

func dive(n int) int {
	if n == 0 {
		return 0
	}
	return dive(n - 1)
}

type divider struct{ by int }

func (d divider) apply(n int) int { return share(n, d.by) }
