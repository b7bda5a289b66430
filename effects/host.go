package effects

import (
	"strings"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A host runs the bodies of one game.
type host struct {
	game    *kernel.Game
	program *program
	loaded  []atomic.Pointer[code]
	self    Game
	full    body.Budget
	// fullWork is the full budget as work, with the price of starting a body.
	fullWork int64

	// now is the innermost running body, or else idle.
	now  *level
	idle level

	objects []*object
	// seats has the player in each seat, from NoSeat on, and room to spare a check.
	seats   [32]Player
	cards   arena[Card]
	players arena[Player]
	targets arena[Target]
	ids     arena[kernel.ID]
	used    usage
	refs    []kernel.Ref
}

// usage is how much of each arena is lent out.
type usage struct{ cards, players, targets, ids int32 }

// A level is one running body.
type level struct {
	budget body.Budget
	body   kernel.Body
	self   kernel.ID
	you    kernel.Seat
	query  bool
	frame  *kernel.Frame
	h      *host
	// used is the usage when the body started.
	used usage
	// outer is the body that this one runs inside, and inner the place for the next. From
	// shallow on, deeper is that place instead, so that enter takes its slow way.
	outer, inner, deeper *level
	depth                int
	// names are those that an effect has read.
	names kernel.NameReads
}

// An arena lends out slices. Bodies keep no state, so all that one has borrowed
// is free again when it returns.
type arena[T any] []T

func (a *arena[T]) borrow(n int, used *int32) []T {
	start := int(*used)
	end := start + n
	if end > len(*a) {
		*a = make([]T, 2*end+32)
	}
	*used = int32(end)
	return (*a)[start:end:end]
}

// maxNesting is how many bodies may run inside one another.
const maxNesting = 200

// enter starts a body, and returns its place, its code and its card.
func (h *host) enter(b kernel.Body, self kernel.ID, you kernel.Seat, f *kernel.Frame, query bool) (*level, *code, Card) {
	l, c := h.now.inner, h.loaded[b].Load()
	if l == nil || c == nil || uint(self) >= uint(len(h.objects)) {
		return h.enterFirst(b, self, you, f, query)
	}
	card := Card{handle{h.objects[self]}}
	h.now, l.frame = l, f
	l.budget, l.body, l.self, l.you, l.query, l.used = h.full, b, self, you, query, h.used
	return l, c, card
}

// enterFirst makes what enter lacks.
func (h *host) enterFirst(b kernel.Body, self kernel.ID, you kernel.Seat, f *kernel.Frame, query bool) (*level, *code, Card) {
	now := h.now
	if now.depth == maxNesting {
		body.Raise(body.Depth, "bodies run inside one another too deeply: the limit is 200")
	}
	if now.deeper == nil {
		now.deeper = &level{h: h, outer: now, depth: now.depth + 1}
	}
	if now.depth < shallow {
		now.inner = now.deeper
	} else {
		h.checkOpenBodies()
	}
	if h.loaded[b].Load() == nil {
		h.now = now.deeper // It is to blame if it cannot be loaded.
		h.now.budget, h.now.body = h.full, b
		h.program.load(b)
		h.now = now
	}
	h.reach(self)
	l := now.deeper
	h.now, l.frame = l, f
	l.budget, l.body, l.self, l.you, l.query, l.used = h.full, b, self, you, query, h.used
	return l, h.loaded[b].Load(), Card{handle{h.objects[self]}}
}

// shallow is how many bodies may run inside one another before their sum is looked at.
const shallow = 3

// checkOpenBodies stops a game whose running bodies have spent too much together. Each pays
// the game only as it ends, and holds its memory until then.
func (h *host) checkOpenBodies() {
	var work, memory int64
	for l := h.now; l.depth > 0; l = l.outer {
		work += h.spent(l)
		memory += h.program.limits.Memory - l.budget.Left().Memory
	}
	if memory > 2*max(h.program.limits.Memory, body.DefaultLimits().Memory) {
		work = h.game.Rules().Work + 1
	}
	h.game.Spend(work)
	h.game.Spend(-work) // They are charged as they end.
}

// bodyWork is the price of starting a body.
const bodyWork = 80

// spent is what a body has cost the game so far. It is apart from leave so that both inline.
func (h *host) spent(l *level) int64 { return h.fullWork - l.budget.WorkLeft() }

func (h *host) leave(l *level) { h.now, h.used = l.outer, l.used }

func (h *host) Effect(b kernel.Body, f *kernel.Frame) {
	l, c, self := h.enter(b, f.Self, f.You, f, false)
	if l.names.Used {
		l.names.Reset()
	}
	c.effect(&l.budget, h.self, self, h.player(f.You), h.targetsOf(f), Event{l})
	if l.depth == 1 {
		h.game.Spend(h.spent(l))
		h.leave(l)
		return
	}
	// The effect that set this one off pays for it, or a loop could multiply its budget.
	h.game.Spend(bodyWork)
	h.leave(l)
	h.now.budget.Absorb(&l.budget, &h.full)
}

func (h *host) Test(b kernel.Body, f *kernel.Frame) bool {
	l, c, self := h.enter(b, f.Self, f.You, f, true)
	ok := c.test(&l.budget, h.self, self, h.player(f.You), h.targetsOf(f), Event{l})
	h.game.Spend(h.spent(l))
	h.leave(l)
	return ok
}

func (h *host) Condition(b kernel.Body, self kernel.ID, you kernel.Seat) bool {
	l, c, card := h.enter(b, self, you, nil, true)
	ok := c.condition(&l.budget, h.self, card, h.player(you))
	h.game.Spend(h.spent(l))
	h.leave(l)
	return ok
}

func (h *host) Select(b kernel.Body, cards []kernel.ID, you kernel.Seat, selected []kernel.ID) []kernel.ID {
	l, c, _ := h.enter(b, 0, you, nil, true)
	h.reach(h.game.LastID())
	condition, player, n := c.condition, h.player(you), len(selected)
	selected = append(selected, cards...)
	for i := len(cards) - 1; i >= 0; i-- {
		l.budget, l.self, h.used = h.full, cards[i], l.used
		selected[n] = cards[i]
		// Counting, where an if could append, spares a branch that goes either way.
		n += int(kernel.Bool(condition(&l.budget, h.self, Card{handle{h.objects[cards[i]]}}, player)))
		h.game.Spend(h.spent(l))
	}
	h.leave(l)
	return selected[:n]
}

func (h *host) List(b kernel.Body, you kernel.Seat, cards []kernel.ID) []kernel.ID {
	l, c, _ := h.enter(b, 0, you, nil, true)
	for _, card := range c.list(&l.budget, h.self, Card{}, h.player(you)) {
		cards = append(cards, card.id())
	}
	h.game.Spend(h.spent(l))
	h.leave(l)
	return cards
}

func (h *host) Filter(b kernel.Body, self kernel.ID, you kernel.Seat, it kernel.ID) (ok bool) {
	l, c, card := h.enter(b, self, you, nil, true)
	if t := h.target(it); c.cardFilter != nil {
		ok = c.cardFilter(&l.budget, h.self, card, h.player(you), t.Card)
	} else {
		ok = c.playerFilter(&l.budget, h.self, card, h.player(you), t.Player)
	}
	h.game.Spend(h.spent(l))
	h.leave(l)
	return ok
}

func (h *host) Number(b kernel.Body, self kernel.ID, you kernel.Seat, it kernel.ID) (n float64) {
	l, c, card := h.enter(b, self, you, nil, true)
	if c.count != nil {
		n = float64(c.count(&l.budget, h.self, card, h.player(you), h.target(it)))
	} else {
		n = c.formula(&l.budget, h.self, card, h.player(you), h.target(it))
	}
	h.game.Spend(h.spent(l))
	h.leave(l)
	return n
}

func (h *host) Running() kernel.Body { return h.now.body }

func (h *host) RunningCards() (cards []kernel.ID) {
	for l := h.now; l.depth > 0; l = l.outer {
		cards = append(cards, l.self)
	}
	return cards
}

func (h *host) Recover(recovered any) *kernel.Fault {
	if f, ok := recovered.(*kernel.Fault); ok {
		recovered = &body.Fault{Kind: body.FaultKind(f.Kind), Message: f.Message}
	}
	l, unit := &level{}, (*body.Unit)(nil)
	if h.now.depth > 0 {
		l = h.now
		unit = h.program.units[l.body-1]
	}
	caught := l.budget.Caught(recovered, unit, h.program.limits)
	f := &kernel.Fault{Kind: view.FaultKind(caught.Kind), Message: strings.ToValidUTF8(caught.Message, "\uFFFD")}
	if unit != nil {
		h.program.sources.Blame(f, l.body, caught.Place)
	}
	for l := h.now; l != nil; l = l.outer {
		l.names.Reset()
	}
	h.now, h.used = &h.idle, usage{}
	return f
}

func (h *host) targetsOf(f *kernel.Frame) []Target {
	if len(f.Targets) == 0 {
		return nil
	}
	return h.someTargets(f)
}

func (h *host) someTargets(f *kernel.Frame) []Target {
	targets := h.targets.borrow(len(f.Targets), &h.used.targets)
	for i, r := range f.Targets {
		targets[i] = h.targetOf(r)
	}
	return targets
}

// changing guards every call that changes the game, rolls or prompts. The check
// refuses such calls in a query wherever it can see them.
func (h *host) changing() {
	if h.now.query {
		panic(errQuery)
	}
}

// Panicking with a ready value lets changing inline.
var errQuery = &body.Fault{Kind: body.Panic, Message: "a query may not change the game, roll or prompt"}

// charge counts the work and memory of a list of n handles.
func (h *host) charge(n int) {
	b := &h.now.budget
	b.Alloc(n, 8)
	b.Scan(n * 8)
}

// literal resolves a string that was no constant, in the running body's pack.
func (h *host) literal(kind body.LiteralKind, text string) body.Value {
	h.now.budget.Scan(len(text))
	h.now.budget.Spend(literalSteps)
	v, err := h.program.units[h.now.body-1].Scope.Literal(kind, text)
	if err != nil {
		body.Raise(body.Panic, err.Error())
	}
	return v
}

// literalSteps is what looking a string up costs, on top of its length.
const literalSteps = 2
