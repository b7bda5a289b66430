package gen

import "github.com/cantrip-cards/cantrip/internal/compiler/ir"

// funcUses is what a top-level function reads and calls. Go refuses a variable that
// is never read, and linters a function that is never called.
type funcUses struct {
	read  map[ir.Atom]bool
	links []*ir.Link
	calls []*ir.Func
}

func (s *shard) usesOf(fn *ir.Func) *funcUses {
	if u := s.uses[fn]; u != nil {
		return u
	}
	u := &funcUses{read: map[ir.Atom]bool{}}
	ir.Walk(fn.Body, func(a ir.Atom) {
		if link, ok := a.(*ir.Link); ok && !u.read[a] {
			u.links = append(u.links, link)
		}
		u.read[a] = true
	}, func(callee *ir.Func) { u.calls = append(u.calls, callee) })
	s.uses[fn] = u
	return u
}

// reached returns the helpers that entry calls, directly or not.
func (s *shard) reached(entry *ir.Func) []*ir.Func {
	list, seen := []*ir.Func{entry}, map[*ir.Func]bool{}
	for i := 0; i < len(list); i++ {
		for _, callee := range s.usesOf(list[i]).calls {
			if !seen[callee] {
				seen[callee], list = true, append(list, callee)
			}
		}
	}
	return list[1:]
}
