package importer

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

const (
	maxGeneratedDecks = 16
	// defaultDeckSize is the size of a deck in a game that has no deck as a model.
	defaultDeckSize = 40
)

// A deckBuilder builds decks from playable cards. Each deck is for one or two of the game's resources.
// It has spells, which those pay for, and sources, which are the cards without a cost that give
// them.
type deckBuilder struct {
	rules *kernel.Rules
	// spells are by cost, so that evenly spaced ones make a fair sample.
	spells []*kernel.Def
	// plain has the simplest source of each resource, and special the pack's others.
	plain   map[int]*kernel.Def
	special []*kernel.Def
	used    map[*kernel.Def]bool
}

// buildDecks builds decks of the model's size and share of sources, until every card that fits a
// deck is in one.
func buildDecks(linked *link.Linked, model *kernel.Deck, playable []*kernel.Def, pack string) (decks []deck) {
	d := &deckBuilder{rules: linked.Rules, plain: map[int]*kernel.Def{}, used: map[*kernel.Def]bool{}}
	d.classify(linked, playable)
	size, sources := defaultDeckSize, defaultDeckSize*2/5
	if model != nil && len(model.Cards) > 0 {
		size, sources = len(model.Cards), 0
		for _, def := range model.Cards {
			if d.gives(def) != 0 {
				sources++
			}
		}
	}
	if len(d.plain) == 0 || sources == size {
		sources = 0
	}
	names := map[string]int{}
	for len(decks) < maxGeneratedDecks {
		set, fresh := d.bestResources(sources > 0)
		if fresh == 0 {
			break
		}
		var words []string
		for _, i := range resourceIndexes(set) {
			words = append(words, d.rules.Resources[i].Stat.ID)
		}
		name := strings.Join(append([]string{pack}, words...), " ")
		names[name]++
		if names[name] > 1 {
			name = fmt.Sprint(name, " ", names[name])
		}
		spells := d.pick(set, size-sources, sources > 0)
		decks = append(decks, deck{name, append(d.sourcesFor(spells, set, sources), spells...)})
	}
	return decks
}

func resourceIndexes(set kernel.ResourceSet) (list []int) {
	for ; set != 0; set &= set - 1 {
		list = append(list, bits.TrailingZeros16(uint16(set)))
	}
	return list
}

// gives returns the resources that a card without a cost gives for nothing.
func (d *deckBuilder) gives(def *kernel.Def) (set kernel.ResourceSet) {
	if slices.ContainsFunc(d.rules.Prints(def), func(p kernel.Printed) bool { return p.Stat == d.rules.Builtin.Cost }) {
		return 0
	}
	for _, a := range def.Traits.Abilities {
		for _, amounts := range a.Adds {
			for i, n := range amounts {
				if n > 0 && (a.Cost == nil || a.Cost.Total() == 0) {
					set |= 1 << i
				}
			}
		}
	}
	return set
}

func (d *deckBuilder) classify(linked *link.Linked, playable []*kernel.Def) {
	// The game's own sources serve where the list has none.
	for _, def := range slices.Concat(playable, d.rules.Defs) {
		set, traits := d.gives(def), def.Traits
		simple := len(traits.Abilities) == 1 && traits.Abilities[0].Effect == 0 && len(traits.Modifiers) == 0 && def.Spell == nil &&
			!def.Abstract && len(linked.Unread(def)) == 0 && !slices.ContainsFunc(def.Tags, func(t *kernel.Tag) bool { return t.Keyword })
		if all := resourceIndexes(set); simple && len(all) == 1 && (d.plain[all[0]] == nil || d.isMoreBasic(def, d.plain[all[0]])) {
			d.plain[all[0]] = def
		}
	}
	for _, def := range playable {
		if set := d.gives(def); set == 0 {
			d.spells = append(d.spells, def)
		} else if d.plain[resourceIndexes(set)[0]] != def {
			d.special = append(d.special, def)
		}
	}
	slices.SortStableFunc(d.spells, func(a, b *kernel.Def) int {
		return cmp.Or(cmp.Compare(d.rules.PrintedCost(a).Total(), d.rules.PrintedCost(b).Total()), cmp.Compare(a.ID, b.ID))
	})
}

