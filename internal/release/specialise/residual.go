package specialise

import (
	"fmt"
	"go/types"
	"strconv"
	"strings"
)

// A function is a piece of the residual program: one source function, for one shape of arguments.
type function struct {
	name    string
	params  []*variable
	results *types.Tuple
	// blocks are in topological order, apart from the edges that close loops.
	blocks []*block
	// size counts the statements that matter to a decision on inlining.
	size int
	// available has the expressions and conditions that are worked out already, by their text.
	available map[string][]result
	// These describe a call of it, once it is finished. constant is its result if that is always the same.
	finished, returns, trusted bool
	constant                   value
	// seesFrames is set if it may use the frames of bodies, or fault, which reports them.
	seesFrames bool
	writes     writeSet
}

// A result is the value of an expression in all the blocks that one dominates.
type result struct {
	value value
	block *block
}

// A block is statements, and then a jump to one of its targets. With two or more, cond chooses: a
// true condition the first of two, and an integer the one of that index.
type block struct {
	index      int
	dominator  *block
	statements []statement
	cond       value
	targets    []*block
	// returns marks a block that ends in a return, and startsLoop one that is jumped back to.
	returns, startsLoop bool
	// followsLoop marks one that is laid out after a loop, though a block in that dominates it.
	followsLoop bool
}

// A statement assigns the results of an expression, if it has any, to variables.
type statement struct {
	defines []*variable
	// format has a %s for each of args, which are atoms. It is empty in the declaration of an object.
	format string
	args   []value
	// A statement without an effect is dropped if nothing uses its results.
	effect bool
	writes writeSet
	callee *function
}

const copyFormat = "%s"

func (f *function) newBlock(dominator *block) *block {
	b := &block{index: len(f.blocks), dominator: dominator}
	f.blocks = append(f.blocks, b)
	return b
}

func (b *block) dominates(other *block) bool {
	for other != nil && other.index > b.index {
		other = other.dominator
	}
	return other == b
}

// commonDominator returns the nearest block that dominates both. Either may be nil.
func commonDominator(a, b *block) *block {
	for a != nil && b != nil && a != b {
		if a.index > b.index {
			a = a.dominator
		} else {
			b = b.dominator
		}
	}
	if a == nil {
		return b
	}
	return a
}

func (s step) String() string {
	if s.field != nil {
		return "." + s.field.Name()
	}
	return "[" + strconv.Itoa(s.index) + "]"
}

// place returns the format of what p points to, in which %s stands for its base.
func (p *pointer) place() string {
	if len(p.path) == 0 {
		return "(*%s)"
	}
	var text strings.Builder
	for _, s := range p.path {
		text.WriteString(s.String())
	}
	return "%s" + text.String()
}

// placeholders returns the format of a list of n atoms.
func placeholders(n int) string { return strings.TrimSuffix(strings.Repeat("%s, ", n), ", ") }

func (e *evaluator) newVariable(t types.Type) *variable {
	e.variables++
	v := &variable{typed: typed{t}, id: e.variables, bounds: boundsOfType(t)}
	if e.at != nil {
		v.home = e.at.block
	}
	return v
}

// startBlock goes on in a new block.
func (e *evaluator) startBlock() {
	next := e.function.newBlock(e.at.block)
	e.at.block.targets, e.at.block = []*block{next}, next
}

func (e *evaluator) emit(s statement) {
	s.args = e.atoms(s.args)
	s.spellOutElements()
	e.at.block.statements = append(e.at.block.statements, s)
	if s.format != copyFormat && !e.doomed {
		e.function.size++
	}
}

// spellOutElements writes s[i].f for p.f, where p is &s[i]. The compiler folds only the former into one instruction.
func (s *statement) spellOutElements() {
	pieces := strings.Split(s.format, "%s")
	format, args := pieces[0], []value(nil)
	for i, arg := range s.args {
		v, ok := arg.(*variable)
		after := pieces[i+1]
		if ok && v.indexes != nil && followsPointer(format, after) {
			format, args = strings.TrimSuffix(format, "*")+"%s[%s]"+after, append(args, v.indexes...)
		} else {
			format, args = format+"%s"+after, append(args, arg)
		}
	}
	s.format, s.args = format, args
}

