package kernel

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// A nameIndex is a trie of the names that a body has read, so that one pass over a text finds them
// all. It ignores letter case, and treats hyphens and underscores as spaces.
type nameIndex struct {
	next map[trieEdge]int
	// ends has the name that each node spells, if any.
	ends map[int]*indexedName
	// names has the name of each read that was added.
	names []*indexedName
}

type trieEdge struct {
	from   int
	letter rune
}

// An indexedName lists the public and the hidden reads of one name.
type indexedName struct {
	spelling       string
	public, hidden []int
}

// A nameMatch is a name in a text.
type nameMatch struct {
	start, end int
	name       *indexedName
}

// maxNameRunes is how much of a name is looked for, which bounds the work at each place in a text.
const maxNameRunes = 160

func foldRune(r rune) rune {
	if r == '-' || r == '_' {
		return ' '
	}
	return unicode15.LowerRune(unicode15.UpperRune(r))
}

// node returns the node that spells a name, and makes it if need be.
func (x *nameIndex) node(name string) (at int) {
	runes := 0
	for _, r := range name {
		runes++
		if runes > maxNameRunes {
			break
		}
		edge := trieEdge{at, foldRune(r)}
		if x.next[edge] == 0 {
			x.next[edge] = len(x.next) + 1
		}
		at = x.next[edge]
	}
	return at
}

// add indexes the reads that are new.
func (x *nameIndex) add(reads []nameRead) {
	if x.next == nil {
		x.next, x.ends = map[trieEdge]int{}, map[int]*indexedName{}
	}
	for i := len(x.names); i < len(reads); i++ {
		r := &reads[i]
		at := x.node(r.name)
		if x.ends[at] == nil {
			x.ends[at] = &indexedName{spelling: r.name}
		}
		name := x.ends[at]
		list := name.listOf(r)
		x.names, *list = append(x.names, name), append(*list, i)
		if r.seen != allSeats && len(name.hidden) == 1 {
			x.addSpellings(r, name)
		}
	}
}

// addSpellings also indexes a name as %q prints it, without its spaces, and by its card's id.
func (x *nameIndex) addSpellings(r *nameRead, name *indexedName) {
	quoted := strconv.Quote(r.name)
	others := []string{quoted[1 : len(quoted)-1], strings.ReplaceAll(r.name, " ", "")}
	if r.def != nil {
		others = append(others, r.def.ID, r.def.Qualified())
	}
	for _, other := range others {
		if at := x.node(other); x.ends[at] == nil {
			x.ends[at] = name
		}
	}
}

func (name *indexedName) listOf(r *nameRead) *[]int {
	if r.seen == allSeats {
		return &name.public
	}
	return &name.hidden
}

// drop removes the reads from the given index on.
func (x *nameIndex) drop(reads []nameRead, from int) {
	for i := len(x.names) - 1; i >= from; i-- {
		list := x.names[i].listOf(&reads[i])
		*list, x.names = (*list)[:len(*list)-1], x.names[:i]
	}
}

// fromCard reports whether a name was read from some card.
func (x *nameIndex) fromCard(reads []nameRead, text string) bool {
	name := x.ends[x.node(text)]
	return name != nil && (len(name.hidden) > 0 || slices.ContainsFunc(name.public, func(i int) bool { return reads[i].card != 0 }))
}

// search returns the names in a text, in order. Of those that overlap, the first and longest counts.
func (x *nameIndex) search(text string) (found []nameMatch) {
	for start := 0; start < len(text); {
		longest := nameMatch{start: start}
		for at, end := 0, start; end < len(text); {
			r, size := utf8.DecodeRuneInString(text[end:])
			at, end = x.next[trieEdge{at, foldRune(r)}], end+size
			if at == 0 {
				break
			}
			if name := x.ends[at]; name != nil && len(name.public)+len(name.hidden) > 0 && isWholeName(text, start, end, name.spelling) {
				longest.end, longest.name = end, name
			}
		}
		if longest.name != nil {
			found, start = append(found, longest), longest.end
		} else {
			_, size := utf8.DecodeRuneInString(text[start:])
			start += size
		}
	}
	return found
}

// isWholeName reports whether a match is a name, and not part of a longer word by chance. Shorter
// matches must pass a stricter test.
func isWholeName(text string, start, end int, spelling string) bool {
	stretch := text[start:end]
	return len(stretch) >= 5 || len(stretch) >= 3 && stretch == spelling || !withinWord(text, start) && !withinWord(text, end)
}

func withinWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return unicode15.IsLetter(before) && unicode15.IsLetter(after) || unicode15.IsDigit(after) && (unicode15.IsDigit(before) || unicode15.IsLetter(before))
}

// withoutLiterals removes the matches that are part of a longer string constant of the body. A
// constant that is exactly the name does not count, since the body may have compared a hidden
// card's name with it.
func withoutLiterals(found []nameMatch, text string, constants []string) []nameMatch {
	holding := map[string][]string{}
	return slices.DeleteFunc(found, func(f nameMatch) bool {
		name := text[f.start:f.end]
		if _, known := holding[name]; !known {
			holding[name] = slices.DeleteFunc(slices.Clone(constants), func(c string) bool { return c == name || !strings.Contains(c, name) })
		}
		return slices.ContainsFunc(holding[name], func(c string) bool {
			for at := max(f.end-len(c), 0); at <= f.start; at++ {
				if strings.HasPrefix(text[at:], c) {
					return true
				}
			}
			return false
		})
	})
}

// namesCard reports whether a text is the name of some definition, in any letter case.
func (r *Rules) namesCard(text string) bool {
	r.cardNamesOnce.Do(func() {
		r.cardNames = make(map[string]bool, len(r.Defs))
		for _, d := range r.Defs {
			r.cardNames[strings.Map(foldRune, d.Name)] = true
		}
	})
	return r.cardNames[strings.Map(foldRune, text)]
}
