package kernel

import "slices"

// A card that lies face down does nothing by itself, since whatever it did would tell
// which card it is: its modifiers, triggers and replacements, its keywords' too, are
// dormant, and a copy of it is blank. A pack may declare otherwise for a trait, a
// keyword, a card or the whole game. Bodies that ask about the card get the truth.

// blankName is what a blank copy is called.
const blankName = "a blank card"

// disabledFaceDown reports whether a card's lying face down stops one of its traits, given
// whether the trait or its keyword is declared to work all the same.
func (g *Game) disabledFaceDown(id ID, declared bool) bool {
	return g.FaceDown(id) && !declared && !g.rules.worksFaceDown(g.Def(id))
}

func (r *Rules) worksFaceDown(d *Def) bool { return r.Traits.WorksFaceDown || d.Traits.WorksFaceDown }

// abilityDisabledFaceDown is dormant for an activated ability. One that its player chooses, with
// the card in sight, gives nothing away unasked.
func (g *Game) abilityDisabledFaceDown(id ID, a *Ability, you Seat) bool {
	if !a.automatic && hasSeat(g.locationSight(id), you) {
		return false
	}
	declares := func(k *Tag) bool { return k.Traits.WorksFaceDown && slices.Contains(k.Traits.Abilities, a) }
	return g.disabledFaceDown(id, a.WorksFaceDown || slices.ContainsFunc(g.rules.keywords, declares))
}

// ShowsFaceDown reports whether the packs declare that anything of a card works while it
// lies face down.
func (r *Rules) ShowsFaceDown(d *Def) bool {
	return r.Traits.WorksFaceDown || d.Traits.declareFaceDown() ||
		slices.ContainsFunc(d.keywords, func(k *Tag) bool { return k.Traits.declareFaceDown() })
}

func (t *Traits) declareFaceDown() bool {
	return t.WorksFaceDown || slices.ContainsFunc(t.Abilities, func(a *Ability) bool { return a.WorksFaceDown }) ||
		slices.ContainsFunc(t.Modifiers, func(m *Modifier) bool { return m.WorksFaceDown })
}

// Blank returns the definition of a blank copy, which prints nothing.
func (r *Rules) Blank() *Def { return r.defs[0] }

func (g *Game) isBlankCopy(id ID) bool {
	return g.objects[id].def == 0 && id >= firstPlayer+ID(g.seats)
}

// NoteBlankOriginal remembers which definition a blank copy stands for, so that a scenario can
// call it by that. It is no part of the state, where a bot or a save would find it.
func (g *Game) NoteBlankOriginal(id ID, model *Def) {
	if g.blankOriginals == nil {
		g.blankOriginals = map[ID]*Def{}
	}
	g.blankOriginals[id] = model
}

// AnswersTo reports whether a card was made from a definition or is a copy of it, even
// a blank one. It is for a designer's tools.
func (g *Game) AnswersTo(id ID, d *Def) bool {
	return g.Def(id) == d || g.PrintedDef(id) == d || g.isBlankCopy(id) && g.blankOriginals[id] == d
}
