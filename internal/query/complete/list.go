package complete

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
)

const mostItems, mostTypos = 500, 3

// A rank says how well a label matches what was typed. Lower is better.
type rank uint8

const (
	same rank = iota
	begins
	beginsFolded
	contains
	// misspelt is the rank of a word with one typo, and each further typo adds one.
	misspelt
	abbreviated = misspelt + mostTypos
	noMatch     = abbreviated + 1
)

// A list collects the items that match what was typed. Those of one rank keep their order.
type list struct {
	typed, folded string
	// lenient is set on the second pass, which looks only for misspelt and abbreviated words.
	lenient bool
	ranked  [noMatch][]Item
	// taken has the labels that may not be added again.
	taken map[string]bool
}

// collect returns the best of the items that fill adds. It calls fill a second time if no label
// begins with what was typed.
func collect(typed string, fill func(*list)) []Item {
	l := &list{typed: typed, folded: fold.Name(typed), taken: map[string]bool{}}
	fill(l)
	if len(l.ranked[same])+len(l.ranked[begins])+len(l.ranked[beginsFolded]) == 0 && utf8.RuneCountInString(l.folded) > 1 {
		l.lenient = true
		fill(l)
	}
	all := slices.Concat(l.ranked[:]...)
	return all[:min(len(all), mostItems)]
}

func (l *list) rank(label string) rank {
	switch {
	case l.lenient:
		return l.lenientRank(fold.Name(label))
	case label == l.typed:
		return same
	case strings.HasPrefix(label, l.typed):
		return begins
	case len(l.ranked[begins]) == mostItems:
		return noMatch
	}
	switch at := strings.Index(fold.Name(label), l.folded); {
	case at == 0:
		return beginsFolded
	case at > 0 && len(l.folded) > 1:
		return contains
	}
	return noMatch
}

func (l *list) lenientRank(folded string) rank {
	// Once a word has been found, those with more typos are not looked for.
	most := 1
	for most < mostTypos && len(l.ranked[misspelt+rank(most-1)]) == 0 {
		most++
	}
	switch typos, isLikely := suggest.Typos(folded, l.folded, most); {
	case isLikely:
		return misspelt + rank(max(typos, 1)-1)
	case abbreviates(l.folded, folded):
		return abbreviated
	}
	return noMatch
}

// abbreviates reports whether short is word with some letters left out, other than the first.
func abbreviates(short, word string) bool {
	for i, r := range short {
		at := strings.IndexRune(word, r)
		if at < 0 || i == 0 && at > 0 {
			return false
		}
		word = word[at+1:]
	}
	return true
}

// wants reports whether an item that matches by a word has a chance, so that the others need not be made.
func (l *list) wants(word string) bool {
	r := l.rank(word)
	return r != noMatch && len(l.ranked[r]) < mostItems
}

// add keeps the first item with each label, if it matches. Its Text is the label by default.
func (l *list) add(item Item) { l.addAs(item.Label, item) }

// addAs is add for an item that matches by another word than its label.
func (l *list) addAs(word string, item Item) {
	if l.taken[item.Label] || !l.wants(word) {
		return
	}
	r := l.rank(word)
	item.Text = cmp.Or(item.Text, item.Label)
	l.ranked[r], l.taken[item.Label] = append(l.ranked[r], item), true
}
