package kernel

import (
	"errors"
	"math/rand/v2"
	"slices"
)

// A running body cannot be copied, so a bot's world is reached by playing the last
// steps again. Were that done with the real cards, dice and answers, the body's
// variables would carry secrets past the prompt: a die that it rolled, a card that it
// read. So the real steps are played once, only to take down what the seat saw. All
// other runs follow a history that is made up, and history.go searches for those in
// which the seat sees the same.

// A Stretch is a run of steps that is played again as a whole. It lasts while triggers
// are pending, since nobody has been told of those.
type Stretch struct {
	start *state
	// given are the answers since the start, without those that are still secret.
	given []SeatAnswer
}

// A SeatAnswer is one seat's answer.
type SeatAnswer struct {
	Seat   Seat
	Option int
}

// maxStretch is how many steps a stretch may have.
const maxStretch = 48

// endsStretch reports whether a stretch is over after so many steps.
func (g *Game) endsStretch(start *state, steps int) bool {
	return len(g.pending) == 0 || g.Over() || steps >= maxStretch || g.SubGames() != start.subGames()
}

// A replayer plays a stretch again for one seat.
type replayer struct {
	Stretch
	seat Seat
	// toPrompt is set if the stretch is unfinished, and waits for the seat's answer.
	toPrompt bool
	table    *Game
	// rules are the real ones, and known those without the secrets that cards print.
	rules, known *Rules

	// real is what the seat saw, and latest what it sees in the last run.
	real, latest transcript
	search       historySearch
	runs         int
	replay
}

// A transcript is what a seat sees of a stretch.
type transcript struct {
	// lines has its prompts and their options too.
	lines []string
	shown []shownCard
	// prompts counts the seat's. lying has, by index of the real shown cards, which card of this
	// run lay where that one did at a prompt.
	prompts int
	lying   map[int]shownCard
	// complete is set if the run ended where the stretch does.
	complete bool
}

// A shownCard is one that the seat comes to know.
type shownCard struct {
	id ID
	// shuffle is the number of the last shuffle that it was in, or zero for none.
	shuffle int
	// prompt counts to the first at which the seat saw where it lay, if there was one, and place is where.
	prompt int
	place  place
	def    int32
	token  objectFlags
	// values and lasting are those that it had while hidden, and the seat now sees.
	values  []Value
	lasting []lastingChange
}

type place struct {
	zone     *Zone
	holder   Seat
	position int
}

// A replay is one run of a stretch.
type replay struct {
	// history is nil for the real run.
	history *history
	// arrive answers the seat's prompt, and is nil from then on. Later ones go to then.
	arrive func(*Prompt) int
	then   Decider
	// secrets gives the others' answers in a secret choice that the prompt is part of.
	secrets rand.PCG
	// into takes what the seat sees, unless it is nil.
	into *transcript

	// draws are the random numbers and the others' answers so far.
	draws    []draw
	shuffles int
	// lastShuffle and visible are by object.
	lastShuffle []int
	visible     []bool
	// next has how far each seat has come in the given answers.
	next [MaxSeats]int
}

func (r *replayer) reset(real *Game, s Stretch, seat Seat, toPrompt bool, seed uint64) {
	if r.table == nil {
		r.table = NewGame(real.rules, real.newRunner)
	}
	r.Stretch, r.seat, r.toPrompt = s, seat, toPrompt
	r.rules, r.known = real.rules, real.rulesKnownTo(seat)
	r.search = historySearch{random: generator(seed), found: r.search.found[:0]}
}

var (
	errArrived = errors.New("at the prompt")
	errAstray  = errors.New("the steps went another way")
)

// witness plays a history, or with nil the real stretch, and takes down what the seat sees.
func (r *replayer) witness(h *history, into *transcript) {
	*into = transcript{lines: into.lines[:0], shown: into.shown[:0]}
	_, err := r.play(replay{history: h, into: into, arrive: stopAtPrompt})
	r.countWork()
	into.complete = r.toPrompt && err == errArrived || !r.toPrompt && err == nil
}

// playAny plays a fresh history of a finished stretch unwatched, and reports whether that came to its end.
func (r *replayer) playAny() bool {
	_, err := r.play(replay{history: &history{deal: r.search.random.Uint64()}, arrive: stopAtPrompt})
	return err == nil
}

func stopAtPrompt(*Prompt) int {
	Interrupt(errArrived)
	return 0
}

// countWork charges the search with what a history has done since its last decision.
func (r *replayer) countWork() {
	if r.history != nil && r.into != nil {
		r.search.work += r.table.workDone()
	}
}

// play goes to the end of the stretch, or to that of the step which has the prompt.
func (r *replayer) play(how replay) (arrived bool, err error) {
	g := r.table
	how.draws, how.lastShuffle, how.visible = r.draws[:0], r.lastShuffle[:0], r.visible[:0]
	r.replay = how
	r.runs++
	g.restore(r.start)
	g.useRules(r.rules)
	g.setBudget(r.rules.Work)
	g.logBytes, g.logBytesAtDecision = 0, 0
	if h := r.history; h != nil {
		g.useRules(r.known)
		g.guess(r.seat, h.deal)
		g.replayer = r
		r.placeFaces()
	}
	if r.into != nil {
		for id := range ID(len(g.objects)) {
			r.visible = append(r.visible, g.Sees(r.seat, id))
		}
		g.observer = r.observe
	}
	g.decider = r
	for steps := 1; ; steps++ {
		err = g.Step()
		if err != nil || r.arrive == nil || g.endsStretch(r.start, steps) {
			break
		}
	}
	g.observer, g.replayer = nil, nil
	return r.arrive == nil, err
}

