package effects

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
)

// code is a loaded body. The field for its shape is set.
type code struct {
	effect       func(*body.Budget, Game, Card, Player, []Target, Event)
	test         func(*body.Budget, Game, Card, Player, []Target, Event) bool
	condition    func(*body.Budget, Game, Card, Player) bool
	cardFilter   func(*body.Budget, Game, Card, Player, Card) bool
	playerFilter func(*body.Budget, Game, Card, Player, Player) bool
	list         func(*body.Budget, Game, Card, Player) []Card
	count        func(*body.Budget, Game, Card, Player, Target) int
	formula      func(*body.Budget, Game, Card, Player, Target) float64
	rate         func(*body.Budget, Game, Card, Player, Option) int
	vet          func(*body.Budget, Game, Card, Player, []Def) []string
}

type program struct {
	sources shape.Sources
	units   []*body.Unit
	backend body.Backend
	limits  body.Limits
	loaded  []atomic.Pointer[code]
	// constants has the []string of each kernel.Body that has needed them.
	constants sync.Map
}

// NewProgram is for Cantrip itself, which runs the bodies of a link through it.
//
//cantrip:hidden
func NewProgram(s shape.Sources, backend body.Backend, l body.Limits) shape.Program {
	units := s.Units()
	return &program{sources: s, units: units, backend: backend, limits: l, loaded: make([]atomic.Pointer[code], len(units)+1)}
}

func (p *program) Ran(b kernel.Body) bool { return p.loaded[b].Load() != nil }

func (p *program) NewRunner(g *kernel.Game) kernel.Runner {
	h := &host{game: g, program: p, loaded: p.loaded, full: body.NewBudget(p.limits)}
	h.fullWork = h.full.WorkLeft() + bodyWork
	h.now, h.self = &h.idle, Game{h.handle(kernel.TheGame)}
	for s := range kernel.Seat(kernel.MaxSeats) {
		h.seats[s+1] = Player{h.handle(kernel.Player(s))}
	}
	return h
}

// Source implements [kernel.Runner].
func (h *host) Source(b kernel.Body) string { return h.program.units[b-1].Text }

func (p *program) load(b kernel.Body) *code {
	fn, err := p.backend.Load(p.units[b-1])
	if err != nil {
		panic(fmt.Errorf("the body cannot be loaded: %w", err))
	}
	c := new(code)
	if !set(&c.effect, fn) && !set(&c.test, fn) && !set(&c.condition, fn) && !set(&c.cardFilter, fn) &&
		!set(&c.playerFilter, fn) && !set(&c.list, fn) && !set(&c.count, fn) && !set(&c.formula, fn) &&
		!set(&c.rate, fn) && !set(&c.vet, fn) {
		panic(errors.New("the back end gave a function of the wrong type"))
	}
	p.loaded[b].Store(c)
	return c
}

func set[F any](field *F, fn body.Func) (ok bool) {
	*field, ok = fn.(F)
	return ok
}
