package kernel

import (
	"encoding/binary"
	"slices"
	"strconv"
)

// A SavedState is a settled state by name. Object ids and stamps belong to one
// game and not to a link, so they stay numbers. What can be worked out again,
// such as carriers, is left out.
type SavedState struct {
	savedFlow
	Random    [2]Hex64 `json:"random"`
	Digest    Hex64    `json:"digest"`
	Clock     stamp    `json:"clock"`
	Decisions int      `json:"decisions"`

	Stats   savedStats    `json:"stats,omitempty"`
	Players []savedPlayer `json:"players"`
	Cards   []savedCard   `json:"cards"`
	Piles   []savedPile   `json:"piles"`
	Ghosts  []ID          `json:"ghosts,omitempty"`
	Spare   []ID          `json:"spare,omitempty"`
	Texts   []exactText   `json:"texts,omitempty"`
	Looping []string      `json:"looping,omitempty"`

	Masked []savedMaskedValue `json:"masked,omitempty"`

	Lasting   []savedLasting `json:"lasting,omitempty"`
	Stack     []savedItem    `json:"stack,omitempty"`
	Pending   []savedItem    `json:"pending,omitempty"`
	Scheduled []savedItem    `json:"scheduled,omitempty"`

	Beliefs   []savedBelief `json:"beliefs,omitempty"`
	FirstMade ID            `json:"first_made,omitempty"`

	Outer *SavedState `json:"outer,omitempty"`
}

type savedFlow struct {
	Stage  string  `json:"stage"`
	Turn   int     `json:"turn"`
	Phase  string  `json:"phase"`
	Active Seat    `json:"active"`
	Holder Seat    `json:"holder"`
	Passed seatSet `json:"passed,omitempty"`
	Next   Seat    `json:"next"`
	// NextPhase is empty, but not nil, for the next turn.
	NextPhase    *string      `json:"next_phase,omitempty"`
	Reversed     bool         `json:"reversed,omitempty"`
	Leaving      bool         `json:"leaving,omitempty"`
	Unchecked    bool         `json:"unchecked,omitempty"`
	Restructured bool         `json:"restructured,omitempty"`
	Idle         int          `json:"idle,omitempty"`
	Sequel       *savedSequel `json:"sub_game,omitempty"`
	Finished     bool         `json:"finished,omitempty"`
	Ending       exactText    `json:"ending,omitempty"`
	Fault        *Fault       `json:"fault,omitempty"`
}

type savedSequel struct {
	After string   `json:"after"`
	Zone  string   `json:"zone"`
	Self  savedRef `json:"self,omitzero"`
	You   Seat     `json:"you"`
}

type savedPlayer struct {
	Stats savedStats `json:"stats,omitempty"`
	Rank  int8       `json:"rank,omitempty"`
	Fate  string     `json:"fate,omitempty"`
	Final int8       `json:"final,omitempty"`
}

type savedCard struct {
	ID         ID         `json:"id"`
	Card       string     `json:"card,omitempty"`
	Copies     *string    `json:"copies,omitempty"`
	Stats      savedStats `json:"stats,omitempty"`
	Host       ID         `json:"host,omitempty"`
	LastHost   savedRef   `json:"last_host,omitzero"`
	Stamp      stamp      `json:"stamp"`
	Seen       seatSet    `json:"seen,omitempty"`
	Position   int16      `json:"position,omitempty"`
	Owner      Seat       `json:"owner"`
	Keeper     Seat       `json:"keeper"`
	Controller Seat       `json:"controller"`
	Token      bool       `json:"token,omitempty"`
	FaceDown   bool       `json:"face_down,omitempty"`
	// A card's home is one of these, or else its owner.
	HomeSeat *Seat   `json:"home_seat,omitempty"`
	HomeZone string  `json:"home_zone,omitempty"`
	Mixture  mixture `json:"mixture,omitempty"`
}

type savedPile struct {
	Zone string `json:"zone"`
	// Seat is NoSeat for a shared zone.
	Seat  Seat `json:"seat"`
	Cards []ID `json:"cards"`
}

type savedStats map[string]savedValue

// A savedValue has the field for its stat's kind, so that a stat that has
// become another kind is noticed.
type savedValue struct {
	Int     *int64     `json:"int,omitempty"`
	Bool    *bool      `json:"bool,omitempty"`
	Decimal *decimal   `json:"decimal,omitempty"`
	Text    *exactText `json:"text,omitempty"`
	Word    *string    `json:"word,omitempty"`
	Card    *string    `json:"card,omitempty"`
	Cost    *string    `json:"cost,omitempty"`
	Extra   int32      `json:"extra,omitempty"`
	Seat    *Seat      `json:"seat,omitempty"`
}

// A decimal is stored as text, since JSON has no infinity.
type decimal float64

func (d decimal) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(d), 'g', -1, 64), nil
}

func (d *decimal) UnmarshalText(text []byte) error {
	f, err := strconv.ParseFloat(string(text), 64)
	*d = decimal(f)
	return err
}

