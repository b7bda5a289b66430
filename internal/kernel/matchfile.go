package kernel

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

type saveFile struct {
	header
	Origin
	State   *savedState   `json:"state"`
	Answers []savedAnswer `json:"answers"`
	// Unnamed has the forms of the abilities with no id that the state and the
	// answers hold, and of the others that their cards have.
	Unnamed map[string]hex64 `json:"unnamed,omitempty"`
	// Course is the digest at the prompt. Like Bans, it holds for the same
	// origin only.
	Course hex64           `json:"course"`
	Bans   map[hex64][]int `json:"bans,omitempty"`
	// Held are the seats that the match holds.
	Held []Seat `json:"held,omitempty"`
	// Table is for a program that adds who sits where. The kernel ignores it.
	Table json.RawMessage `json:"table,omitempty"`
}

// A savedAnswer says what was chosen, so that it can be found again among
// options that a mod has added to.
type savedAnswer struct {
	Seat   Seat   `json:"seat"`
	Kind   string `json:"kind"`
	Source ID     `json:"source,omitempty"`
	Option int    `json:"option"`
	// Hold marks the passing of a hold.
	Hold bool `json:"hold,omitempty"`

	Declines bool       `json:"declines,omitempty"`
	Object   ID         `json:"object,omitempty"`
	Card     string     `json:"card,omitempty"`
	Ability  string     `json:"ability,omitempty"`
	Item     stamp      `json:"item,omitempty"`
	Mode     *exactText `json:"mode,omitempty"`
	Number   *int       `json:"number,omitempty"`
}

func (g *Game) saveAnswer(p *Prompt, i int) savedAnswer {
	a := savedAnswer{Seat: p.Seat, Kind: p.Kind.String(), Source: p.Source, Option: i}
	if p.Kind == ChooseNumber || p.Kind == ChoosePosition {
		a.Number = new(p.Number(i))
		return a
	}
	o := p.Options[i]
	a.Object = o.Object
	switch {
	case o.Declines():
		a.Declines = true
	case p.Kind == ChooseMode:
		a.Mode = new(exactText(p.modes[o.index]))
	case g.OptionAbility(p, i) != nil:
		a.Ability = g.rules.abilityName(o.index)
	case p.Kind != ChooseDef:
		a.Item = stamp(o.index)
	}
	if def := g.OptionDef(p, i); def != nil {
		a.Card = def.Qualified()
	}
	return a
}

// findAnswer returns the option that a saved answer means, or -1.
func (g *Game) findAnswer(p *Prompt, a *savedAnswer, n *names) int {
	if p.Kind == ChooseNumber {
		if a.Number == nil || *a.Number < p.Min || *a.Number > p.Max {
			return -1
		}
		return *a.Number - p.Min
	}
	def, _ := n.defs.lookup(a.Card)
	ability, _ := n.abilities.lookup(a.Ability)
	if def == nil && a.Card != "" || ability == nil && a.Ability != "" {
		return -1
	}
	is := func(i int) bool {
		switch o := p.Options[i]; {
		case o.Declines() || a.Declines:
			return o.Declines() == a.Declines
		case p.Kind == ChoosePosition:
			return a.Number != nil && *a.Number == p.Number(i)
		case p.Kind == ChooseMode:
			return a.Mode != nil && string(*a.Mode) == p.modes[o.index]
		default:
			return o.Object == a.Object && g.OptionDef(p, i) == def && g.OptionAbility(p, i) == ability &&
				(ability != nil || p.Kind == ChooseDef || stamp(o.index) == a.Item)
		}
	}
	// Options may look alike, so the same place comes first.
	if uint(a.Option) < uint(len(p.Options)) && is(a.Option) {
		return a.Option
	}
	for i := range p.Options {
		if is(i) {
			return i
		}
	}
	return -1
}

func (a *savedAnswer) String() string {
	what := "object " + strconv.Itoa(int(a.Object))
	switch {
	case a.Declines:
		what = "nothing"
	case a.Number != nil:
		what = strconv.Itoa(*a.Number)
	case a.Mode != nil:
		what = strconv.Quote(string(*a.Mode))
	case a.Ability != "" && a.Card != "":
		what = strconv.Quote(a.Ability) + " with " + strconv.Quote(a.Card)
	case a.Ability+a.Card != "":
		what = strconv.Quote(a.Ability + a.Card)
	}
	return fmt.Sprintf("%v chose %s as their %s", a.Seat, what, a.Kind)
}

