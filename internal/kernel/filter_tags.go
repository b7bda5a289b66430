package kernel

// A TagFilter tests a card for several printed types and keywords at once. Its zero
// value has none.
type TagFilter struct {
	// column has a word of tag bits for each definition. It is nil if the tags' bits lie in
	// different words.
	column           []uint64
	mask, affectedBy uint64
	classes          classSet
}

func (t *Tag) class() classSet { return 1 << (uint32(t.index) % tagClasses) }

// Add adds a tag.
func (s *TagFilter) Add(t *Tag) {
	if s.mask == 0 {
		s.column = t.column
	} else if s.column != nil && &s.column[0] != &t.column[0] {
		s.column = nil
	}
	s.mask |= t.mask
	s.affectedBy |= t.affectedBy
	s.classes |= t.class()
}

// CanMatchTags reports whether MatchTags may be used: the filter's tags share a column, and no
// modifier in force can change them.
func (g *Game) CanMatchTags(s *TagFilter) bool {
	return s.column != nil && g.inForce.tags&s.affectedBy == 0
}

// MatchTags returns the bits of the filter's tags that a card has: zero for none, and
// [TagFilter.All] for all.
func (g *Game) MatchTags(id ID, s *TagFilter) uint64 { return s.column[g.objects[id].def] & s.mask }

// pileForTags is [Game.Pile] for a caller that skips the cards with none of a filter's tags. It also
// returns what CanMatchTags does.
func (g *Game) pileForTags(z *Zone, seat Seat, s *TagFilter) (pile []ID, canMatch bool) {
	if g.CanMatchTags(s) {
		return g.pileForClasses(z, seat, s.classes), true
	}
	return g.Pile(z, seat), false
}

// AppendMatches appends, top first, the cards of a pile that have all of a filter's tags, or else
// any. CanMatchTags must hold, and matches must have room for the whole pile.
func (g *Game) AppendMatches(matches []ID, z *Zone, seat Seat, s *TagFilter, all bool) []ID {
	pile := g.pileForClasses(z, seat, s.classes)
	g.chargeScan(len(pile))
	// The bits that a card has are at least the lowest if it has any, and the whole mask if all.
	objects, column, mask, least := g.objects, s.column, s.mask, uint64(1)
	if all {
		least = mask
	}
	n, room := len(matches), matches[:cap(matches)]
	for i := len(pile) - 1; i >= 0; i-- {
		room[n] = pile[i]
		n += int(Bool(column[objects[pile[i]].def]&mask >= least))
	}
	return room[:n]
}

// ScanPileForTag is [Game.ScanPile] for a caller that skips the cards without a tag, for which
// IsUnmodified must hold.
func (g *Game) ScanPileForTag(z *Zone, seat Seat, t *Tag) []ID {
	pile := g.pileForClasses(z, seat, t.class())
	g.chargeScan(len(pile))
	return pile
}

// All returns the bits of all the filter's tags.
func (s *TagFilter) All() uint64 { return s.mask }

// A tagList is a [TagFilter] that keeps its tags, for when the filter cannot be used.
type tagList struct {
	TagFilter
	tags []*Tag
}

func listTags(tags []*Tag) tagList {
	l := tagList{tags: tags}
	for _, t := range tags {
		l.Add(t)
	}
	return l
}

func (g *Game) hasAll(id ID, l *tagList) bool { return l.mask == 0 || !g.findsTag(id, l, false) }

func (g *Game) hasAny(id ID, l *tagList) bool { return l.mask != 0 && g.findsTag(id, l, true) }

// findsTag reports whether a card has any tag of the list, or with has false, whether it lacks any.
func (g *Game) findsTag(id ID, l *tagList, has bool) bool {
	if g.CanMatchTags(&l.TagFilter) {
		if has {
			return g.MatchTags(id, &l.TagFilter) != 0
		}
		return g.MatchTags(id, &l.TagFilter) != l.All()
	}
	for _, t := range l.tags {
		if g.Has(id, t) == has {
			return true
		}
	}
	return false
}

// prepareTags gives the tags their columns, which the definitions then fill.
func (r *Rules) prepareTags() {
	var column []uint64
	for i, t := range r.Tags {
		if i%64 == 0 {
			column = make([]uint64, len(r.defs))
		}
		t.column, t.affectedBy = column, t.bit()
		if t.Keyword {
			t.affectedBy |= r.Builtin.Blank.bit()
		}
	}
}