type savedRef struct {
	ID    ID    `json:"id,omitempty"`
	Stamp stamp `json:"stamp,omitempty"`
	Item  stamp `json:"item,omitempty"`
}

type savedLasting struct {
	On       savedRef   `json:"on"`
	Source   savedRef   `json:"source,omitzero"`
	Stat     string     `json:"stat,omitempty"`
	Tag      string     `json:"tag,omitempty"`
	Op       string     `json:"op"`
	Amount   decimal    `json:"amount,omitempty"`
	Value    savedValue `json:"value,omitzero"`
	Layer    int16      `json:"layer,omitempty"`
	Bonus    *exactText `json:"bonus,omitempty"`
	Stacking string     `json:"stacking,omitempty"`
	Until    string     `json:"until"`
	You      Seat       `json:"you"`
	Stamp    stamp      `json:"stamp"`
}

type savedItem struct {
	Ability string     `json:"ability"`
	Aim     string     `json:"aim,omitempty"`
	Stamp   stamp      `json:"stamp,omitempty"`
	Self    savedRef   `json:"self,omitzero"`
	You     Seat       `json:"you"`
	X       int        `json:"x,omitempty"`
	Targets []savedRef `json:"targets,omitempty"`
	// Event is nil for a scheduled ability, which gets one when it matches.
	Event *savedEvent `json:"event,omitempty"`
}

type savedEvent struct {
	Kind      string   `json:"kind"`
	Subject   savedRef `json:"subject,omitzero"`
	Source    savedRef `json:"source,omitzero"`
	Player    Seat     `json:"player"`
	Amount    int      `json:"amount,omitempty"`
	Cancelled bool     `json:"cancelled,omitempty"`
	Stat      string   `json:"stat,omitempty"`
	From      string   `json:"from,omitempty"`
	To        string   `json:"to,omitempty"`
	Before    stamp    `json:"before,omitempty"`
}

// The words for the kernel's own enumerations, by value.
var (
	stageWords    = []string{"setting up", "beginning turn", "beginning phase", "acting", "ending phase", "over"}
	fateWords     = []string{"", "won", "lost"}
	opWords       = []string{"add", "mul", "set"}
	stackingWords = []string{"", "replace", "stack"}
	durationWords = []string{"forever", "end of phase", "end of turn", "your next turn", "while here"}
)

func (r *Rules) saveState(s *state) *SavedState {
	// The shell gives the state's readers, and runs no body.
	g := &Game{state: *s, rules: r}
	saved := &SavedState{
		savedFlow: g.saveFlow(), Digest: Hex64(s.digest), Clock: s.clock, Decisions: s.decisions,
		Stats: g.saveStats(TheGame), Cards: []savedCard{}, Piles: []savedPile{},
		Ghosts: slices.Clone(s.lastKnownIDs), Spare: slices.Clone(s.freeLastKnownIDs), Texts: exactTexts(s.texts), Looping: slices.Clone(s.suspects),
		Stack: g.saveItems(s.stack, true), Pending: g.saveItems(s.pending, true), Scheduled: g.saveItems(s.scheduled, false),
		Beliefs: g.saveBeliefs(), FirstMade: s.firstMade,
	}
	saved.Masked = g.saveMaskedValues()
	random, _ := s.rng.MarshalBinary()
	random = random[len(random)-16:]
	saved.Random = [2]Hex64{Hex64(binary.BigEndian.Uint64(random)), Hex64(binary.BigEndian.Uint64(random[8:]))}
	for seat := range Seat(s.seats) {
		st := s.standings[seat]
		saved.Players = append(saved.Players, savedPlayer{g.saveStats(Player(seat)), st.rank, fateWords[s.outcomeOf(seat)], st.final})
	}
	for id := firstPlayer + ID(s.seats); int(id) < len(s.objects); id++ {
		saved.Cards = append(saved.Cards, g.saveCard(id))
	}
	for z, holder := range g.everyPile() {
		if pile := g.Pile(z, holder); len(pile) > 0 {
			saved.Piles = append(saved.Piles, savedPile{z.Qualified(), holder, slices.Clone(pile)})
		}
	}
	for i := range s.lasting {
		saved.Lasting = append(saved.Lasting, g.saveLasting(&s.lasting[i]))
	}
	if s.outer != nil {
		saved.Outer = r.saveState(s.outer)
	}
	return saved
}

func (g *Game) saveFlow() savedFlow {
	f := savedFlow{
		Stage: stageWords[g.stage], Turn: g.turn, Phase: g.Phase().Qualified(),
		Active: g.active, Holder: g.priority, Passed: g.passed, Next: g.nextSeat,
		Reversed: g.reversed, Leaving: g.phaseEnding, Unchecked: g.needsCheck, Restructured: g.hasStolenOrCopied,
		Idle: g.resolutions, Finished: g.finished, Ending: exactText(g.drawReason), Fault: g.fault,
	}
	if int(g.nextPhase) == len(g.rules.Phases) {
		f.NextPhase = new("")
	} else if g.nextPhase >= 0 {
		f.NextPhase = new(g.rules.Phases[g.nextPhase].Qualified())
	}
	if s := g.pendingSubGame; s.after != 0 {
		f.Sequel = &savedSequel{g.rules.abilityName(s.after - 1), g.saveZone(s.zone), saveRef(s.self), s.you}
	}
	return f
}

