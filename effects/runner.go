package effects

import (
	"strings"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A runner runs the bodies of one game. It implements [kernel.Runner].
type runner struct {
	game       *kernel.Game
	program    *program
	loaded     []atomic.Pointer[loadedBody]
	self       Game
	fullBudget body.Budget
	// fullBudgetWork is the full budget as work, with the price of starting a body.
	fullBudgetWork int64

	// current is the innermost running body, or else idle.
	current *call
	idle    call

	objects []*object
	// seats has the player in each seat, from NoSeat on. Its size spares a bounds check.
	seats    [32]Player
	cards    arena[Card]
	players  arena[Player]
	targets  arena[Target]
	ids      arena[kernel.ID]
	used     arenaUsage
	refs     []kernel.Ref
	attached []kernel.ID
	literals literalCache
}

// arenaUsage is how much of each arena is lent out.
type arenaUsage struct{ cards, players, targets, ids int32 }

// A call is the stack frame of one running body. Frames are allocated once and reused.
type call struct {
	body  kernel.Body
	self  kernel.ID
	you   kernel.Seat
	query bool
	frame *kernel.Frame
	run   *runner
	// used is the arenas' usage when the body started.
	used arenaUsage
	// outer is the caller's frame, and deeper the frame for a callee. inner is the same as
	// deeper, but nil from uncheckedDepth on, which sends enter down its slow path.
	outer, inner, deeper *call
	depth                int
	// names has the names of cards that an effect has read, for masking its text.
	names  kernel.NameReads
	budget body.Budget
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

// enter starts a body, and returns its frame, its code and its card.
func (run *runner) enter(b kernel.Body, self kernel.ID, you kernel.Seat, f *kernel.Frame, query bool) (*call, *loadedBody, Card) {
	top, c := run.current.inner, run.loaded[b].Load()
	if top == nil || c == nil || uint(self) >= uint(len(run.objects)) {
		return run.enterSlow(b, self, you, f, query)
	}
	card := Card{handle{run.objects[self]}}
	run.current, top.frame = top, f
	top.budget.Refill(&run.fullBudget)
	top.body, top.self, top.you, top.query, top.used = b, self, you, query, run.used
	return top, c, card
}

// enterSlow is enter when a frame, the code or the card's object is missing, or the stack is deep.
func (run *runner) enterSlow(b kernel.Body, self kernel.ID, you kernel.Seat, f *kernel.Frame, query bool) (*call, *loadedBody, Card) {
	current := run.current
	if current.depth == maxNesting {
		body.Raise(body.Depth, "bodies run inside one another too deeply: the limit is 200")
	}
	if current.deeper == nil {
		current.deeper = &call{run: run, outer: current, depth: current.depth + 1}
	}
	if current.depth < uncheckedDepth {
		current.inner = current.deeper
	} else {
		run.checkRunningBodies()
	}
	if run.loaded[b].Load() == nil {
		run.current = current.deeper // A fault in loading is reported at this body.
		run.current.budget, run.current.body = run.fullBudget, b
		run.program.load(b)
		run.current = current
	}
	run.ensureObjects(self)
	top := current.deeper
	run.current, top.frame = top, f
	top.budget.Refill(&run.fullBudget)
	top.body, top.self, top.you, top.query, top.used = b, self, you, query, run.used
	return top, run.loaded[b].Load(), Card{handle{run.objects[self]}}
}

// uncheckedDepth is how many bodies may run inside one another before their total cost is checked.
const uncheckedDepth = 3

// checkRunningBodies stops a game whose running bodies have spent too much together. Each pays
// the game only as it ends, and holds its memory until then.
func (run *runner) checkRunningBodies() {
	var work, memory int64
	for c := run.current; c.depth > 0; c = c.outer {
		work += run.spent(c)
		memory += run.program.limits.Memory - c.budget.Left().Memory
	}
	if memory > 2*max(run.program.limits.Memory, body.DefaultLimits().Memory) {
		work = run.game.Rules().Work + 1
	}
	run.game.Spend(work)
	run.game.Spend(-work) // They are charged as they end.
}

// bodyStartCost is the price of starting a body.
const bodyStartCost = 80

// spent is what a body has cost the game so far. It is separate from leave so that both inline.
func (run *runner) spent(top *call) int64 { return run.fullBudgetWork - top.budget.WorkLeft() }

func (run *runner) leave(top *call) { run.current, run.used = top.outer, top.used }

func (run *runner) Effect(b kernel.Body, f *kernel.Frame) {
	top, c, self := run.enter(b, f.Self, f.You, f, false)
	if top.names.Used {
		top.names.Reset()
	}
	c.effect(&top.budget, run.self, self, run.player(f.You), run.targetsOf(f), Event{top})
	if top.depth == 1 {
		run.game.Spend(run.spent(top))
		run.leave(top)
		return
	}
	// The effect that called this one pays for it, or a loop could multiply its budget.
	run.game.Spend(bodyStartCost)
	run.leave(top)
	run.current.budget.Absorb(&top.budget, &run.fullBudget)
}

func (run *runner) Test(b kernel.Body, f *kernel.Frame) bool {
	top, c, self := run.enter(b, f.Self, f.You, f, true)
	ok := c.test(&top.budget, run.self, self, run.player(f.You), run.targetsOf(f), Event{top})
	run.game.Spend(run.spent(top))
	run.leave(top)
	return ok
}

func (run *runner) Condition(b kernel.Body, self kernel.ID, you kernel.Seat) bool {
	top, c, card := run.enter(b, self, you, nil, true)
	ok := c.condition(&top.budget, run.self, card, run.player(you))
	run.game.Spend(run.spent(top))
	run.leave(top)
	return ok
}

func (run *runner) Select(b kernel.Body, cards []kernel.ID, you kernel.Seat, selected []kernel.ID) []kernel.ID {
	top, c, _ := run.enter(b, 0, you, nil, true)
	run.ensureObjects(run.game.LastID())
	condition, player, n := c.condition, run.player(you), len(selected)
	selected = append(selected, cards...)
	for i := len(cards) - 1; i >= 0; i-- {
		top.budget.Refill(&run.fullBudget)
		top.self, run.used = cards[i], top.used
		selected[n] = cards[i]
		// Counting, where an if could append, spares a branch that goes either way.
		n += int(kernel.Bool(condition(&top.budget, run.self, Card{handle{run.objects[cards[i]]}}, player)))
		run.game.Spend(run.spent(top))
	}
	run.leave(top)
	return selected[:n]
}

func (run *runner) List(b kernel.Body, you kernel.Seat, cards []kernel.ID) []kernel.ID {
	top, c, _ := run.enter(b, 0, you, nil, true)
	for _, card := range c.list(&top.budget, run.self, Card{}, run.player(you)) {
		cards = append(cards, card.id())
	}
	run.game.Spend(run.spent(top))
	run.leave(top)
	return cards
}

func (run *runner) Filter(b kernel.Body, self kernel.ID, you kernel.Seat, it kernel.ID) (ok bool) {
	top, c, card := run.enter(b, self, you, nil, true)
	if t := run.target(it); c.cardFilter != nil {
		ok = c.cardFilter(&top.budget, run.self, card, run.player(you), t.Card)
	} else {
		ok = c.playerFilter(&top.budget, run.self, card, run.player(you), t.Player)
	}
	run.game.Spend(run.spent(top))
	run.leave(top)
	return ok
}

func (run *runner) Number(b kernel.Body, self kernel.ID, you kernel.Seat, it kernel.ID) (n float64) {
	top, c, card := run.enter(b, self, you, nil, true)
	if c.count != nil {
		n = float64(c.count(&top.budget, run.self, card, run.player(you), run.target(it)))
	} else {
		n = c.formula(&top.budget, run.self, card, run.player(you), run.target(it))
	}
	run.game.Spend(run.spent(top))
	run.leave(top)
	return n
}

func (run *runner) Running() kernel.Body { return run.current.body }

func (run *runner) RunningCards() (cards []kernel.ID) {
	for c := run.current; c.depth > 0; c = c.outer {
		cards = append(cards, c.self)
	}
	return cards
}

func (run *runner) Recover(recovered any) *kernel.Fault {
	if f, ok := recovered.(*kernel.Fault); ok {
		recovered = &body.Fault{Kind: body.FaultKind(f.Kind), Message: f.Message}
	}
	top, unit := &call{}, (*body.Unit)(nil)
	if run.current.depth > 0 {
		top = run.current
		unit = run.program.units[top.body-1]
	}
	caught := top.budget.Caught(recovered, unit, run.program.limits)
	f := &kernel.Fault{Kind: view.FaultKind(caught.Kind), Message: strings.ToValidUTF8(caught.Message, "\uFFFD")}
	if unit != nil {
		run.program.sources.Blame(f, top.body, caught.Place)
		f.Stack = run.stackTrace()
	}
	for c := run.current; c != nil; c = c.outer {
		c.names.Reset()
	}
	run.current, run.used = &run.idle, arenaUsage{}
	return f
}

func (run *runner) targetsOf(f *kernel.Frame) []Target {
	if len(f.Targets) == 0 {
		return nil
	}
	return run.someTargets(f)
}

func (run *runner) someTargets(f *kernel.Frame) []Target {
	targets := run.targets.borrow(len(f.Targets), &run.used.targets)
	for i, r := range f.Targets {
		targets[i] = run.targetOf(r)
	}
	return targets
}

// checkNotQuery faults in a query. It guards every call that changes the game, rolls or prompts.
// The front end refuses such calls in a query wherever it can see them.
func (run *runner) checkNotQuery() {
	if run.current.query {
		panic(errQuery)
	}
}

// Panicking with a ready value lets checkNotQuery inline.
var errQuery = &body.Fault{Kind: body.Panic, Message: "a query may not change the game, roll or prompt"}

// charge counts the work and memory of a list of n handles.
func (run *runner) charge(n int) {
	b := &run.current.budget
	b.Alloc(n, 8)
	b.Scan(n * 8)
}

// literal resolves a string that was no constant, in the running body's pack.
func (run *runner) literal(kind body.LiteralKind, text string) body.Value {
	run.current.budget.Scan(len(text))
	run.current.budget.Spend(literalSteps)
	return run.literals.resolve(literalKey{run.program.units[run.current.body-1].Scope, kind, text})
}

// literalSteps is what looking a string up costs, on top of its length.
const literalSteps = 2
