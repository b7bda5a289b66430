package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/internal/dev/bench/bigpack"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/live"
)

// edit measures from a saved file to the edited card's having been played, and a match's
// having been carried over, in this process. The card logs another number after each edit.
func (b *bench) edit(size int) error {
	const logPower = "g.Log(self.Get(Power))"
	newBody := func(c *bigpack.Card, n int) { c.Effect = []string{fmt.Sprintf("g.Log(%d)", n)} }
	for _, row := range []struct {
		what    string
		perFile int
		change  func(c *bigpack.Card, n int)
	}{
		{"a body", perFile, newBody},
		{"a body, all cards in one file", size, newBody},
		{"a number", perFile, func(c *bigpack.Card, n int) { c.Power = n }},
		{"a card's name", perFile, func(c *bigpack.Card, n int) { c.Name, c.Power = fmt.Sprint("Edited ", n), n }},
	} {
		p, dir, err := b.pack(size, row.perFile)
		if err != nil {
			return err
		}
		i, n := size/2, 100
		p.Cards[i].Power, p.Cards[i].Effect = 1, []string{logPower}
		if err := p.Save(dir, i); err != nil {
			return err
		}
		packs, err := live.Open(dir)
		if err != nil {
			return err
		}
		match, err := packs.Game().NewMatch(engine.Setup{})
		if err != nil {
			return err
		}
		err = report(fmt.Sprintf("%d: edit %s", size, row.what), b.rounds, func() (cost, error) {
			n++
			row.change(&p.Cards[i], n)
			if err := p.Save(dir, i); err != nil {
				return cost{}, err
			}
			start, cpu := time.Now(), cpuTime()
			err := playEdited(packs, p.Cards[i].Name, fmt.Sprint(n))
			if err == nil {
				match, err = packs.Carry(match)
			}
			return cost{time: time.Since(start), cpu: cpuTime() - cpu}, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func playEdited(packs *live.Packs, card, want string) error {
	if changed, err := packs.Reload(); !changed {
		return errors.Join(errors.New("the edit was not taken"), err)
	}
	game := (*loaded.Game)(packs.Game())
	def, err := game.Linked().Card(card)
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
	if err == nil && !slices.Contains(log, want) {
		err = fmt.Errorf("the card logged %q, not %s", log, want)
	}
	return err
}
