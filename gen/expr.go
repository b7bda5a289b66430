package gen

import (
	"fmt"
	"go/constant"
	"go/token"
	"reflect"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// atom writes an atom where its type follows from its context.
func (f *funcWriter) atom(a ir.Atom) *jen.Statement {
	switch a := a.(type) {
	case *ir.Var:
		return variable(a)
	case *ir.Const:
		return jen.Id(literal(a))
	case *ir.Link:
		if f.links != nil {
			return jen.Id(f.links[a])
		}
		return jen.Id(sharedName).Dot(f.field(a))
	case *ir.Global:
		return f.qual(a.Path, a.Name)
	}
	return jen.Id(budgetName)
}

// typed writes an atom where nothing else says its type.
func (f *funcWriter) typed(a ir.Atom) *jen.Statement {
	c, ok := a.(*ir.Const)
	if !ok || c.Type.Host == nil && (c.Type.Kind == reflect.Int || c.Type.Kind == reflect.String || c.Type.Kind == reflect.Bool) {
		return f.atom(a)
	}
	return f.convert(c.Type, f.atom(a))
}

func literal(c *ir.Const) string {
	switch {
	case c.Type.Kind == reflect.String:
		return strconv.Quote(constant.StringVal(c.Value))
	case c.Type.Float():
		v, _ := constant.Float64Val(c.Value)
		return strconv.FormatFloat(v, 'g', -1, int(8*c.Type.Size))
	}
	return c.Value.ExactString()
}

func (f *funcWriter) atoms(atoms ...ir.Atom) []jen.Code {
	code := make([]jen.Code, 0, len(atoms))
	for _, a := range atoms {
		if a != nil {
			code = append(code, f.atom(a))
		}
	}
	return code
}

// expr writes an operation whose first result has the type t.
func (f *funcWriter) expr(e ir.Expr, t *ir.Type) *jen.Statement {
	switch e := e.(type) {
	case ir.Atom:
		return f.typed(e)
	case ir.Unary:
		return jen.Op(e.Op.String()).Add(f.atom(e.X))
	case ir.Binary:
		code := f.typed(e.X).Op(e.Op.String()).Add(f.atom(e.Y))
		if t != nil && t.Float() {
			return f.convert(t, code) // Only a conversion keeps the compiler from fusing operations.
		}
		return code
	case ir.Concat:
		code := f.typed(e.Parts[0])
		for _, part := range e.Parts[1:] {
			code.Op("+").Add(f.atom(part))
		}
		return code
	case ir.IsNil:
		return f.atom(e.X).Op("==").Nil()
	case ir.OutOfRange:
		op := token.GEQ
		if e.Closed {
			op = token.GTR
		}
		return jen.Uint().Call(f.atom(e.X)).Op(op.String()).Uint().Call(f.atom(e.Limit))
	case ir.Convert:
		return f.convert(t, f.typed(e.X))
	case ir.Assert:
		return f.atom(e.X).Assert(f.typ(t))
	case ir.Load:
		return f.place(e.Place)
	case ir.Addr:
		return jen.Op("&").Add(f.place(e.Place))
	case ir.Compose:
		return f.compose(e, t)
	case ir.Closure:
		code := f.literal(jen.Func(), e.Func)
		if t.Host != nil {
			return f.convert(t, code)
		}
		return code
	case ir.Call:
		return f.call(e)
	}
	return f.builtin(e, t)
}

func (f *funcWriter) builtin(e ir.Expr, t *ir.Type) *jen.Statement {
	switch e := e.(type) {
	case ir.Len:
		return jen.Len(f.atom(e.X))
	case ir.Cap:
		return jen.Cap(f.atom(e.X))
	case ir.Slice:
		return f.atom(e.X).Index(f.atoms(e.Low, e.High, e.Max)...)
	case ir.Make:
		return jen.Make(append([]jen.Code{f.typ(t)}, f.atoms(e.Len, e.Cap)...)...)
	case ir.Lookup:
		return f.atom(e.Map).Index(f.atom(e.Key))
	case ir.Put:
		return f.atom(e.Map).Index(f.atom(e.Key)).Op("=").Add(f.atom(e.Value))
	case ir.Delete:
		return jen.Delete(f.atom(e.Map), f.atom(e.Key))
	case ir.Copy:
		return jen.Copy(f.atom(e.To), f.atom(e.From))
	case ir.Clear:
		return jen.Clear(f.atom(e.X))
	case ir.Keys:
		name := "Keys"
		if t.Elem.Basic() && t.Elem.Host == nil && t.Elem.Kind != reflect.Bool {
			name = "OrderedKeys"
		}
		return f.qual(opsPath, name).Call(f.atoms(ir.Budget{}, e.Map, e.Into)...)
	}
	panic(fmt.Sprintf("no code for %T", e))
}

func (f *funcWriter) place(p ir.Place) *jen.Statement {
	code := f.atom(p.Root)
	switch {
	case p.Deref && len(p.Path) == 0:
		return jen.Op("*").Add(code)
	case p.Index != nil:
		code.Index(f.atom(p.Index))
	}
	for _, step := range p.Path {
		if step.Index != nil {
			code.Index(f.atom(step.Index))
		} else {
			code.Dot(step.In.Fields[step.Field].Name)
		}
	}
	return code
}

func (f *funcWriter) compose(c ir.Compose, t *ir.Type) *jen.Statement {
	elements := make([]jen.Code, len(c.Elements))
	next := 0
	for i, e := range c.Elements {
		elements[i] = f.atom(e.Value)
		switch {
		case t.Kind == reflect.Struct:
			elements[i] = jen.Id(t.Fields[e.Index].Name).Op(":").Add(elements[i])
		case e.Index != next:
			elements[i] = jen.Lit(e.Index).Op(":").Add(elements[i])
		}
		next = e.Index + 1
	}
	return f.typ(t).Values(elements...)
}

func (f *funcWriter) call(e ir.Call) *jen.Statement {
	var callee *jen.Statement
	args := f.atoms(e.Args...)
	switch {
	case e.Func != nil:
		leading := []jen.Code{jen.Id(budgetName)}
		if f.takesLinks[e.Func] {
			leading = append(leading, jen.Id(sharedName))
		}
		callee, args = jen.Id(f.funcs[e.Func]), append(leading, args...)
	case e.Host == nil:
		callee = f.atom(e.Value)
	case e.Host.Method:
		callee, args = f.typed(e.Args[0]).Dot(e.Host.Name), args[1:]
	default:
		callee = f.qual(e.Host.Path, e.Host.Name)
	}
	if e.Spread {
		args[len(args)-1] = jen.Add(args[len(args)-1]).Op("...")
	}
	return callee.Call(args...)
}
