package kernel

import "slices"

// A defClass has the definitions that print the same as far as one action cares. A [probe] rules a
// whole class out at once, so that a hold does not cost more for each card that the packs define.
type defClass struct {
	defClassKey
	defs []*Def
}

type defClassKey struct {
	// quick, with and without say whether the action's tag lists are met.
	quick, with, without bool
	// cost is zero unless the action plays the card and the card prints one.
	cost                   Value
	costHasFormula         bool
	passiveIn, activatedIn zoneSet
}

// defClassesFor groups the definitions for an action, or with nil for their own abilities.
func (r *Rules) defClassesFor(a *Ability) []defClass {
	if known, ok := r.defClasses.Load(a); ok {
		return known.([]defClass)
	}
	var classes []defClass
	indexes := map[defClassKey]int{}
	for _, d := range r.Defs {
		if d.Abstract {
			continue
		}
		key := r.defClassKey(a, d)
		i, ok := indexes[key]
		if !ok {
			i, indexes[key] = len(classes), len(classes)
			classes = append(classes, defClass{defClassKey: key})
		}
		classes[i].defs = append(classes[i].defs, d)
	}
	r.defClasses.Store(a, classes)
	return classes
}

func (r *Rules) defClassKey(a *Ability, d *Def) defClassKey {
	key := defClassKey{passiveIn: d.all.passiveIn}
	if a == nil {
		key.activatedIn = d.all.activatedIn
		return key
	}
	key.quick = slices.ContainsFunc(a.quick.tags, d.HasTag)
	key.with = !slices.ContainsFunc(a.with.tags, func(t *Tag) bool { return !d.HasTag(t) })
	key.without = !slices.ContainsFunc(a.without.tags, d.HasTag)
	// Reprinted rules share their classes, so this is the cost as it was linked.
	for _, p := range d.prints {
		if a.Plays && p.Stat == r.Builtin.Cost {
			key.cost, key.costHasFormula = p.Value, p.Formula != 0
		}
	}
	return key
}

// failsAsPrinted reports whether the tags or the cost of a class rule an action out for a hidden
// card. It reports false where another card or the rules could modify them.
func (p *probe) failsAsPrinted(a *Ability, c *defClass, you Seat, quickOnly bool) bool {
	known := func(l *tagList) bool { return p.inForce.nonLocal&l.affectedBy == 0 }
	tagsPass := (c.quick || !quickOnly) && c.with && c.without
	if !tagsPass {
		return quickOnly && !c.quick && known(&a.quick) || !c.with && known(&a.with) || !c.without && known(&a.without)
	}
	r := p.rules
	if c.cost == 0 || c.costHasFormula || (p.inForce.nonLocal|r.reprinted)&r.Builtin.Cost.bit() != 0 {
		return false
	}
	bill := r.billToPlay(a, c.cost)
	if bill.size() == 0 {
		return false
	}
	affordable, _ := p.affords(p.paymentSolver(you), &bill, 0)
	return !affordable
}