// Save returns the match as JSON: the last settled state, by name, with the
// answers since. It holds every secret of the game, so it is not for players.
func (m *Match) Save() []byte {
	if m.consulted {
		m.updateBeliefs()
	}
	f := saveFile{
		header: header{saveKind, storedFormat}, Origin: m.origin, State: m.game.rules.saveState(&m.settled.state),
		Answers: []savedAnswer{}, Course: hex64(m.game.digest), Bans: m.bans, Held: m.heldAfter(len(m.answers)).list(),
	}
	for _, a := range m.answers[m.settled.answers:] {
		f.Answers = append(f.Answers, a.savedAnswer)
	}
	f.Unnamed = m.game.saveUnnamed(f.abilities())
	return encodeStored(&f)
}

// abilities returns the stored names of all the abilities that the save holds.
func (f *saveFile) abilities() (names []string) {
	for s := f.State; s != nil; s = s.Outer {
		for _, it := range slices.Concat(s.Stack, s.Pending, s.Scheduled) {
			names = append(names, it.Ability, it.Aim)
		}
	}
	for i := range f.Answers {
		names = append(names, f.Answers[i].Ability)
	}
	return names
}

// LoadMatch resumes what Save wrote, on a table that becomes the match's own.
// The packs, which now describes, need not be those that it was saved with. If
// they lack something that it needs, the error is a [*Mismatch] that lists it.
// The match's log and replay begin at the saved state.
func LoadMatch(g *Game, now Origin, data []byte) (*Match, error) {
	var f saveFile
	if err := decodeStored(data, saveKind, &f); err != nil {
		return nil, err
	}
	m, err := f.load(g, now)
	var mismatch *Mismatch
	if errors.As(err, &mismatch) {
		mismatch.Reasons = append(mismatch.Reasons, f.differences(now)...)
	}
	return m, err
}

func (f *saveFile) load(g *Game, now Origin) (*Match, error) {
	if f.State == nil {
		return nil, errors.New(`this save is damaged: it has no "state"`)
	}
	if err := g.rules.checkPlayable(); err != nil {
		return nil, err
	}
	n := newNames(g.rules)
	g.findUnnamed(n, f.abilities(), f.Unnamed)
	if err := g.loadState(f.State, n); err != nil {
		return nil, err
	}
	same := f.differences(now) == nil
	if !same {
		f.Bans = nil // The faults behind them may have been mended.
	}
	// The replay is for these packs, so it needs their names and not the file's.
	m := newMatch(g, now, beginning{State: g.rules.saveState(&g.state)}, f.Bans, seatsOf(f.Held)&g.everyone())
	for i := range f.Answers {
		if err := m.resume(&f.Answers[i], n); err != nil {
			return nil, err
		}
	}
	if g.fault != nil && f.State.Fault == nil {
		return nil, mismatchf("the step that was under way now faults: %v", g.fault)
	}
	if same && hex64(g.digest) != f.Course {
		return nil, mismatchf("the step that was under way takes another course than it did")
	}
	return m, nil
}

func (m *Match) resume(a *savedAnswer, n *names) error {
	q := m.questionFor(a.Seat)
	// With other packs, or other seats held, there may be other holds.
	if a.Hold {
		if q != nil && q.hold {
			_ = m.give(q, 0)
		}
		return nil
	}
	for (q == nil || q.hold) && len(m.pending) > 0 && m.pending[0].hold {
		_ = m.give(&m.pending[0], 0)
		q = m.questionFor(a.Seat)
	}
	switch {
	case m.game.fault != nil:
		return mismatchf("the step that was under way now faults: %v", m.game.fault)
	case q == nil:
		return mismatchf("%v, but is not asked now", a)
	case q.Kind.String() != a.Kind || q.Source != a.Source:
		return mismatchf("%v, but is now asked for another choice (%v)", a, q.Kind)
	}
	option := m.game.findAnswer(&q.Prompt, a, n)
	if option < 0 {
		return mismatchf("%v, which is not on offer now", a)
	}
	// The caller finds a fault in the game.
	_ = m.give(q, option)
	return nil
}
