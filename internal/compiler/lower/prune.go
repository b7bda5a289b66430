package lower

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// prune drops from a function the statements that cannot be reached, the labels
// that nothing jumps to and the blocks that no goto needs to pass. The Go
// compiler or go vet would object to the first two.
func prune(code []ir.Stmt) []ir.Stmt {
	p := pruner{targets: map[*ir.Label]bool{}}
	for {
		known := len(p.targets)
		pruned, _ := p.list(code)
		if len(p.targets) == known {
			return pruned
		}
	}
}

type pruner struct {
	targets map[*ir.Label]bool // those of the gotos that are known to be reached
}

// list returns what is left of code, and whether control can run off its end.
func (p *pruner) list(code []ir.Stmt) (kept []ir.Stmt, open bool) {
	kept, open = make([]ir.Stmt, 0, len(code)), true
	for _, s := range code {
		if label, ok := s.(*ir.Label); ok {
			if p.targets[label] {
				kept, open = append(kept, s), true
			}
			continue
		}
		if !open {
			continue
		}
		switch s := s.(type) {
		case ir.Block:
			s.Body, open = p.list(s.Body)
			if slices.ContainsFunc(s.Body, declares) {
				kept = append(kept, s)
			} else {
				kept = append(kept, s.Body...)
			}
		case ir.If:
			var thenOpen, elseOpen bool
			s.Then, thenOpen = p.list(s.Then)
			s.Else, elseOpen = p.list(s.Else)
			kept, open = append(kept, s), thenOpen || elseOpen
		case ir.Loop:
			s.Body, _ = p.list(s.Body)
			kept, open = append(kept, s), false
		case ir.Goto:
			p.targets[s.Label] = true
			kept, open = append(kept, s), false
		case ir.Return, ir.Fail:
			kept, open = append(kept, s), false
		default:
			kept = append(kept, s)
		}
	}
	if n := len(kept) - 1; n >= 0 {
		if last, ok := kept[n].(ir.Block); ok {
			kept = append(kept[:n], last.Body...)
		}
	}
	return kept, open
}

func declares(s ir.Stmt) bool {
	let, ok := s.(ir.Let)
	return ok && len(let.Vars) > 0
}
