package specialise

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// An aliasClass is a kind of scalar in memory. The code uses no unsafe pointers, so two scalars can be
// the same only if their types are, and they are the same field or both elements.
type aliasClass struct {
	// typ is the canonical underlying type.
	typ types.Type
	// field is nil if the scalar may be anything of its type.
	field *types.Var
	// inFrame marks a lazy field.
	inFrame bool
}

func (c aliasClass) mayBeInFrame() bool { return c.inFrame || c.field == nil || c.field == anElement }

// anElement stands for the field of an element of a slice or an array.
var anElement = types.NewVar(0, nil, "", intType)

// A writeSet is the memory that something may write.
type writeSet struct {
	// all stands for every class outside the frames, and frames for every one in them.
	all, frames bool
	classes     []aliasClass
}

var everything = writeSet{all: true, frames: true}

func (w writeSet) touches(c aliasClass) bool {
	return w.all && !c.inFrame || w.frames && c.inFrame || slices.ContainsFunc(w.classes, func(o aliasClass) bool {
		return o.typ == c.typ && (o.field == c.field || o.field == nil || c.field == nil)
	})
}

func (w writeSet) touchesFrames() bool {
	return w.frames || slices.ContainsFunc(w.classes, func(c aliasClass) bool { return c.inFrame || c.field == nil })
}

func (w writeSet) union(other writeSet) writeSet {
	w.all, w.frames, w.classes = w.all || other.all, w.frames || other.frames, slices.Clip(w.classes)
	for _, c := range other.classes {
		if (!w.all || c.mayBeInFrame()) && !slices.Contains(w.classes, c) {
			w.classes = append(w.classes, c)
		}
	}
	return w
}

// classesAt returns the classes of the scalars that p points to.
func (e *evaluator) classesAt(p *pointer) writeSet {
	var field *types.Var
	if n := len(p.path); n > 0 && p.path[n-1].field != nil {
		field = p.path[n-1].field
	} else if n > 0 || p.base.element {
		field = anElement
	}
	return e.classesIn(elementOf(p.typ), field).within(e.treatmentAt(p))
}

// classesIn returns the classes of the scalars in a value that lies in a field.
func (e *evaluator) classesIn(t types.Type, field *types.Var) (w writeSet) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for f := range t.Fields() {
			w = w.union(e.classesIn(f.Type(), f))
		}
		return w.within(e.treatments[field])
	case *types.Array:
		return e.classesIn(t.Elem(), anElement).within(e.treatments[field])
	}
	if e.canonical.At(t.Underlying()) == nil {
		e.canonical.Set(t.Underlying(), t.Underlying())
	}
	class := aliasClass{typ: e.canonical.At(t.Underlying()).(types.Type), field: e.canonicalField(field)}
	return writeSet{classes: []aliasClass{class}}.within(e.treatments[field])
}

// within marks the classes of a new set, given the treatment of a field that they lie in.
func (w writeSet) within(t treatment) writeSet {
	for i := range w.classes {
		w.classes[i].inFrame = w.classes[i].inFrame || t&lazy != 0
	}
	return w
}

// canonicalField gives one for all the bodies' fields of a name. A body may spell a struct type
// twice, or convert a pointer to a struct that has the same fields.
func (e *evaluator) canonicalField(field *types.Var) *types.Var {
	if field == nil || field.Pkg() != e.generated.Pkg {
		return field
	}
	if e.ownFields[field.Name()] == nil {
		e.ownFields[field.Name()] = field
	}
	return e.ownFields[field.Name()]
}

// generalWrites returns what a function may write that is called as it was written.
func (e *evaluator) generalWrites(fn *ssa.Function, args []value) (w writeSet) {
	path := fn.Object().Pkg().Path()
	if strings.HasPrefix(path, kernelPath) && slices.Contains(exported, path) {
		return writeSet{all: true, frames: slices.ContainsFunc(args, isFunction) || e.mayRunEffect(fn)}
	}
	w = e.reachableFrom(args)
	w.all = w.all || slices.Contains(exported, path)
	return w
}

func isFunction(v value) bool {
	_, ok := v.typeOf().Underlying().(*types.Signature)
	return ok
}

// mayRunEffect reports whether a function of the kernel may start an effect, which the running body pays for.
func (e *evaluator) mayRunEffect(fn *ssa.Function) bool {
	may, seen := e.runsEffects[fn]
	if !seen {
		eachInstruction(fn, map[*ssa.Function]bool{}, func(*ssa.Function) bool { return !may }, func(instr ssa.Instruction) {
			call, ok := instr.(ssa.CallInstruction)
			may = may || ok && call.Common().IsInvoke() && call.Common().Method.Name() == runEffect
		})
		e.runsEffects[fn] = may
	}
	return may
}

func (e *evaluator) reachableFrom(args []value) (w writeSet) {
	for i := 0; i < len(args) && !w.all; i++ {
		w = w.union(e.reachable(args[i].typeOf(), 0))
	}
	return w
}

// reachable returns what a function from outside the kernel may write, given a value of a type.
func (e *evaluator) reachable(t types.Type, depth int) (w writeSet) {
	const maxDepth = 3
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return w
	case *types.Struct:
		for i := 0; i < u.NumFields() && !w.all; i++ {
			w = w.union(e.reachable(u.Field(i).Type(), depth))
		}
		return w
	case *types.Array:
		return e.reachable(u.Elem(), depth)
	case *types.Pointer, *types.Slice:
		if depth == maxDepth {
			return everything
		}
		w = e.reachable(elementOf(u), depth+1)
		if !w.all {
			w = w.union(e.classesIn(elementOf(u), nil))
		}
		return w
	}
	return everything
}
