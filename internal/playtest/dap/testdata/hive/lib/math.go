package lib

func double(k int) int {
	twice := k * 2
	return twice
}

func share(total, parts int) int {
	return total / parts
}

func unused() int {
	return 7
}

type cell struct {
	honey  int
	counts map[string]int
	next   *cell
}

func (c *cell) drain() int {
	c.honey = 0
	return len(c.counts)
}

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}
