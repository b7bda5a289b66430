// Package order has one read whose order Go leaves open, and one whose order is fixed.
package order

type list struct{ items []int }

func (l *list) add() int {
	l.items = append(l.items, 0)
	return len(l.items) - 1
}

func Open(l *list) { l.items[l.add()] = 1 }

func Fixed(l *list) {
	i := l.add()
	l.items[i] = 1
}
