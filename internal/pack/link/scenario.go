package link

import (
	"cmp"
	"encoding/hex"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// Scenarios returns the scenarios of the given packs, and their problems.
func (l *Linked) Scenarios() ([]*scenario.Scenario, Diagnostics) { return l.ScenariosOf(l.Given...) }

// ScenariosOf returns the scenarios of other copies of packs, read against the
// linked ones. Those of a pack that is not linked are read as the last pack's.
func (l *Linked) ScenariosOf(packs ...*source.Pack) (list []*scenario.Scenario, problems Diagnostics) {
	if l.l.entries[cardKind] == nil || l.l.stopped {
		return nil, nil
	}
	// The copy leaves the link itself as it is, for other goroutines.
	link := *l.l
	link.owners, link.askedFor = maps.Clone(link.owners), map[*kernel.Tag]bool{}
	for _, p := range packs {
		if !slices.Contains(l.Packs, p) {
			problems = append(problems, p.Problems()...)
		}
		m := link.members[len(link.members)-1]
		if i := slices.Index(namesOf(link.members), p.Name()); i >= 0 {
			m = link.members[i]
		}
		for _, file := range p.ScenarioFiles() {
			link.owners[file.File] = m
			decode.UntilFull(func() {
				for _, n := range decode.OneOrMany(file) {
					r := &scenarioReader{l: &link, Reader: decode.Reader{Problems: &problems, MayStop: true}, pack: m, labels: map[string]bool{}}
					r.Ignore = r.outdate
					if s := r.scenario(n); s != nil && !r.outdated {
						list = append(list, s)
					}
				}
			})
		}
	}
	return list, problems.Sorted()
}

// A scenarioReader reads one scenario.
type scenarioReader struct {
	decode.Reader
	l      *linker
	pack   *member
	labels map[string]bool
	// seats is the highest seat that is named, from 1, and lastSeat where.
	seats    int
	lastSeat *node
	// outdated marks a scenario that cannot be played with the mods that are loaded.
	outdated bool
}

// outdate leaves out a scenario that needs what a later pack has removed. Its
// author could not know, and the mod's cannot change it.
func (r *scenarioReader) outdate(at diag.Span, err error) bool {
	gone, ok := err.(removed)
	if !ok || r.pack.visible(r.l.owners[gone.by.File]) {
		return false
	}
	if !r.outdated {
		r.ErrorAt(at, "this scenario is left out: %v", gone).Severity = diag.Warning
	}
	r.outdated = true
	return true
}

var scenarioKeys = []string{"name", "text", "seed", "chance", "players", "setup", "given", "steps", "expect"}

func (r *scenarioReader) scenario(n *node) *scenario.Scenario {
	if name := n.Get("name"); decode.IsString(name) {
		r.Card = name.Text
	}
	if !r.Only(n, scenarioKeys...) {
		return nil
	}
	r.Text(n.Get("name"))
	if n.Get("name") == nil {
		r.Errorf(n, `this scenario has no "name"`)
	}
	rules := r.l.rules
	s := &scenario.Scenario{Name: r.Card, At: n.Span, Setup: r.Flag(n.Get("setup")), Unread: r.l.unread}
	if seed := n.Get("seed"); r.Is(seed, jsontree.Number) {
		i, ok := seed.Int()
		if u, err := strconv.ParseUint(seed.Text, 10, 64); err == nil {
			i, ok = int64(u), true
		}
		s.Seed = uint64(i)
		if !ok {
			r.Errorf(seed, "a seed is a whole number")
		}
	}
	if chance := n.Get("chance"); r.Is(chance, jsontree.String) {
		if state, err := hex.DecodeString(chance.Text); err == nil && len(state) == len(kernel.Chance{}) {
			s.Chance = (*kernel.Chance)(state)
		} else {
			r.Errorf(chance, `"chance" is 32 hexadecimal digits, as the studio writes them`).Suggestion = `by hand, write a "seed"`
		}
	}
	s.Given = r.position(n.Get("given"), false)
	if steps := n.Get("steps"); r.Is(steps, jsontree.Array) {
		for _, step := range steps.Items {
			s.Steps = append(s.Steps, r.step(step))
		}
	}
	s.Expect = r.expectation(n.Get("expect"))
	if s.Expect.At.File == nil {
		s.Expect.At = n.Span
	}
	s.Players = r.Number(n.Get("players"), rules.MinPlayers, rules.MaxPlayers, min(max(r.seats, rules.MinPlayers), rules.MaxPlayers))
	if r.seats > s.Players {
		r.Errorf(r.lastSeat, "there is no p%d: the game has %d players", r.seats, s.Players)
	}
	return s
}

var seatName = regexp.MustCompile(`^p([1-9][0-9]?)(?:['’]s (.+))?$`)

// seatOf returns the seat that text begins with, and what follows "'s".
func (r *scenarioReader) seatOf(n *node) (kernel.Seat, string) {
	m := seatName.FindStringSubmatch(n.Text)
	if m == nil {
		return kernel.NoSeat, n.Text
	}
	number, _ := strconv.Atoi(m[1])
	if number > r.seats {
		r.seats, r.lastSeat = number, n
	}
	return kernel.Seat(number - 1), m[2]
}

func (r *scenarioReader) seat(n *node) kernel.Seat {
	if !r.Is(n, jsontree.String) {
		return kernel.NoSeat
	}
	seat, rest := r.seatOf(n)
	if seat == kernel.NoSeat || rest != "" {
		r.Errorf(n, `expected a player, such as "p1", found %q`, n.Text)
	}
	return seat
}

// seatList reads one player or several, by seat. The result is never nil.
func (r *scenarioReader) seatList(n *node) []kernel.Seat {
	seats := []kernel.Seat{}
	for _, item := range decode.OneOrMany(n) {
		seats = append(seats, r.seat(item))
	}
	slices.Sort(seats)
	return seats
}

// name reads an answer. Only when it is played can it be told whether it fits.
func (r *scenarioReader) name(n *node) scenario.Name {
	name := scenario.Name{Text: n.Text, Seat: kernel.NoSeat, At: n.Span}
	switch n.Kind {
	case jsontree.Null:
		name.Text = ""
	case jsontree.Bool:
		name.Text = map[string]string{"true": "yes", "false": "no"}[n.Text]
	case jsontree.Number:
	case jsontree.String:
		if e, err := r.l.entries[cardKind].find(r.pack, n.Text); err == nil && !r.isPlayer(n) {
			name.Def = e.def
			break
		}
		var id string
		name.Seat, id = r.seatOf(n)
		if e, err := r.l.entries[cardKind].find(r.pack, id); err == nil {
			name.Def = e.def
		} else if id != "" {
			name.Seat = kernel.NoSeat
		}
	default:
		r.Errorf(n, "an answer is a name, a number, true, false or null, not %s", n.Kind)
	}
	return name
}

// isPlayer reports whether a name is that of a seat which the game can have.
func (r *scenarioReader) isPlayer(n *node) bool {
	m := seatName.FindStringSubmatch(n.Text)
	if m == nil || m[2] != "" {
		return false
	}
	number, _ := strconv.Atoi(m[1])
	return number <= r.l.rules.MaxPlayers
}

// cardName is object where no player can be meant, so that "p1" may be a card's id.
func (r *scenarioReader) cardName(n *node) *scenario.Name {
	if e, err := r.l.entries[cardKind].find(r.pack, n.Text); err == nil && decode.IsString(n) && !e.def.Abstract {
		return &scenario.Name{Text: n.Text, Seat: kernel.NoSeat, Def: e.def, At: n.Span}
	}
	return r.object(n)
}

// object reads the name of a card or a player.
func (r *scenarioReader) object(n *node) *scenario.Name {
	name := r.name(n)
	switch {
	case n.Kind == jsontree.Null || r.labels[n.Text] || !r.Is(n, jsontree.String):
	case name.Def == nil && name.Seat == kernel.NoSeat:
		_, id := r.seatOf(n)
		_, err := r.l.entries[cardKind].find(r.pack, id)
		r.Fail(n.Span, err)
	case name.Def != nil && name.Def.Abstract:
		r.Errorf(n, "%q is abstract, so no card can be made of it", name.Def.ID)
	}
	return &name
}

var (
	verbs = map[string]scenario.Verb{
		"run": scenario.Run, "play": scenario.Play, "activate": scenario.Activate, "respond": scenario.Respond, "do": scenario.Do,
		"pass": scenario.Pass, "resolve": scenario.Resolve, "until": scenario.Until, "expect": scenario.Expect,
	}
	stepKeys = []string{"by", "card", "action", "ability", "x", "targets", "choose", "illegal", "hold", "text"}
)

func (r *scenarioReader) step(n *node) scenario.Step {
	s := scenario.Step{At: n.Span, By: r.seat(n.Get("by")), Illegal: r.Flag(n.Get("illegal")), Hold: r.Flag(n.Get("hold"))}
	var verb *jsontree.Member
	known := slices.Concat(slices.Sorted(maps.Keys(verbs)), r.l.entries[actionKind].ids(r.pack), stepKeys)
	before := diag.Count(*r.Problems)
	for _, m := range r.Members(n) {
		_, isVerb := verbs[m.Key.Text]
		switch {
		case slices.Contains(stepKeys, m.Key.Text):
		case !isVerb && len(r.l.entries[actionKind].matches(r.pack, m.Key.Text)) == 0:
			r.UnknownKey(m.Key, known)
		case verb != nil:
			r.Errorf(m.Key, "a step does one thing, and this one has %q already", verb.Key.Text)
		default:
			verb = &m
		}
	}
	if verb == nil {
		if diag.Count(*r.Problems) == before {
			r.Errorf(n, "this step does nothing").Suggestion = `give it "run", "play", "activate", "respond", "do", "pass", "resolve" or "until"`
		}
		return s
	}
	r.verb(&s, *verb)
	if card := n.Get("card"); card != nil {
		s.Card = r.cardName(card)
	}
	if action := n.Get("action"); action != nil {
		s.Action = r.action(action)
	}
	if ability := n.Get("ability"); ability != nil {
		s.Ability = r.name(ability).Text
	}
	if x := n.Get("x"); r.Number(x, 0, math.MaxInt32, -1) >= 0 {
		s.X = new(r.name(x))
	}
	for _, target := range decode.OneOrMany(n.Get("targets")) {
		s.Targets = append(s.Targets, *r.object(target))
	}
	for _, answer := range decode.OneOrMany(n.Get("choose")) {
		for _, part := range decode.OneOrMany(answer) {
			s.Choose = append(s.Choose, r.name(part))
		}
	}
	if s.Illegal && (s.Verb == scenario.Run || s.Verb > scenario.Do) {
		r.Errorf(n.Get("illegal"), "only a step that takes an action by the rules can be illegal")
	}
	return s
}

// verb reads what a step does. An action's id is short for "do".
func (r *scenarioReader) verb(s *scenario.Step, m jsontree.Member) {
	verb, known := verbs[m.Key.Text]
	ownAction := len(r.l.entries[actionKind].matches(r.pack, m.Key.Text)) > 0
	if !known || verb == scenario.Pass && ownAction {
		s.Verb, s.Action = scenario.Do, r.action(m.Key)
		if m.Value.Kind == jsontree.Bool {
			return
		}
		s.Card = r.object(m.Value)
		if s.Card.Def == nil && s.Card.Seat != kernel.NoSeat {
			s.By, s.Card = s.Card.Seat, nil
		}
		return
	}
	s.Verb = verb
	switch verb {
	case scenario.Do:
		s.Action = r.action(m.Value)
	case scenario.Pass:
		if m.Value.Kind != jsontree.Bool {
			s.By = r.seat(m.Value)
		}
	case scenario.Resolve:
		r.Flag(m.Value)
	case scenario.Until:
		s.Phase = r.phase(m.Value)
	case scenario.Expect:
		s.Expect = r.expectation(m.Value)
		if s.Expect.Fault != "" {
			r.Errorf(m.Value, `a fault ends the scenario, so it belongs in the last "expect"`)
		} else if s.Expect.Asked != nil {
			r.Errorf(m.Value, `an unanswered prompt ends the scenario, so "asked" belongs in the last "expect"`)
		}
	default:
		s.Card = r.cardName(m.Value)
		if m.Value.Kind == jsontree.Null || s.Card.Def == nil && s.Card.Seat != kernel.NoSeat {
			r.Errorf(m.Value, "expected a card")
		}
	}
}

func (r *scenarioReader) action(n *node) *kernel.Ability {
	if e := lookup(r.l, r.Reader, r.l.entries[actionKind], n); e != nil {
		return e.ability
	}
	return nil
}

func (r *scenarioReader) phase(n *node) *kernel.Phase {
	e := lookup(r.l, r.Reader, r.l.entries[phaseKind], n)
	if e == nil {
		return nil
	}
	if !slices.Contains(r.l.rules.Phases, e.phase) {
		r.Errorf(n, "the rules do not list the phase %q", e.id)
	}
	return e.phase
}

var (
	outcomeKeys = []string{"log", "fault", "stack", "winner", "ranks", "over", "reason", "asked"}
	faultKinds  = map[string]view.FaultKind{
		"steps": "steps", "depth": "depth", "memory": "memory", "index": "index",
		"nil": "nil", "divide": "divide", "cycle": "cycle", "panic": "panic",
	}
)

func (r *scenarioReader) expectation(n *node) scenario.Expectation {
	want := scenario.Expectation{
		Position: r.position(n, true), Fault: decode.Word(r.Reader, n.Get("fault"), faultKinds, ""),
		Log: r.texts(n.Get("log")), Stack: r.texts(n.Get("stack")), Over: r.optionalFlag(n.Get("over")), Reason: r.Text(n.Get("reason")),
	}
	if asked := n.Get("asked"); asked != nil {
		want.Asked = new(r.seat(asked))
		if want.Fault != "" {
			r.Errorf(asked, "nobody is asked after a fault: expect one or the other")
		}
	}
	switch winner := n.Get("winner"); {
	case winner == nil:
	case winner.Kind == jsontree.Null || winner.Text == "draw":
		want.Winners = []kernel.Seat{}
	default:
		want.Winners = r.seatList(winner)
	}
	for _, rank := range decode.OneOrMany(n.Get("ranks")) {
		want.Ranks = append(want.Ranks, r.Number(rank, 0, kernel.MaxSeats, 1))
	}
	return want
}

func (r *scenarioReader) texts(n *node) *[]string {
	if n == nil {
		return nil
	}
	var list []string
	for _, item := range decode.OneOrMany(n) {
		list = append(list, r.Text(item))
	}
	return &list
}

func (r *scenarioReader) optionalFlag(n *node) *bool {
	if n == nil {
		return nil
	}
	return new(r.Flag(n))
}

func (r *scenarioReader) position(n *node, expected bool) scenario.Position {
	p := scenario.Position{Active: kernel.NoSeat, At: cmp.Or(n, &node{Span: diag.Span{}}).Span}
	known := []string{"game", "p1", "p2"}
	if expected {
		known = append(known, outcomeKeys...)
	}
	for _, m := range r.Members(n) {
		switch seat, rest := r.seatOf(m.Key); {
		case m.Key.Text == "game" || seat != kernel.NoSeat && rest == "":
			p.Sides = append(p.Sides, r.side(&p, seat, m.Value, expected))
		case !slices.Contains(known, m.Key.Text):
			r.UnknownKey(m.Key, known)
		}
	}
	return p
}
