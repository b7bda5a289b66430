package link

import (
	"slices"

	"github.com/cantrip-cards/cantrip/effects"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// Linked is a game and its mods, with every reference resolved. It never
// changes, and is safe for concurrent use.
type Linked struct {
	// Rules is nil if the packs had errors.
	Rules  *kernel.Rules
	Limits body.Limits
	// Packs are in link order, the base game first.
	Packs []*source.Pack
	// Given are those of Packs that Link was given, as opposed to shipped ones
	// that they require.
	Given []*source.Pack

	// l made the rules. After Revise its bodies and places are out of date: written
	// gives a linker that has them as they are now.
	l       *linker
	written func() *linker
	units   []*body.Unit
}

// A linker holds one link, in progress or done.
type linker struct {
	// game is the name of the pack that Link was given first.
	game     string
	problems diag.List
	// linking is set while Link is at work, and stopped if it gave up for all its errors.
	linking, stopped bool
	members          []*member
	owners           map[*diag.File]*member
	rules            *kernel.Rules
	limits           body.Limits
	namer            shape.Namer

	stats namespace[*kernel.Stat]
	// statKeys has the keys that may name a stat, and cardStats is set if one holds a card.
	statKeys  map[string]bool
	cardStats bool
	// costs has the value of each cost that cards print, by their pack and its text.
	costs map[printedCost]kernel.Value

	zones namespace[*kernel.Zone]
	types map[string]*typeDecl

	// entries has the definitions of each kind, and inline those that are
	// written where they are used.
	entries map[*kind]*namespace[*entry]
	inline  map[*node]*entry
	edits   []*node
	// patched has the values that patches gave.
	patched map[*node]bool
	// removesByText is set if some list loses an item that has no id.
	removesByText bool

	sources   []*bodySource
	units     []*body.Unit
	bodies    map[*node]kernel.Body
	abilities map[*node]*kernel.Ability
	modifiers map[*node][]*modifier
	// abilityIDs counts the uses of each id that was made up for an ability.
	abilityIDs map[string]int
	// readings has what became of cards' rules text, and made the strings that
	// phrases made of it.
	readings map[*kernel.Def]*reading
	made     map[*node]made
	// joined has the printed costs that some card's text adds to.
	joined map[*node]bool

	// statValues has the stats by the values of their names in bodies.
	statValues map[body.Value]*kernel.Stat
	// askedFor has the types that manifests and definitions name, other than by printing
	// them, and leftOut the unplayable cards that some deck lists.
	askedFor map[*kernel.Tag]bool
	leftOut  map[*kernel.Def]bool
}

func (l *linker) reader(card string) decode.Reader {
	return decode.Reader{Problems: &l.problems, Card: card, MayStop: l.linking}
}

// Link links a game with its mods, whose order does not matter. Shipped packs
// that they require are added. It reports every problem outside the Go in bodies, unless there are very many.
// Even with errors, the result has the bodies that could be found, for checking.
func Link(game *source.Pack, mods ...*source.Pack) (*Linked, Diagnostics) {
	l := &linker{
		rules: kernel.NewRules(), limits: body.DefaultLimits(),
		types:   map[string]*typeDecl{},
		entries: map[*kind]*namespace[*entry]{}, inline: map[*node]*entry{}, patched: map[*node]bool{},
		abilities: map[*node]*kernel.Ability{}, modifiers: map[*node][]*modifier{},
		statKeys: map[string]bool{}, costs: map[printedCost]kernel.Value{},
		abilityIDs: map[string]int{}, readings: map[*kernel.Def]*reading{}, made: map[*node]made{}, joined: map[*node]bool{},
		statValues: map[body.Value]*kernel.Stat{}, askedFor: map[*kernel.Tag]bool{}, leftOut: map[*kernel.Def]bool{},
	}
	l.game, l.namer = game.Name(), effects.NewNamer()
	linked := &Linked{l: l, written: func() *linker { return l }}
	given := append([]*source.Pack{game}, mods...)
	if l.order(given) {
		l.linkMembers()
	}
	for _, m := range l.members {
		linked.Packs = append(linked.Packs, m.Pack)
		if slices.Contains(given, m.Pack) {
			linked.Given = append(linked.Given, m.Pack)
		}
	}
	linked.Limits, linked.units = l.limits, l.units
	if l.problems.Err() == nil {
		l.rules.Prepare()
		linked.Rules = l.rules
	}
	return linked, l.problems.Sorted()
}

func (l *linker) linkMembers() {
	l.linking = true
	l.stopped = !decode.UntilFull(func() {
		l.declare()
		l.collect()
		l.applyEdits()
		l.build()
		l.fillScopes()
	})
	l.linking = false
	if l.stopped {
		l.units = nil // Their scopes are empty.
	}
}

// build makes every definition's part of the rules: first the empty shells, so
// that references may point anywhere, then their contents.
func (l *linker) build() {
	for _, k := range kinds {
		for _, e := range l.live(k) {
			l.inherit(e)
			if k.declare != nil {
				k.declare(l, e)
			}
		}
	}
	l.finishStats()
	l.patchDefaults()
	l.finishResources()
	l.readTexts()
	for _, k := range kinds {
		for _, e := range l.live(k) {
			k.build(l, e)
		}
	}
	l.checkTables()
}

// Deck finds a deck by id, in any of the packs.
func (l *Linked) Deck(id string) (*kernel.Deck, error) {
	e, err := l.l.entries[deckKind].find(nil, id)
	if err != nil {
		return nil, decode.WithSuggestion(err)
	}
	return e.deck, nil
}

// Card finds a card's definition by id, in any of the packs.
func (l *Linked) Card(id string) (*kernel.Def, error) {
	e, err := l.l.entries[cardKind].find(nil, id)
	if err != nil {
		return nil, decode.WithSuggestion(err)
	}
	return e.def, nil
}
