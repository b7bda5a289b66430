package jsonbody

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// A Program is a set with a back end for its bodies. It is safe for concurrent
// use.
type Program struct {
	set    *Set
	limits body.Limits
	loads  []func() (body.Func, error)
}

// NewProgram returns a program whose bodies run within the given limits, where
// zero stands for the default. An interpreter prepares each body when it first
// runs. A registry must hold every body as it is now: stale code never runs, and
// the error is [Diagnostics] that name what is missing.
func NewProgram(set *Set, backend body.Backend, limits body.Limits) (*Program, error) {
	usual := body.DefaultLimits()
	p := &Program{set: set, limits: body.Limits{
		Steps: cmp.Or(limits.Steps, usual.Steps), Depth: cmp.Or(limits.Depth, usual.Depth), Memory: cmp.Or(limits.Memory, usual.Memory),
	}}
	_, compiled := backend.(*body.Registry)
	var problems Diagnostics
	for i, u := range set.units {
		load := sync.OnceValues(func() (body.Func, error) { return backend.Load(u) })
		p.loads = append(p.loads, load)
		if !compiled {
			continue
		}
		if _, err := load(); err != nil {
			problems = append(problems, set.unloadable(Body(i+1), err))
		}
	}
	if problems != nil {
		return nil, problems
	}
	return p, nil
}

func (s *Set) unloadable(b Body, err error) Diagnostic {
	d := s.Locate(b, body.Place{}, 0)
	d.Message = err.Error()
	if errors.Is(err, body.ErrNotCompiled) {
		d.Message, d.Suggestion = "this body is new or changed, so it is not among the compiled ones", "generate again"
	}
	return d
}

// Run runs a body on a full budget, or for the zero Body does nothing. It gives
// call the body's function, to be called with the budget and the arguments. For
// the signature {Params: "h Hero", Result: "int"}, that is:
//
//	err := jsonbody.Run(p, b, func(f func(*body.Budget, Hero) int, budget *body.Budget) {
//		n = f(budget, hero)
//	})
//
// If the body or an API function under it panics, the error is a [*Fault]. What
// they had changed by then stays changed. Any other error is for a body that is
// not valid, or whose function is no F.
func Run[F any](p *Program, b Body, call func(F, *body.Budget)) (err error) {
	if b == 0 {
		return nil
	}
	f, err := load[F](p, b)
	if err != nil {
		return err
	}
	budget := body.NewBudget(p.limits)
	defer func() {
		if recovered := recover(); recovered != nil {
			err = p.faultOf(recovered, b, &budget)
		}
	}()
	call(f, &budget)
	return nil
}

// RunWithin is [Run] for an API function that starts one body inside another.
// The inner body spends the budget that the function was given, so bodies that
// start each other without end fault as any recursion does. A failure ends the
// outer body too, and is the error of its Run.
func RunWithin[F any](p *Program, budget *body.Budget, b Body, call func(F, *body.Budget)) {
	if b == 0 {
		return
	}
	f, err := load[F](p, b)
	if err != nil {
		panic(innerFailure{err})
	}
	outer := budget.Site()
	budget.Enter()
	budget.At(0)
	defer func() {
		if recovered := recover(); recovered != nil {
			panic(innerFailure{p.faultOf(recovered, b, budget)})
		}
	}()
	call(f, budget)
	budget.At(outer)
	budget.Leave()
}

func load[F any](p *Program, b Body) (f F, err error) {
	if !p.set.has(b) {
		return f, fmt.Errorf("there is no body %d in this set", b)
	}
	loaded, err := p.loads[b-1]()
	if err == nil {
		var ok bool
		f, ok = loaded.(F)
		if ok {
			return f, nil
		}
		err = fmt.Errorf("this body is a %T, but is run as a %v", loaded, reflect.TypeFor[F]())
	}
	return f, Diagnostics{p.set.unloadable(b, err)}
}
