package phrase

import (
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

type node = jsontree.Node

// Keys are those of a phrase's definition.
var Keys = []string{"as", "says", "words", "for", "needs", "unless", "let", "sets", "go", "gives", "into"}

// The sorts that a card is read as.
const (
	lineSort = "line"
	typeSort = "type line"
)

// A Phrase is a way to say something, and what that stands for.
type Phrase struct {
	ID string
	// At is where the id is written.
	At *node
	// Rank puts a mod's phrase before the game's.
	Rank int

	forms         []*form
	cardTypes     []string
	needs, unless []*node
	let, sets     []assignment
	gives         *node
	into          string
	templates     map[*node]template
	slots         []string
}

// A form is one pattern of a phrase.
type form struct {
	phrase *Phrase
	sort   string
	// at is where the pattern is written, and as the sort.
	at, as  *node
	pattern pattern
	// code is the lines of its Go. Without any, it passes on that of its slots.
	code []*node
}

type assignment struct {
	name  string
	value *node
}

// A declaration is a phrase whose definition is being read or checked.
type declaration struct {
	*Phrase
	decode.Reader
}

func newDeclaration(p *Phrase, problems *diag.List) declaration {
	return declaration{p, decode.Reader{Problems: problems, Card: p.ID}}
}

// New reads a definition, whose values get returns by key. It returns nil if it
// has reported a problem.
func New(id *node, get func(key string) *node, problems *diag.List) *Phrase {
	before := diag.Count(*problems)
	d := newDeclaration(&Phrase{ID: id.Text, At: id, templates: map[*node]template{}}, problems)
	d.readForms(get("as"), get("says"), get("words"), d.lines(get("go")))
	for _, n := range d.strings(get("for")) {
		d.cardTypes = append(d.cardTypes, n.Text)
	}
	d.needs, d.unless = d.strings(get("needs")), d.strings(get("unless"))
	d.let, d.sets = d.assignments(get("let")), d.assignments(get("sets"))
	if n := get("gives"); d.Is(n, jsontree.Object) {
		d.gives = n
		d.compileAll(n)
	}
	if n := get("into"); d.Is(n, jsontree.String) {
		d.into = n.Text
		if !slices.Contains(lists, n.Text) {
			d.ErrorAt(n.Span, "%q is not one of: %s", n.Text, strings.Join(lists, ", "))
		}
	}
	if diag.Count(*problems) > before {
		return nil
	}
	return d.Phrase
}

func (d declaration) readForms(as, says, words *node, code []*node) {
	add := func(sort *node, patterns, code []*node) {
		if _, taken := builtin[sort.Text]; taken {
			d.ErrorAt(sort.Span, "the sort %q is built in, so no phrase can add to it", sort.Text)
		}
		for _, n := range patterns {
			f := &form{phrase: d.Phrase, sort: sort.Text, at: n, as: sort, pattern: d.parsePattern(n), code: code}
			f.pattern.eachSlot(func(s *slot) { d.slots = append(d.slots, s.name) })
			d.forms = append(d.forms, f)
		}
	}
	switch {
	case says == nil && words == nil:
		d.ErrorAt(d.At.Span, `this phrase has neither "says" nor "words"`)
	case says != nil && says.Kind == jsontree.Object && as == nil && words == nil:
		for _, m := range says.Members {
			add(m.Key, d.strings(m.Value), code)
		}
	case as == nil:
		d.ErrorAt(d.At.Span, `this phrase has no "as"`).Suggestion = `name its sort: "line" is a whole line of a card's text`
	case d.Is(as, jsontree.String):
		add(as, d.strings(says), code)
		if d.Is(words, jsontree.Object) {
			for _, m := range words.Members {
				add(as, []*node{m.Key}, d.lines(m.Value))
			}
		}
	}
}

// strings reads a string or a list of them.
func (d declaration) strings(n *node) []*node {
	list := []*node{n}
	if n != nil && n.Kind == jsontree.Array {
		list = slices.Clone(n.Items)
	}
	return slices.DeleteFunc(list, func(n *node) bool { return !d.Is(n, jsontree.String) })
}

func (d declaration) lines(n *node) []*node {
	lines := d.strings(n)
	for _, line := range lines {
		d.compileAll(line)
	}
	return lines
}

func (d declaration) assignments(n *node) (list []assignment) {
	if !d.Is(n, jsontree.Object) {
		return nil
	}
	for _, m := range n.Members {
		if d.Is(m.Value, jsontree.String) {
			d.compileAll(m.Value)
			list = append(list, assignment{m.Key.Text, m.Value})
		}
	}
	return list
}