// define emits an expression that has no effect, and returns its variable.
func (e *evaluator) define(t types.Type, format string, args ...value) *variable {
	args = e.atoms(args)
	v := e.newVariable(t)
	e.emit(statement{defines: []*variable{v}, format: format, args: args})
	return v
}

func (e *evaluator) assign(v *variable, from value) {
	e.emit(statement{defines: []*variable{v}, format: copyFormat, args: []value{from}})
}

// pure is define for an expression that does not read memory, and so is worked out only once.
func (e *evaluator) pure(t types.Type, format string, args ...value) value {
	args = e.atoms(args)
	key := e.printer.expression(format, args)
	v := e.recall(key)
	if v == nil {
		v = e.define(t, format, args...)
		e.remember(key, v)
	}
	return v
}

// free is pure for an expression that takes the processor next to no time.
func (e *evaluator) free(t types.Type, format string, args ...value) value {
	args = e.atoms(args)
	defer func(size int) { e.function.size = size }(e.function.size)
	return e.pure(t, format, args...)
}

// results emits a statement with any number of results, and returns them as one value.
func (e *evaluator) results(t types.Type, s statement) value {
	s.args = e.atoms(s.args)
	tuple, ok := t.(*types.Tuple)
	if !ok {
		tuple = types.NewTuple(types.NewVar(0, nil, "", t))
	}
	r := &record{typed: typed{tuple}}
	for part := range tuple.Variables() {
		v := e.newVariable(part.Type())
		s.defines, r.parts = append(s.defines, v), append(r.parts, v)
	}
	e.emit(s)
	if len(r.parts) == 1 {
		return r.parts[0]
	}
	return r
}

func (e *evaluator) remember(key string, v value) {
	e.function.available[key] = append(e.function.available[key], result{v, e.at.block})
}

func (e *evaluator) recall(key string) value {
	for _, r := range e.function.available[key] {
		if r.block.dominates(e.at.block) {
			return r.value
		}
	}
	return nil
}

// checkpoint returns a function that undoes all that is emitted from now on.
func (e *evaluator) checkpoint() (rollBack func()) {
	at, blocks, size := e.at.clone(), len(e.function.blocks), e.function.size
	e.startBlock()
	return func() {
		e.at, e.function.blocks, e.function.size = at, e.function.blocks[:blocks], size
		e.startBlock()
	}
}

func (e *evaluator) atoms(values []value) []value {
	list := make([]value, len(values))
	for i, v := range values {
		list[i] = e.atom(v)
	}
	return list
}

// atom returns a value as a literal or a variable, and emits what it takes to build it.
func (e *evaluator) atom(v value) value {
	var built value
	switch v := v.(type) {
	case *literal:
		return v
	case *variable:
		e.escape(v)
		return v
	case *record:
		return e.free(v.typ, e.printer.typeName(v.typ)+"{"+placeholders(len(v.parts))+"}", v.parts...)
	case *pointer:
		if len(v.path) == 0 && types.Identical(v.typ, v.base.typ) {
			return e.atom(v.base)
		}
		built = e.pure(v.typ, "("+e.printer.typeName(v.typ)+")(&"+v.place()+")", v.base)
	case *window:
		format := fmt.Sprintf("(%s)(%s[%d:%d:%d])", e.printer.typeName(v.typ), v.array.place(), v.low, v.high, v.limit)
		built = e.pure(v.typ, format, v.array.base)
	case *boxed:
		built = e.pure(v.typ, "("+e.printer.typeName(v.typ)+")(%s)", v.content)
	case *readOnly:
		return e.copyOf(v)
	case *closure:
		built = e.functionLiteral(v)
	default:
		panic(fmt.Errorf("a %T of the type %v cannot be built", v, v.typeOf()))
	}
	built.(*variable).nonZero = true
	return built
}

// unknown hides a literal from the Go compiler, which would work with it exactly, or refuse it.
func (e *evaluator) unknown(v value) value {
	if _, ok := v.(*literal); ok {
		return e.define(v.typeOf(), copyFormat, v)
	}
	return v
}
