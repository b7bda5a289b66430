package front

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// unitsPerSession bounds a session's memory, which grows with each unit that it lowers.
const unitsPerSession = 250

// maxErrors is where checking stops. It is one more than a list of diagnostics keeps, so
// that the list can say that there are more.
const maxErrors = diag.MaxKept + 1

// findings are the problems of one unit or scope, and the literals still to be resolved.
type findings struct {
	unit     *body.Unit
	problems []Problem
	literals []lower.Literal
	// skipped marks a unit that was not checked, since its key had no problem last time.
	skipped bool
}

// Check returns the problems in the units and in all helpers of the scopes, used or not.
// It stops after maxErrors errors. Those of helpers come first, each once, and then those
// of the units in their order. Scope.Literal is called from one goroutine.
func Check(api *body.API, scopes []*body.Scope, units []*body.Unit) []Problem {
	return (&Checker{API: api}).Check(scopes, units)
}

// Check is like the function [Check], but uses and updates the cache.
func (k *Checker) Check(scopes []*body.Scope, units []*body.Unit) []Problem {
	if k.compiler == nil {
		var err error
		k.compiler, err = New(k.API)
		if err != nil {
			return []Problem{{Message: err.Error()}}
		}
	}
	c := k.compiler.Fresh()
	c.advisor = k.Advisor
	if c.advisor != nil {
		if fingerprint := c.advisor.Fingerprint(); fingerprint != k.fingerprint {
			k.fingerprint, k.clean, k.bySource = fingerprint, nil, nil
		}
	}
	var found []findings
	scopes, doubtful := k.doubtful(allScopes(scopes, units), units)
	for _, scope := range scopes {
		found = append(found, c.NewSession().lowerHelpers(scope))
	}
	if len(scopes) > 0 {
		k.markHelpers(found)
	}
	found = append(found, c.checkDistinctUnits(doubtful, k.clean)...)

	var inHelpers, inUnits []Problem
	seen, errorCount := map[Problem]bool{}, 0
	resolved := newLiteralCache()
	for _, f := range found {
		if errorCount >= maxErrors {
			break
		}
		if f.skipped && !k.stillClean(f.unit, resolved) {
			f = c.NewSession().findings(f.unit)
		}
		problems := append(f.problems, resolved.problems(f)...)
		if len(problems) == 0 && f.unit != nil {
			k.markClean(f)
		}
		sortProblems(problems)
		for _, p := range problems {
			if !seen[p] && !p.Warning {
				errorCount++
			}
			switch {
			case seen[p]:
			case p.Unit == nil:
				inHelpers = append(inHelpers, p)
			default:
				inUnits = append(inUnits, p)
			}
			seen[p] = true
		}
	}
	k.prune(units)
	sortProblems(inHelpers)
	return append(inHelpers, inUnits...)
}

func allScopes(scopes []*body.Scope, units []*body.Unit) []*body.Scope {
	var all []*body.Scope
	seen := map[*body.Scope]bool{nil: true}
	add := func(more ...*body.Scope) {
		for _, s := range more {
			if !seen[s] {
				seen[s], all = true, append(all, s)
			}
		}
	}
	add(scopes...)
	for _, u := range units {
		if len(all) == 0 || u.Scope != all[len(all)-1] {
			add(u.Scope)
		}
	}
	for i := 0; i < len(all); i++ {
		add(all[i].Uses...)
	}
	return all
}

// checkDistinctUnits is checkUnits that leaves out the duplicates of a unit with no
// findings. Rules text generates many identical bodies.
func (c *Compiler) checkDistinctUnits(units []*body.Unit, skip map[body.Key][]literalRef) []findings {
	firstOf := map[unitSource]int{}
	var firsts, duplicates []*body.Unit
	for _, u := range units {
		if _, met := firstOf[sourceOf(u)]; !met {
			firstOf[sourceOf(u)], firsts = len(firsts), append(firsts, u)
		}
	}
	found, place := c.checkUnits(firsts, skip), map[*body.Unit]int{}
	for i, u := range units {
		first := firstOf[sourceOf(u)]
		if first >= len(found) {
			break
		}
		f := found[first]
		place[u] = i
		if f.unit != u && len(f.problems)+len(f.literals)+len(skip[f.unit.Key()]) > 0 {
			duplicates = append(duplicates, u)
		}
	}
	return slices.SortedFunc(slices.Values(append(found, c.checkUnits(duplicates, skip)...)), func(a, b findings) int { return place[a.unit] - place[b.unit] })
}

func (s *Session) findings(u *body.Unit) findings {
	checked, result, problems := s.lowerUnit(u)
	return findings{unit: u, problems: append(problems, checked.advisorWarnings()...), literals: result.Literals}
}

// checkUnits checks all but those whose keys are in skip. After maxErrors it may leave the rest out.
func (c *Compiler) checkUnits(units []*body.Unit, skip map[body.Key][]literalRef) []findings {
	found := make([]findings, len(units))
	var next, errorCount atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), 1+len(units)/unitsPerSession) {
		workers.Go(func() {
			for errorCount.Load() < maxErrors {
				end := int(next.Add(unitsPerSession))
				if end-unitsPerSession >= len(units) {
					return
				}
				s := c.NewSession()
				for i := end - unitsPerSession; i < min(end, len(units)); i++ {
					if _, ok := skip[units[i].Key()]; ok {
						found[i] = findings{unit: units[i], skipped: true}
					} else {
						found[i] = s.findings(units[i])
						errorCount.Add(found[i].ownErrors())
					}
				}
			}
		})
	}
	workers.Wait()
	return found[:min(len(found), int(next.Load()))]
}

// ownErrors counts the distinct errors of a unit, without those of the helpers that it reaches.
func (f findings) ownErrors() int64 {
	own := map[Problem]bool{}
	for _, p := range f.problems {
		if p.Unit != nil && !p.Warning {
			own[p] = true
		}
	}
	return int64(len(own))
}

func sortProblems(problems []Problem) {
	file := func(p Problem) (scope, path string) {
		if p.Place.File == nil {
			return "", ""
		}
		return p.Scope.Name, p.Place.File.Path
	}
	slices.SortStableFunc(problems, func(a, b Problem) int {
		aScope, aPath := file(a)
		bScope, bPath := file(b)
		return cmp.Or(cmp.Compare(aScope, bScope), cmp.Compare(aPath, bPath),
			cmp.Compare(a.Place.Offset, b.Place.Offset), cmp.Compare(a.Message, b.Message))
	})
}
