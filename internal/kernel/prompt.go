package kernel

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// A Decider answers prompts.
type Decider interface {
	// Decide returns a number from 0 up to but not including p.Len(). It must
	// not change the game or keep p.
	Decide(p *Prompt) int
}

// PromptKind says what a prompt's options are.
type PromptKind uint8

// The kinds of prompt.
const (
	ChooseAction PromptKind = iota
	ChooseTarget
	ChooseCard
	ChoosePlayer
	ChooseDef
	ChooseNumber
	ChooseMode
	ChooseReplacement
	ChoosePosition
)

var promptKinds = [...]view.PromptKind{
	ChooseAction: view.ActionPrompt, ChooseTarget: view.TargetPrompt, ChooseCard: view.CardPrompt,
	ChoosePlayer: view.PlayerPrompt, ChooseDef: view.DefinitionPrompt, ChooseNumber: view.NumberPrompt,
	ChooseMode: view.ModePrompt, ChooseReplacement: view.ReplacementPrompt, ChoosePosition: view.PositionPrompt,
}

func (k PromptKind) String() string { return string(promptKinds[k]) }

// A Prompt asks one player to pick one option. Picking several, or an order,
// is a run of prompts.
type Prompt struct {
	Kind PromptKind
	Seat Seat
	// Source is the card that asks, if any.
	Source ID
	Text   string
	// Options is empty for a number, whose options run from Min to Max.
	Options  []Option
	Min, Max int
	// Together lists, for a secret choice, all the prompts that are answered
	// before any answer is known, this one among them.
	Together []Prompt

	modes []string
	// modeMasks has the masks of each mode, or is nil. Copies of the prompt share them.
	modeMasks *[][]TextMask
}

// An Option is one possible answer.
type Option struct {
	// Object is the card or player concerned, if any.
	Object ID
	// index depends on the prompt's kind. It is the index of an ability, a definition or a mode, a
	// position, or an item's stamp.
	index int32
}

const declining = -1

// Declines reports whether the option is to pass, or to pick nothing more.
func (o Option) Declines() bool { return o.index == declining }

// Len returns the number of options.
func (p *Prompt) Len() int {
	if p.Kind == ChooseNumber {
		return p.Max - p.Min + 1
	}
	return len(p.Options)
}

// Number returns the number or the position that an option offers, or else i.
func (p *Prompt) Number(i int) int {
	if p.Kind == ChoosePosition {
		return int(p.Options[i].index)
	}
	return p.Min + i
}

// AddObject offers a card or a player.
func (p *Prompt) AddObject(id ID) { p.Options = append(p.Options, Option{Object: id}) }

// AddDef offers a definition.
func (p *Prompt) AddDef(d *Def) { p.Options = append(p.Options, Option{index: d.index}) }

// AddMode offers a piece of text.
func (p *Prompt) AddMode(text string) {
	p.Options = append(p.Options, Option{index: int32(len(p.modes))})
	p.modes = append(p.modes, text)
}

// MaskModes gives each mode its masks.
func (p *Prompt) MaskModes(masks [][]TextMask) { p.modeMasks = &masks }

// ModeMasks returns the masks of a mode.
func (p *Prompt) ModeMasks(i int) []TextMask {
	if p.modeMasks == nil {
		return nil
	}
	return (*p.modeMasks)[i]
}

// AddPosition offers a numbered place.
func (p *Prompt) AddPosition(position int) {
	p.Options = append(p.Options, Option{index: int32(position)})
}

// AddDecline offers to pass, or to pick nothing more.
func (p *Prompt) AddDecline() { p.Options = append(p.Options, Option{index: declining}) }

