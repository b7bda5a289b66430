package kernel

import "slices"

// Printed is a definition's value for one stat.
type Printed struct {
	Stat  *Stat
	Value Value
	// Formula, a number body, is added to Value whenever the stat is read.
	Formula Body
	// Subtract takes the formula away instead.
	Subtract bool
	// Text is how a value with a formula is printed, such as "1+*".
	Text string
}

// A printedFormula is the formula of a [Printed].
type printedFormula struct {
	body     Body
	subtract bool
}

// formulaOf returns the formula that a definition prints for a stat. Without one its body is zero.
func (d *Def) formulaOf(st *Stat) printedFormula {
	if d.formulas&st.mask == 0 {
		return printedFormula{}
	}
	return d.formulaByStat[st.index]
}

// prepareFormulas indexes the printed formulas of a definition.
func (r *Rules) prepareFormulas(d *Def) {
	for _, p := range slices.Backward(d.prints) {
		if p.Formula == 0 {
			continue
		}
		if d.formulaByStat == nil {
			d.formulaByStat = make([]printedFormula, len(r.Stats))
		}
		d.formulas |= p.Stat.bit()
		d.formulaByStat[p.Stat.index] = printedFormula{p.Formula, p.Subtract}
	}
}

// Print gives a definition a value. It may be called only before Prepare.
func (d *Def) Print(p Printed) { d.prints = append(d.prints, p) }

// Prints returns the values that a definition prints.
func (r *Rules) Prints(d *Def) []Printed {
	prints := slices.Clone(d.prints)
	for i, p := range prints {
		prints[i].Value = r.Printed(d, p.Stat)
	}
	return prints
}

// Printed returns a definition's value for a stat, without any formula.
func (r *Rules) Printed(d *Def, st *Stat) Value { return r.printed[st.column+int(d.index)] }

// preparePrinted gives each stat a column that holds its default.
func (r *Rules) preparePrinted() {
	r.printed = make([]Value, len(r.Stats)*len(r.defs))
	for i, st := range r.Stats {
		st.column = i * len(r.defs)
		if st.Default != 0 {
			column := r.columnOf(st)
			for def := range column {
				column[def] = st.Default
			}
		}
	}
}

func (r *Rules) columnOf(st *Stat) []Value { return r.printed[st.column:][:len(r.defs)] }

// A Reprint is a new constant in place of one that a definition prints.
type Reprint struct {
	Def   *Def
	Stat  *Stat
	Value Value
}

// Reprinted returns prepared rules with some other printed values. They share all
// their declarations with r, which stays as it is.
func (r *Rules) Reprinted(changes []Reprint) *Rules {
	next := *r
	next.printed = slices.Clone(r.printed)
	for _, c := range changes {
		next.columnOf(c.Stat)[c.Def.index] = c.Value
		next.reprinted |= c.Stat.mask
	}
	return &next
}