func (g *Game) saveZone(index int8) string {
	if index == noZone {
		return ""
	}
	return g.rules.Zones[index].Qualified()
}

func saveRef(r Ref) savedRef { return savedRef{r.id, r.stamp, r.item} }

func (g *Game) saveCard(id ID) savedCard {
	o := &g.objects[id]
	c := savedCard{
		ID: id, Card: g.PrintedDef(id).Qualified(), Stats: g.saveStats(id), Host: o.host, Stamp: o.stamp,
		Seen: o.seen, Position: o.position, Owner: o.owner, Keeper: o.baseController, Controller: o.controller,
		Token: g.IsToken(id), FaceDown: g.FaceDown(id), Mixture: o.mixture,
	}
	if o.shufflePool < 0 {
		c.HomeZone = g.rules.Zones[^o.shufflePool].Qualified()
	} else if Seat(o.shufflePool) != max(o.owner, 0) {
		c.HomeSeat = new(Seat(o.shufflePool))
	}
	if o.def != o.printed {
		c.Copies = new(g.Def(id).Qualified())
	}
	for _, h := range g.lastHosts {
		if h.lastKnown == id {
			c.LastHost = saveRef(h.host)
		}
	}
	return c
}

func (g *Game) saveStats(id ID) (stats savedStats) {
	row := g.objects[id].row
	if row == 0 {
		return nil
	}
	stats = savedStats{}
	for _, st := range g.rules.Stats {
		if v := g.values[row+st.index]; v != 0 {
			stats[st.Qualified()] = g.saveValue(st, v^unsetBit)
		}
	}
	return stats
}

func (g *Game) saveValue(st *Stat, v Value) savedValue {
	switch st.Kind {
	case BoolStat:
		return savedValue{Bool: new(v != 0)}
	case DecimalStat:
		return savedValue{Decimal: new(decimal(v.Float()))}
	case TextStat:
		return savedValue{Text: new(exactText(g.Show(st, v)))}
	case EnumStat:
		return savedValue{Word: new(st.Choices[v])}
	case DefStat:
		return savedValue{Card: new(g.rules.defs[v].Qualified())}
	case CostStat:
		saved := savedValue{Cost: new(""), Extra: int32(v)}
		for key, cost := range g.rules.costValues {
			if cost == v-Value(saved.Extra) {
				*saved.Cost = key
			}
		}
		return saved
	case SeatStat:
		return savedValue{Seat: new(Seat(v))}
	default:
		return savedValue{Int: new(int64(v))}
	}
}

func (g *Game) saveLasting(l *lastingChange) savedLasting {
	c := l.change
	saved := savedLasting{
		On: saveRef(l.on), Source: saveRef(l.source), Op: opWords[c.Op], Amount: decimal(c.Amount), Layer: c.Layer,
		Stacking: stackingWords[c.Stacking], Until: durationWords[l.until], You: l.you, Stamp: l.stamp,
	}
	if name := g.rules.propertySymbol(l.property).Qualified(); l.property.isTag() {
		saved.Tag, saved.Value.Bool = name, new(c.Value != 0)
	} else if saved.Stat = name; c.Op == Set {
		saved.Value = g.saveValue(g.rules.Stats[l.property], c.Value)
	}
	if c.Bonus != nil {
		saved.Bonus = new(exactText(c.Bonus.Name))
	}
	return saved
}

func (g *Game) saveItems(items []item, withEvents bool) (list []savedItem) {
	for i := range items {
		it := &items[i]
		saved := savedItem{Ability: g.rules.abilityName(it.ability), Stamp: it.stamp, Self: saveRef(it.self), You: it.you, X: it.x}
		if it.targeting != it.ability {
			saved.Aim = g.rules.abilityName(it.targeting)
		}
		for _, r := range g.refsOf(it.targets) {
			saved.Targets = append(saved.Targets, saveRef(r))
		}
		if withEvents {
			saved.Event = g.saveEvent(&it.event)
		}
		list = append(list, saved)
	}
	return list
}

func (g *Game) saveEvent(e *Event) *savedEvent {
	saved := &savedEvent{
		Kind: g.Kind(e).Qualified(), Subject: saveRef(e.Subject), Source: saveRef(e.Source), Player: e.Player,
		Amount: e.Amount, Cancelled: e.Cancelled, From: g.saveZone(e.from), To: g.saveZone(e.to), Before: e.before,
	}
	if g.Kind(e) == g.rules.Builtin.Change {
		saved.Stat = g.rules.Stats[e.stat].Qualified()
	}
	return saved
}
