package kernel

// A TagFilter tests a card for several printed types and keywords at once. Its zero
// value has none.
type TagFilter struct {
	// column has a word of tag bits for each definition. It is nil if the tags' bits lie in
	// different words.
	column           []uint64
	mask, affectedBy uint64
}

// Add adds a tag.
func (s *TagFilter) Add(t *Tag) {
	if s.mask == 0 {
		s.column = t.column
	} else if s.column != nil && &s.column[0] != &t.column[0] {
		s.column = nil
	}
	s.mask |= t.mask
	s.affectedBy |= t.affectedBy
}

// CanMatchTags reports whether MatchTags may be used: the filter's tags share a column, and no
// modifier in force can change them.
func (g *Game) CanMatchTags(s *TagFilter) bool {
	return s.column != nil && g.inForce.tags&s.affectedBy == 0
}

// MatchTags returns the bits of the filter's tags that a card has: zero for none, and
// [TagFilter.All] for all.
func (g *Game) MatchTags(id ID, s *TagFilter) uint64 { return s.column[g.objects[id].def] & s.mask }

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