func (r *replayer) observe(l Line) {
	text, ok := l.Read(r.seat)
	if ok {
		r.note(text)
	}
	g := r.table
	if r.history != nil {
		r.search.work += lineWork + int64(len(g.objects))
	}
	for id := range ID(min(len(g.objects), len(r.visible))) {
		visible := g.Sees(r.seat, id)
		if visible && !r.visible[id] && g.objects[id].flags&lastKnown == 0 {
			r.show(id)
		}
		r.visible[id] = visible
	}
	// A card that is made in sight has its face from the history's dice, not from its deal.
	for id := ID(len(r.visible)); int(id) < len(g.objects); id++ {
		r.visible = append(r.visible, g.Sees(r.seat, id))
	}
}

func (r *replayer) note(text string) {
	r.into.lines = append(r.into.lines, text)
	if r.history != nil && len(r.into.lines) > 2*len(r.real.lines)+32 {
		Interrupt(errAstray)
	}
}

func (r *replayer) show(id ID) {
	g, o := r.table, &r.table.objects[id]
	card := r.cardAt(id)
	card.def, card.token = o.def, o.flags&token
	if r.history == nil {
		card.values, card.lasting = g.visibleValues(r.seat, id, r.start)
	}
	r.into.shown = append(r.into.shown, card)
}

func (r *replayer) cardAt(id ID) shownCard {
	card := shownCard{id: id}
	if int(id) < len(r.lastShuffle) {
		card.shuffle = r.lastShuffle[id]
	}
	return card
}

// notePlaces follows the cards that a prompt's view shows in their piles, as after a search of a deck.
func (r *replayer) notePlaces() {
	g, t := r.table, r.into
	t.prompts++
	for i := range r.real.shown {
		switch card := &r.real.shown[i]; {
		case r.history == nil:
			z := g.Zone(card.id)
			shownAgain := slices.ContainsFunc(r.real.shown[i+1:], func(later shownCard) bool { return later.id == card.id })
			if card.prompt == 0 && !shownAgain && z != nil && z.Sight != Everyone && g.Sees(r.seat, card.id) {
				card.prompt, card.place = t.prompts, place{z, g.Controller(card.id), g.Position(card.id)}
			}
		case card.prompt == t.prompts:
			if t.lying == nil {
				t.lying = map[int]shownCard{}
			}
			t.lying[i] = r.cardAt(g.At(card.place.zone, card.place.holder, card.place.position))
		}
	}
}

func (r *replayer) notePrompt(p *Prompt) {
	g := r.table
	r.notePlaces()
	text, _ := g.newLine(allSeats, p.Text, p.Source).Read(r.seat)
	r.note(p.Kind.String() + " " + text + " " + promptRange(p))
	for i, o := range p.Options {
		label, _ := g.label(p, i).Read(r.seat)
		r.note(label + g.whereabouts(r.seat, o.Object))
	}
}

// Decide implements [Decider].
func (r *replayer) Decide(p *Prompt) int {
	if r.arrive == nil {
		return r.then.Decide(p)
	}
	r.countWork()
	if p.Seat == r.seat && r.into != nil {
		r.notePrompt(p)
	}
	at := r.peek(p.Seat)
	if at < len(r.given) {
		r.next[p.Seat] = at + 1
	}
	switch {
	case at < len(r.given) && (p.Seat == r.seat || r.history == nil):
		return r.given[at].Option
	case p.Seat == r.seat:
		arrive := r.arrive
		r.arrive, r.table.observer, r.table.replayer = nil, nil, nil
		return arrive(p)
	case r.history == nil || r.toPrompt && r.peek(r.seat) == len(r.given) && askedBefore(p, r.seat):
		return below(&r.secrets, p.Len())
	}
	return r.draw(p.Len())
}

// peek returns the index of a seat's next given answer, or their number if it has none.
func (r *replayer) peek(seat Seat) int {
	at := r.next[seat]
	for at < len(r.given) && r.given[at].Seat != seat {
		at++
	}
	return at
}

// askedBefore reports whether p is part of a secret choice in which seat is still to be asked.
func askedBefore(p *Prompt, seat Seat) bool {
	index := func(of Seat) int { return slices.IndexFunc(p.Together, func(q Prompt) bool { return q.Seat == of }) }
	return index(p.Seat) < index(seat)
}

// draw returns the history's next number below n.
func (r *replayer) draw(n int) int {
	h := r.history
	d := draw{value: mix(spreadSeed(h.deal), uint64(len(r.draws))), options: n}
	if len(r.draws) < len(h.draws) {
		d.value = h.draws[len(r.draws)].value
	}
	if r.into != nil {
		d.line = len(r.into.lines)
	}
	r.draws = append(r.draws, d)
	return int(d.value % uint64(n))
}

// shuffled is told of each shuffle in a history.
func (r *replayer) shuffled(pile []ID) {
	r.shuffles++
	for _, id := range pile {
		for int(id) >= len(r.lastShuffle) {
			r.lastShuffle = append(r.lastShuffle, 0)
		}
		r.lastShuffle[id] = r.shuffles
	}
	r.placeFaces()
}

// placeFaces follows the deal and each shuffle. It makes the cards that the history is
// going to show those that the seat was shown, which chance would hardly ever do.
func (r *replayer) placeFaces() {
	g := r.table
	var placed []ID
	for _, want := range r.history.faces {
		if int(want.id) >= len(g.objects) || g.Sees(r.seat, want.id) || want.shuffle != r.cardAt(want.id).shuffle {
			continue
		}
		if want.shuffle == r.shuffles {
			g.putFace(r.seat, &want, placed)
		}
		placed = append(placed, want.id)
	}
	if placed != nil {
		g.inForceChanged()
	}
}
