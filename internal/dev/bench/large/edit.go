package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/internal/dev/bench/bigpack"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/live"
)

// A designer edits a pack that is being played. After each edit, the card in its middle logs the
// number of that edit, or has it in its text.
type designer struct {
	pack  *bigpack.Pack
	dir   string
	packs *live.Packs
	match *engine.Match
	edits int
}

const logPower = "g.Log(self.Get(Power))"

// edits are made in this order, each some times.
var edits = []struct {
	what   string
	broken bool
	change func(p *bigpack.Pack, c *bigpack.Card, n int)
}{
	{"edit a body", false, func(_ *bigpack.Pack, c *bigpack.Card, n int) { c.Effect = []string{fmt.Sprintf("g.Log(%d)", n)} }},
	{"edit a number", false, func(_ *bigpack.Pack, c *bigpack.Card, n int) { c.Power, c.Effect = n, []string{logPower} }},
	{"edit a name", false, func(_ *bigpack.Pack, c *bigpack.Card, n int) { c.Name, c.Power = fmt.Sprint("Edited ", n), n }},
	{"add a card", false, func(p *bigpack.Pack, c *bigpack.Card, n int) {
		// The card that was here moves to the end of the last file.
		was := *c
		c.Name, c.Power = fmt.Sprint("New ", n), n
		p.Cards = append(p.Cards, was)
	}},
	{"edit rules text", false, func(_ *bigpack.Pack, c *bigpack.Card, n int) {
		c.Type, c.Text, c.Effect = "Sorcery", fmt.Sprintf("You gain %d life.", n), nil
	}},
	{"edit with an error", true, func(_ *bigpack.Pack, c *bigpack.Card, n int) {
		c.Name, c.Effect = fmt.Sprint("Broken ", n), []string{fmt.Sprintf("g.Lgo(%d)", n)}
	}},
}

// edit measures from a saved file to the edited card's having been played, and a match's having
// been carried over, in this process. An edit with an error is timed until that is reported.
func (b *bench) edit(size int) error {
	for _, layout := range []struct {
		name    string
		perFile int
	}{{"", perFile}, {", one file", 2 * size}} {
		e, err := b.newDesigner(size, layout.perFile)
		if err != nil {
			return err
		}
		for _, row := range edits {
			err := report(fmt.Sprintf("%d%s: %s", size, layout.name, row.what), b.rounds, func() (cost, error) {
				e.edits++
				row.change(e.pack, &e.pack.Cards[size/2], e.edits)
				return e.save(size/2, row.broken)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) newDesigner(size, perFile int) (e *designer, err error) {
	e = &designer{edits: 100}
	e.pack, e.dir, err = b.pack(size, perFile)
	if err != nil {
		return nil, err
	}
	e.packs, err = live.Open(e.dir)
	if err != nil {
		return nil, err
	}
	e.match, err = e.packs.Game().NewMatch(engine.Setup{})
	return e, err
}

func (e *designer) save(card int, broken bool) (cost, error) {
	if err := errors.Join(e.pack.Save(e.dir, card), e.pack.Save(e.dir, len(e.pack.Cards)-1)); err != nil {
		return cost{}, err
	}
	start, cpu := time.Now(), cpuTime()
	changed, err := e.packs.Reload()
	switch {
	case broken && strings.Contains(fmt.Sprint(err), "Lgo"):
		err = nil
	case broken || !changed:
		err = errors.Join(errors.New("the edit was not taken as it should be"), err)
	default:
		err = e.play(e.pack.Cards[card])
	}
	return cost{time: time.Since(start), cpu: cpuTime() - cpu}, err
}

func (e *designer) play(card bigpack.Card) error {
	game, want := (*loaded.Game)(e.packs.Game()), fmt.Sprint(e.edits)
	def, err := game.Linked().Card(card.Name)
	if err != nil {
		return err
	}
	var log []string
	table := game.NewGame()
	table.SetDecider(new(bot.Random))
	table.Observe(func(l kernel.Line) { log = append(log, l.String()) })
	if err := table.Clear(kernel.Setup{}); err != nil {
		return err
	}
	err = table.Try(func() { table.Run(def, table.Place(def, 0, table.Rules().DrawTo, kernel.AnyPosition), 0, 0, nil) })
	if err != nil {
		return err
	}
	if card.Text == "" && !slices.Contains(log, want) || card.Text != "" && (def.Text != card.Text || def.Spell == nil) {
		return fmt.Errorf("the card is not as edit %s left it: it logged %q", want, log)
	}
	e.match, err = e.packs.Carry(e.match)
	return err
}
