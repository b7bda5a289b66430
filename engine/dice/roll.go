package dice

import "slices"

// A Source supplies the chance in a roll.
type Source interface {
	// Random returns a number from 0 to n-1.
	Random(n int) int
}

// Roll rolls the expression. It returns the total and the number of dice
// thrown, extra rolls included, which is the number of calls to src.
//
// Dice are thrown from left to right, each with its extra rolls before the
// next. A run of explosions is cut off at a length that fair dice reach less
// than once in 10^19 runs, so Roll ends whatever src gives. It allocates only
// to keep or drop among more than 128 dice.
func (e *Expr) Roll(src Source) (total, rolled int) {
	t := roller{src: src}
	total = e.constant
	for i := range e.groups {
		g := &e.groups[i]
		if g.negative {
			total -= t.group(g)
		} else {
			total += t.group(g)
		}
	}
	return total, t.thrown
}

type roller struct {
	src    Source
	thrown int
	record bool
	throws []int // when record is set; a subtracted throw is negative
}

func (t *roller) group(g *group) (sum int) {
	if g.keep < g.count {
		return t.selection(g)
	}
	for range g.count {
		sum += t.die(g.die)
	}
	return sum
}

func (t *roller) selection(g *group) (sum int) {
	values := make([]int, 0, 128)
	for range g.count {
		values = append(values, t.die(g.die))
	}
	slices.Sort(values)
	from, to := g.keptRanks()
	for _, v := range values[from:to] {
		sum += v
	}
	return sum
}

// keptRanks returns the range of the dice that count, sorted worst first.
func (g *group) keptRanks() (from, to int) {
	if g.worst {
		return 0, g.keep
	}
	return g.count - g.keep, g.count
}

func (t *roller) die(d die) int {
	first := t.throw(d, +1)
	if first <= d.implode {
		return first - t.chain(d, t.throw(d, -1), -1)
	}
	return t.chain(d, first, +1)
}

// chain returns face plus the throws that its explosions call for.
func (t *roller) chain(d die, face, sign int) int {
	sum := face
	for n := int64(1); d.explodes(face) && n < d.longestChain(); n++ {
		face = t.throw(d, sign)
		sum += face
	}
	return sum
}

func (t *roller) throw(d die, sign int) int {
	face := t.src.Random(d.sides) + 1
	t.thrown++
	if t.record {
		t.throws = append(t.throws, sign*face)
	}
	return face
}
