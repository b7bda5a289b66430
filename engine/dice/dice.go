package dice

// MaxDice is the most dice that one expression may hold. Extra rolls belong
// to their die and do not count.
const MaxDice = 10_000

// An Expr is a parsed expression. It never changes, so goroutines may share
// it. The zero value always rolls 0.
type Expr struct {
	text     string
	groups   []group
	constant int
	warnings []string
}

// String returns the expression as it was written.
func (e *Expr) String() string { return e.text }

// Warnings returns a message for each form whose meaning depends on a dialect
// that was not chosen. Each states both readings.
func (e *Expr) Warnings() []string { return append([]string(nil), e.warnings...) }

// A group is several identical dice, of which all, or only the best or worst, count.
type group struct {
	die
	text     string
	count    int
	keep     int // from 1 to count
	worst    bool
	negative bool
}

// A die is the rule that turns throws into one value.
type die struct {
	sides int

	// The faces from explodeMin to explodeMax roll again. Both are 0 when none does.
	explodeMin, explodeMax int

	// A first throw of at most implode subtracts another. No such face explodes.
	implode int
}

func (d die) explodes(face int) bool { return d.explodeMin <= face && face <= d.explodeMax }

// exploding returns how many faces explode.
func (d die) exploding() int {
	if d.explodeMax == 0 {
		return 0
	}
	return d.explodeMax - d.explodeMin + 1
}

// longestChain returns the number of throws at which a run of explosions is
// cut off, so that a roll ends whatever its source gives. With a chance q of
// stopping at each throw, fair dice last 44/q throws less than once in e^44,
// or 10^19, runs.
func (d die) longestChain() int64 {
	if d.exploding() == 0 {
		return 1
	}
	return 44*int64(d.sides)/int64(d.sides-d.exploding()) + 1
}
