package effects

import (
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// maxNumbers is the most numbers that a prompt may offer.
const maxNumbers = 1_000_000

func (p Player) prompt(kind kernel.PromptKind, text string, options int) *kernel.Prompt {
	run := p.o.run
	run.current.budget.Scan(options*8 + len(text))
	return run.game.NewPrompt(kind, p.seat(), run.current.self, text)
}

// noChoice is for a prompt that has no options, where a match may wait all the same.
func (p Player) noChoice() { p.o.game.NoChoice(p.seat(), p.o.run.current.self) }

// pick returns the index of the chosen card, or -1 if there is none.
func (p Player) pick(cards []Card, optional bool) int {
	prompt := p.prompt(kernel.ChooseCard, "", len(cards))
	for _, c := range cards {
		if c.Exists() {
			prompt.AddObject(c.o.id)
		}
	}
	if len(prompt.Options) == 0 {
		p.noChoice()
		return -1
	}
	if optional {
		prompt.AddDecline()
	}
	o := p.o.game.Pick(prompt)
	if o.Declines() {
		return -1
	}
	return slices.IndexFunc(cards, func(c Card) bool { return c.id() == o.Object })
}

func (p Player) chooseOne(cards []Card, optional bool) Card {
	if p.canChange() {
		if i := p.pick(cards, optional); i >= 0 {
			return cards[i]
		}
	}
	return Card{}
}

// Choose has the player pick a card. An empty list gives the zero Card, with no
// prompt. A card that is hidden from the player stays so: Look first.
//
//cantrip:changes
func (p Player) Choose(cards []Card) Card { return p.chooseOne(cards, false) }

// MayChoose is Choose where the player may pick nothing.
//
//cantrip:changes
func (p Player) MayChoose(cards []Card) Card { return p.chooseOne(cards, true) }

// ChooseSome has the player pick from least to most cards, one prompt a card,
// or all of them if there are too few.
//
//cantrip:changes
func (p Player) ChooseSome(cards []Card, least, most int) Pile {
	if !p.canChange() {
		return nil
	}
	list, n := p.pickSome(cards, least, most)
	return list[:n:n]
}

// pickSome returns the cards with the n that were picked in front.
func (p Player) pickSome(cards []Card, least, most int) (list Pile, n int) {
	list = p.o.run.newPile(len(cards))
	copy(list, cards)
	// There is no prompt below, and most may have been counted from the list.
	if most < 1 && (len(cards) == 0 || most < least) {
		p.noChoice()
	}
	for ; n < most; n++ {
		p.o.run.current.budget.Spend(1)
		i := p.pick(list[n:], n >= least)
		if i < 0 {
			break
		}
		picked := list[n+i]
		copy(list[n+1:], list[n:n+i])
		list[n] = picked
	}
	return list, n
}

// Order has the player put cards in order. The last one needs no prompt.
//
//cantrip:changes
func (p Player) Order(cards []Card) Pile {
	if !p.canChange() {
		return nil
	}
	rest := Pile(cards).Where(Card.Exists)
	ordered, _ := p.pickSome(rest, len(rest), len(rest)-1)
	return ordered
}

// ChoosePlayer has the player pick a player.
//
//cantrip:changes
func (p Player) ChoosePlayer(players []Player) Player {
	if !p.canChange() {
		return Player{}
	}
	prompt := p.prompt(kernel.ChoosePlayer, "", len(players))
	for _, other := range players {
		if other.o != nil {
			prompt.AddObject(other.o.id)
		}
	}
	if len(prompt.Options) == 0 {
		p.noChoice()
		return Player{}
	}
	return Player{p.o.run.handle(p.o.game.Pick(prompt).Object)}
}

// ChooseDef has the player pick a definition. They see all that are offered.
//
//cantrip:changes
func (p Player) ChooseDef(defs []Def) Def {
	if !p.canChange() {
		return Def{}
	}
	prompt := p.prompt(kernel.ChooseDef, "", len(defs))
	for _, d := range defs {
		if d.d != nil {
			prompt.AddDef(d.d)
		}
	}
	if len(prompt.Options) == 0 {
		p.noChoice()
		return Def{}
	}
	chosen := p.o.game.OptionDef(prompt, p.o.game.Ask(prompt))
	p.o.run.current.names.ChosenDef(p.o.game, prompt, chosen)
	return p.o.run.def(chosen)
}

// ChooseNumber has the player pick a number from least to most. If there is
// none, it gives least with no prompt.
//
//cantrip:changes
func (p Player) ChooseNumber(least, most int) int {
	if !p.canChange() {
		return least
	}
	if !offersNumbers(least, most) {
		p.noChoice()
		return least
	}
	prompt := p.prompt(kernel.ChooseNumber, "", 0)
	prompt.Min, prompt.Max = least, most
	return least + p.o.game.Ask(prompt)
}

func offersNumbers(least, most int) bool {
	if most >= least && uint(most-least) >= maxNumbers {
		body.Raise(body.Panic, "a prompt may offer at most 1000000 numbers")
	}
	return most >= least
}

// ChooseMode has the player pick one of several texts, and returns its index.
// With none it gives -1, with no prompt.
//
//cantrip:changes
func (p Player) ChooseMode(modes ...string) int { return p.chooseMode("", modes) }

func (p Player) chooseMode(question string, modes []string) int {
	if !p.canChange() {
		return -1
	}
	if len(modes) == 0 {
		p.noChoice()
		return -1
	}
	run, prompt := p.o.run, p.prompt(kernel.ChooseMode, question, len(modes))
	run.addModes(prompt, modes)
	prompt.Text = run.game.ReadAs(p.seat(), question, run.masks(question))
	answer := run.game.Ask(prompt)
	if run.current.names.Hidden() && question == "" && prompt.ModeMasks(answer) == nil {
		run.current.names.Open(modes[answer])
	}
	return answer
}

// Confirm asks the player a question whose answers are "yes" and "no".
//
//cantrip:changes
func (p Player) Confirm(question string) bool {
	return p.chooseMode(question, []string{"yes", "no"}) == 0
}

// askAllSecretly puts one prompt to each player in secret, except those for whom fill
// offers nothing. It returns the prompts and answers by index in players.
func (g Game) askAllSecretly(players []Player, fill func(Player, *kernel.Prompt)) (asked []*kernel.Prompt, answers []int) {
	game, run := g.change(), g.o.run
	run.current.budget.Alloc(len(players), 256)
	prompts, whose := make([]kernel.Prompt, 0, len(players)), make([]int, 0, len(players))
	var idle []kernel.Seat
	for i, p := range players {
		prompt := kernel.Prompt{Seat: p.seat(), Source: run.current.self}
		fill(p, &prompt)
		if prompt.Len() > 0 {
			prompts, whose = append(prompts, prompt), append(whose, i)
		} else {
			idle = append(idle, p.seat())
		}
	}
	given := make([]int, len(prompts))
	game.NoChoiceTogether(idle, run.current.self, prompts)
	game.AskTogether(prompts, given)
	asked, answers = make([]*kernel.Prompt, len(players)), make([]int, len(players))
	for i, at := range whose {
		asked[at], answers[at] = &prompts[i], given[i]
	}
	return asked, answers
}

// SecretNumbers has all players pick a number at once, unseen by one another.
// The answers are in the order of g.Players().
//
//cantrip:changes
func (g Game) SecretNumbers(least, most int) []int {
	some := offersNumbers(least, most)
	_, answers := g.askAllSecretly(g.Players(), func(_ Player, p *kernel.Prompt) {
		if some {
			p.Kind, p.Min, p.Max = kernel.ChooseNumber, least, most
		}
	})
	for i := range answers {
		answers[i] += least
	}
	return answers
}

// SecretModes is SecretNumbers for ChooseMode.
//
//cantrip:changes
func (g Game) SecretModes(modes ...string) []int {
	_, answers := g.askAllSecretly(g.Players(), func(_ Player, p *kernel.Prompt) {
		g.o.run.charge(3 * len(modes))
		p.Kind = kernel.ChooseMode
		g.o.run.addModes(p, modes)
	})
	g.o.run.current.names.Given()
	for i := 0; len(modes) == 0 && i < len(answers); i++ {
		answers[i] = -1
	}
	return answers
}

// SecretCards is SecretNumbers for Choose, with a list for each player.
//
//cantrip:changes
func (g Game) SecretCards(from func(Player) []Card) Pile {
	asked, answers := g.askAllSecretly(g.Players(), func(player Player, p *kernel.Prompt) {
		cards := from(player)
		g.o.run.charge(len(cards))
		p.Kind = kernel.ChooseCard
		for _, c := range cards {
			if c.Exists() {
				p.AddObject(c.o.id)
			}
		}
	})
	picked := g.o.run.newPile(len(asked))
	for i, p := range asked {
		picked[i] = (Card{})
		if p != nil {
			picked[i] = g.o.run.card(p.Options[answers[i]].Object)
		}
	}
	return picked
}