// isMoreBasic prefers, within a pack, the source with the shorter name, which is usually the basic one.
func (d *deckBuilder) isMoreBasic(a, b *kernel.Def) bool {
	return a.Pack == b.Pack && len(a.Name) < len(b.Name)
}

func (d *deckBuilder) pays(set kernel.ResourceSet, def *kernel.Def) bool {
	return !slices.ContainsFunc(d.rules.PrintedCost(def).Pips, func(p kernel.Pip) bool { return p.Of&set == 0 && p.Or == 0 })
}

// bestResources returns the one or two resources that pay for the most cards that are in no deck yet.
func (d *deckBuilder) bestResources(needsSources bool) (best kernel.ResourceSet, most int) {
	sets := []kernel.ResourceSet{0}
	if needsSources {
		sets = nil
		for i := range d.rules.Resources {
			for j := i; j < len(d.rules.Resources); j++ {
				if d.plain[i] != nil && d.plain[j] != nil {
					sets = append(sets, 1<<i|1<<j)
				}
			}
		}
		slices.SortStableFunc(sets, func(a, b kernel.ResourceSet) int { return len(resourceIndexes(a)) - len(resourceIndexes(b)) })
	}
	for _, set := range sets {
		fresh := 0
		for _, def := range d.spells {
			if !d.used[def] && (!needsSources || d.pays(set, def)) {
				fresh++
			}
		}
		if fresh > most {
			best, most = set, fresh
		}
	}
	return best, most
}

// pick returns n spells: those in no deck yet, then others, then more copies.
func (d *deckBuilder) pick(set kernel.ResourceSet, n int, needsSources bool) (picked []*kernel.Def) {
	var fresh, others []*kernel.Def
	for _, def := range d.spells {
		switch {
		case needsSources && !d.pays(set, def):
		case d.used[def]:
			others = append(others, def)
		default:
			fresh = append(fresh, def)
		}
	}
	for _, from := range [][]*kernel.Def{fresh, others} {
		take := min(len(from), n-len(picked))
		for i := range take {
			def := from[(2*i+1)*len(from)/(2*take)]
			picked, d.used[def] = append(picked, def), true
		}
	}
	for i := 0; len(picked) < n; i++ {
		picked = append(picked, picked[i])
	}
	return picked
}

// sourcesFor returns n sources: up to a quarter special ones, and plain ones in the
// shares in which the spells ask for each resource.
func (d *deckBuilder) sourcesFor(spells []*kernel.Def, set kernel.ResourceSet, n int) (sources []*kernel.Def) {
	for _, def := range d.special {
		fits := d.gives(def)&set != 0 || !slices.ContainsFunc(d.spells, func(spell *kernel.Def) bool {
			return slices.ContainsFunc(d.rules.PrintedCost(spell).Pips, func(p kernel.Pip) bool { return p.Of&d.gives(def) != 0 })
		})
		if len(sources) < n/4 && !d.used[def] && fits {
			sources, d.used[def] = append(sources, def), true
		}
	}
	asked, given := map[int]int{}, map[int]int{}
	for _, def := range spells {
		for _, p := range d.rules.PrintedCost(def).Pips {
			for _, i := range resourceIndexes(p.Of & set) {
				asked[i]++
			}
		}
	}
	for len(sources) < n {
		i := slices.MaxFunc(resourceIndexes(set), func(a, b int) int { return cmp.Compare((asked[a]+1)*(given[b]+1), (asked[b]+1)*(given[a]+1)) })
		sources, given[i] = append(sources, d.plain[i]), given[i]+1
	}
	return sources
}