// NewPrompt returns the game's one prompt, with no options yet. It is valid
// until the next is asked for.
func (g *Game) NewPrompt(kind PromptKind, seat Seat, source ID, text string) *Prompt {
	p := &g.prompt
	p.Kind, p.Seat, p.Source, p.Text, p.Min, p.Max = kind, seat, source, text, 0, 0
	p.Options = p.Options[:0]
	if len(p.modes) > 0 || p.modeMasks != nil {
		p.modes, p.modeMasks = p.modes[:0], nil
	}
	return p
}

// Ask puts a prompt that has options to the decider and returns the answer.
func (g *Game) Ask(p *Prompt) int {
	answer := g.decide(p)
	g.noteAnswer(p, answer)
	return answer
}

// Pick is Ask that returns the chosen option.
func (g *Game) Pick(p *Prompt) Option {
	answer := g.Ask(p)
	return p.Options[answer]
}

// AskTogether puts prompts to several players in secret and fills in the answers.
func (g *Game) AskTogether(prompts []Prompt, answers []int) {
	for i := range prompts {
		prompts[i].Together = prompts
	}
	for i := range prompts {
		answers[i] = g.decide(&prompts[i])
	}
	for i := range prompts {
		g.noteAnswer(&prompts[i], answers[i])
	}
}

func (g *Game) decide(p *Prompt) int {
	g.checkDecisions()
	answer := g.decider.Decide(p)
	if uint(answer) >= uint(p.Len()) {
		Interrupt(fmt.Errorf("answer %d is not among the %d options", answer, p.Len()))
	}
	return answer
}

func (g *Game) noteAnswer(p *Prompt, answer int) {
	g.decisions++
	g.addToDigest(digestAnswer, uint64(answer), uint64(p.Len())<<8|uint64(p.Seat))
	g.resetAfterDecision()
	if g.observer != nil {
		g.logAnswer(p, answer)
	}
}

// OptionAbility returns the ability of an action or replacement option, or nil.
func (g *Game) OptionAbility(p *Prompt, i int) *Ability {
	if p.Kind != ChooseAction && p.Kind != ChooseReplacement || p.Options[i].Declines() {
		return nil
	}
	return g.rules.abilities[p.Options[i].index]
}

// OptionDef returns the definition that an option offers or concerns, or nil.
func (g *Game) OptionDef(p *Prompt, i int) *Def {
	switch {
	case p.Kind == ChooseNumber || p.Options[i].Declines():
		return nil
	case p.Kind == ChooseDef:
		return g.rules.defs[p.Options[i].index]
	}
	return g.rules.DefOf(Value(g.objects[p.Options[i].Object].def))
}

// Label returns an option as one who sees everything would read it.
func (g *Game) Label(p *Prompt, i int) string { return g.label(p, i).String() }

func (g *Game) label(p *Prompt, i int) Line {
	if p.Kind == ChooseNumber {
		return g.newLine(allSeats, strconv.Itoa(p.Min+i))
	}
	o := p.Options[i]
	switch a := g.OptionAbility(p, i); {
	case o.Declines() && p.Kind == ChooseAction:
		return g.newLine(allSeats, "pass")
	case o.Declines():
		return g.newLine(allSeats, "done")
	case p.Kind == ChoosePosition:
		return g.newLine(allSeats, "position "+strconv.Itoa(p.Number(i)))
	case p.Kind == ChooseMode:
		return g.newLine(allSeats, g.masked(p.modes[o.index], p.ModeMasks(i)))
	case p.Kind == ChooseDef:
		def := g.rules.defs[o.index]
		return g.newLine(allSeats, linePart{text: def.Name, seen: allSeats, def: def})
	case a != nil:
		return g.abilityLine(a, o.Object)
	case o.index != 0:
		at := g.itemIndex(stamp(o.index))
		return g.itemLine(&g.stack[at])
	}
	return g.newLine(allSeats, o.Object)
}

// Clone returns a copy that outlasts the step which asked.
func (p *Prompt) Clone() Prompt {
	c := *p
	c.Options, c.modes = slices.Clone(p.Options), slices.Clone(p.modes)
	return c
}
