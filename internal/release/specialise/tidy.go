package specialise

import (
	"go/constant"
	"go/types"
	"slices"
)

// tidy removes what a finished function does not need, and sums up what a call of it does.
func (f *function) tidy() {
	f.dropDeadStatements()
	for _, b := range slices.Backward(f.blocks) {
		b.threadJump()
	}
	f.dropUnreachable()
	f.dropDeadStatements()
	f.summarise()
	f.moveExitsOutOfLoops()
	f.available, f.finished = nil, true
}

func (f *function) dropDeadStatements() {
	definitions, used := map[*variable][]*statement{}, map[*variable]bool{}
	var work []value
	for _, b := range f.blocks {
		work = append(work, b.cond)
		for i := range b.statements {
			s := &b.statements[i]
			if s.effect {
				work = append(work, s.args...)
			}
			for _, v := range s.defines {
				definitions[v] = append(definitions[v], s)
			}
		}
	}
	for len(work) > 0 {
		v, ok := work[len(work)-1].(*variable)
		work = work[:len(work)-1]
		if ok && !used[v] {
			used[v] = true
			for _, s := range definitions[v] {
				work = append(work, s.args...)
			}
		}
	}
	for _, b := range f.blocks {
		for i := range b.statements {
			defines := slices.Clone(b.statements[i].defines)
			for j, v := range defines {
				if !used[v] {
					defines[j] = nil
				}
			}
			b.statements[i].defines = defines
		}
		b.statements = slices.DeleteFunc(b.statements, func(s statement) bool { return !s.effect && !s.hasResult() })
	}
}

func (s *statement) hasResult() bool {
	return slices.ContainsFunc(s.defines, func(v *variable) bool { return v != nil })
}

// threadJump takes a block past the empty ones that it jumps to. Where one of those tests what this
// block has just assigned, as after an inlined predicate, the test moves here.
func (b *block) threadJump() {
	isEmpty := func(target *block) bool {
		// A jump backward closes a loop, whose head must stay its only entry.
		return target.index > b.index && len(target.statements) == 0 && len(target.targets) > 0 && !target.startsLoop &&
			!slices.ContainsFunc(target.targets, func(next *block) bool { return next.startsLoop })
	}
	for i, target := range b.targets {
		if isEmpty(target) && len(target.targets) == 1 {
			b.targets[i] = target.targets[0]
		}
	}
	for len(b.targets) == 1 && isEmpty(b.targets[0]) && len(b.targets[0].targets) == 2 {
		next := b.targets[0]
		cond := b.assigned(next.cond)
		l, isLiteral := cond.(*literal)
		switch {
		case cond == nil || !is(cond.typeOf(), types.IsBoolean):
			return
		case !isLiteral:
			b.cond, b.targets = cond, slices.Clone(next.targets)
		case constant.BoolVal(l.val):
			b.targets = []*block{next.targets[0]}
		default:
			b.targets = []*block{next.targets[1]}
		}
	}
}

// assigned returns what a block copies into a variable, or nil.
func (b *block) assigned(v value) value {
	for _, s := range b.statements {
		if s.format == copyFormat && s.defines[0] == v {
			return s.args[0]
		}
	}
	return nil
}

// dropUnreachable also works out the dominators again.
func (f *function) dropUnreachable() {
	for _, b := range f.blocks {
		b.dominator = nil
	}
	reached := f.blocks[:0]
	for i, b := range f.blocks {
		if i > 0 && b.dominator == nil {
			continue
		}
		reached = append(reached, b)
		for _, target := range b.targets {
			if target.index > b.index {
				target.dominator = commonDominator(target.dominator, b)
			}
		}
	}
	f.blocks = reached
}

// moveExitsOutOfLoops gives each block that follows a loop the block before the loop as its dominator.
func (f *function) moveExitsOutOfLoops() {
	entries := map[*block][]*block{}
	for _, b := range f.blocks {
		for _, target := range b.targets {
			entries[target] = append(entries[target], b)
		}
	}
	for _, head := range slices.Backward(f.blocks) {
		if !head.startsLoop {
			continue
		}
		inside := map[*block]bool{head: true}
		work := slices.DeleteFunc(slices.Clone(entries[head]), func(b *block) bool { return b.index < head.index })
		for ; len(work) > 0; work = work[1:] {
			if b := work[0]; !inside[b] {
				inside[b], work = true, append(work, entries[b]...)
			}
		}
		head.startsLoop = slices.ContainsFunc(entries[head], func(b *block) bool { return b.index >= head.index })
		if !head.startsLoop || f.objectOutlasts(inside) {
			continue
		}
		for _, b := range f.blocks {
			if !inside[b.dominator] || inside[b] {
				continue
			}
			// A block that only faults may as well stay, unless one that has left jumps to it.
			if len(b.targets) > 0 || b.returns || slices.ContainsFunc(entries[b], func(from *block) bool { return !inside[from] }) {
				b.dominator, b.followsLoop = head.dominator, true
			}
		}
	}
}

// objectOutlasts reports whether an object that a loop declares is named after it. What follows must then
// be printed within the loop, since one declaration before it would give all rounds the same object.
func (f *function) objectOutlasts(inside map[*block]bool) bool {
	declared := map[value]bool{}
	for b := range inside {
		for _, s := range b.statements {
			if s.format == "" {
				declared[s.defines[0]] = true
			}
		}
	}
	return slices.ContainsFunc(f.blocks, func(b *block) bool {
		return !inside[b] && slices.ContainsFunc(b.statements, func(s statement) bool {
			return s.format == "" && declared[s.defines[0]] || slices.ContainsFunc(s.args, func(v value) bool { return declared[v] })
		})
	})
}

// summarise collects the writes of the blocks from which the function can still return.
func (f *function) summarise() {
	returning := map[*block]bool{}
	for grown := true; grown; {
		grown = false
		for _, b := range slices.Backward(f.blocks) {
			if !returning[b] && (b.returns || slices.ContainsFunc(b.targets, func(t *block) bool { return returning[t] })) {
				returning[b], grown, f.returns = true, true, true
				for _, s := range b.statements {
					f.writes = f.writes.union(s.writes)
				}
			}
		}
	}
}
