package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// A label is a place to jump to, in the frame that holds it.
type label struct {
	*ir.Label
	frame *frame
}

// jumpTargets are where break, continue and fallthrough go from inside one statement.
type jumpTargets struct {
	outer *jumpTargets
	name  types.Object // the statement's label, if it has one
	end   *label
	next  *label // the end of a loop's turn
	fall  *label // the next clause of a switch
}

func (l *lowerer) newLabel() *label {
	l.lastID++
	return &label{&ir.Label{ID: l.lastID}, l.frame}
}

// breakable lowers a statement that break can leave.
func (l *lowerer) breakable(name types.Object, lower func()) {
	t := &jumpTargets{outer: l.targets, name: name, end: l.newLabel()}
	l.targets = t
	l.block(lower)
	l.targets = t.outer
	l.emit(t.end.Label)
}

func (l *lowerer) branch(s *ast.BranchStmt) {
	name := l.src.Info.Uses[s.Label]
	if s.Tok == token.GOTO {
		l.chargeStep() // A goto can make a loop.
		l.jump(l.labels[name])
		return
	}
	t := l.targets
	for name != nil && t.name != name || s.Tok == token.CONTINUE && t.next == nil {
		t = t.outer
	}
	switch s.Tok {
	case token.BREAK:
		l.jump(t.end)
	case token.CONTINUE:
		l.jump(t.next)
	default:
		l.jump(t.fall)
	}
}

// jump goes to a label. The body of a loop over an iterator is a closure, which no goto
// can leave. There it stores which exit to take and returns false, and the code after the
// iterator's call makes the jump.
func (l *lowerer) jump(to *label) {
	if to.frame == l.frame {
		l.emit(ir.Goto{Label: to.Label})
		return
	}
	loop := l.frame.loop
	if !slices.Contains(loop.exits, to) {
		loop.exits = append(loop.exits, to)
	}
	l.set(loop.state, l.integer(int64(1+slices.Index(loop.exits, to))))
	l.emitReturn(l.boolean(false))
}
