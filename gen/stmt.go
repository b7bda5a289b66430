package gen

import (
	"go/token"
	"reflect"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/cantrip-cards/cantrip/effects/body/ops"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// A funcWriter writes one top-level function.
type funcWriter struct {
	*shard
	uses *funcUses
	// links names the variables that hold a unit's linked values. A helper has none.
	links map[*ir.Link]string
}

func (s *shard) newFunction(fn *ir.Func) *funcWriter {
	return &funcWriter{shard: s, uses: s.usesOf(fn)}
}

// literal adds to start the parameters, results and code of fn.
func (f *funcWriter) literal(start *jen.Statement, fn *ir.Func, leading ...jen.Code) *jen.Statement {
	for i, t := range f.paramTypes(fn.Type) {
		leading = append(leading, variable(fn.Params[i]).Add(t))
	}
	code := fn.Body
	if last, ok := code[len(code)-1].(ir.Return); ok && len(last.Values) == 0 {
		code = code[:len(code)-1]
	}
	return f.results(start.Params(leading...), fn.Type).Block(f.stmts(code)...)
}

func variable(v *ir.Var) *jen.Statement { return jen.Id(identifier(v.Name, "v", v.ID)) }

func label(l *ir.Label) *jen.Statement { return jen.Id("L" + strconv.Itoa(l.ID)) }

func (f *funcWriter) stmts(list []ir.Stmt) []jen.Code {
	code := make([]jen.Code, 0, len(list))
	for _, s := range list {
		switch s := s.(type) {
		case ir.Let:
			code = append(code, f.let(s)...)
			for _, v := range s.Vars {
				if !f.uses.read[v] {
					code = append(code, jen.Id("_").Op("=").Add(variable(v)))
				}
			}
		case ir.Store:
			code = append(code, f.place(s.Place).Op("=").Add(f.atom(s.Value)))
		case ir.If:
			code = append(code, f.ifStmt(s))
		case ir.Loop:
			code = append(code, jen.For().Block(f.stmts(s.Body)...))
		case ir.Block:
			code = append(code, jen.Block(f.stmts(s.Body)...))
		case *ir.Label:
			code = append(code, label(s).Op(":"))
		case ir.Goto:
			code = append(code, jen.Goto().Add(label(s.Label)))
		case ir.Return:
			code = append(code, jen.Return(f.atoms(s.Values...)...))
		case ir.Fail:
			code = append(code, jen.Panic(f.call(s.Fault)))
		}
	}
	return code
}

func (f *funcWriter) ifStmt(s ir.If) jen.Code {
	cond := f.expr(s.Cond, nil)
	switch {
	case len(s.Else) == 0:
		return jen.If(cond).Block(f.stmts(s.Then)...)
	case len(s.Then) > 0:
		return jen.If(cond).Block(f.stmts(s.Then)...).Else().Block(f.stmts(s.Else)...)
	}
	if _, simple := s.Cond.(ir.Atom); !simple {
		cond = jen.Parens(cond)
	}
	return jen.If(jen.Op(token.NOT.String()).Add(cond)).Block(f.stmts(s.Else)...)
}

func (f *funcWriter) let(s ir.Let) []jen.Code {
	if len(s.Vars) == 0 {
		return []jen.Code{f.expr(s.Value, nil)}
	}
	var names, declarations []jen.Code
	for _, v := range s.Vars {
		names = append(names, variable(v))
	}
	declare := func() {
		for _, v := range s.Vars {
			declarations = append(declarations, jen.Var().Add(variable(v), f.typ(v.Type)))
		}
	}
	switch e := s.Value.(type) {
	case nil:
		declare()
		return declarations
	case ir.Grow:
		declare()
		return append(declarations, f.grow(s.Vars[0], e))
	case ir.Call:
		// The host may return an iter.Seq, where the normal form has a plain function.
		if e.Host != nil && slices.ContainsFunc(s.Vars, func(v *ir.Var) bool { return v.Type.Kind == reflect.Func }) {
			declare()
			return append(declarations, jen.List(names...).Op("=").Add(f.call(e)))
		}
	}
	return []jen.Code{jen.List(names...).Op(":=").Add(f.expr(s.Value, s.Vars[0].Type))}
}

// grow gives a slice its first few elements through Go's own append, which can
// put them on the stack. The capacity is clipped, so where they lie cannot show.
func (f *funcWriter) grow(v *ir.Var, e ir.Grow) jen.Code {
	copied := []jen.Code{
		variable(v).Op("=").Make(f.typ(v.Type), jen.Len(f.atom(e.X)), f.atom(e.Cap)),
		jen.Copy(variable(v), f.atom(e.X)),
	}
	first := ops.FirstCapacity(v.Type.Elem.Size)
	if first == 0 {
		return jen.Block(copied...)
	}
	args := []jen.Code{variable(v)}
	for range first {
		args = append(args, jen.Id("zero"))
	}
	return jen.If(jen.Len(f.atom(e.X)).Op("==").Lit(0).Op("&&").Add(f.atom(e.Cap)).Op("==").Lit(first)).Block(
		jen.Var().Id("zero").Add(f.typ(v.Type.Elem)),
		variable(v).Op("=").Append(args...).Index(jen.Empty(), jen.Lit(0), jen.Lit(first)),
	).Else().Block(copied...)
}
