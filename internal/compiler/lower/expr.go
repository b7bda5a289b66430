package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// hoist evaluates, from left to right, the calls, slicings, assertions and
// logical operators within the expressions. What is left only reads variables,
// and is evaluated afterwards. Go does not specify this order; it is its compiler's.
func (l *lowerer) hoist(exprs ...ast.Expr) {
	for _, e := range exprs {
		if e == nil {
			continue
		}
		ast.Inspect(e, func(n ast.Node) bool {
			e, ok := n.(ast.Expr)
			if !ok {
				return false
			}
			if tv := l.src.Info.Types[e]; tv.Value != nil || tv.IsType() {
				return false
			}
			switch e := e.(type) {
			case *ast.FuncLit:
				return false
			case *ast.CallExpr:
				if l.src.Info.Types[e.Fun].IsType() {
					return true
				}
			case *ast.BinaryExpr:
				if e.Op != token.LAND && e.Op != token.LOR {
					return true
				}
			case *ast.SliceExpr, *ast.TypeAssertExpr:
			default:
				return true
			}
			l.hoisted[e] = l.values(e)
			return false
		})
	}
}

// evaluate lowers an expression that stands on its own.
func (l *lowerer) evaluate(e ast.Expr) value {
	l.hoist(e)
	return l.value(e)
}

// operands lowers a list of expressions, or one that gives several values.
func (l *lowerer) operands(list []ast.Expr) []value {
	var values []value
	for _, e := range list {
		values = append(values, l.values(e)...)
	}
	return values
}

func (l *lowerer) value(e ast.Expr) value { return l.values(e)[0] }

// values lowers an expression whose calls have been hoisted.
func (l *lowerer) values(e ast.Expr) []value {
	if values, ok := l.hoisted[e]; ok {
		return values
	}
	defer l.at(e)()
	tv := l.src.Info.Types[e]
	switch {
	case tv.Value != nil:
		return []value{l.constant(tv.Value, l.typeOf(e))}
	case tv.IsNil():
		return []value{{typ: types.Typ[types.UntypedNil]}}
	}
	_, commaOK := tv.Type.(*types.Tuple)
	switch e := e.(type) {
	case *ast.ParenExpr:
		return l.values(e.X)
	case *ast.CallExpr:
		return l.call(e)
	case *ast.TypeAssertExpr:
		return l.assertion(e, commaOK)
	case *ast.IndexExpr:
		if is[*types.Map](l.typeOf(e.X)) {
			m := l.value(e.X)
			v, ok := l.letCommaOK(elemOf(m.typ), ir.Lookup{Map: m.atom, Key: l.key(m, l.value(e.Index))})
			if commaOK {
				return []value{v, l.okValue(e, ok)}
			}
			return []value{v}
		}
	}
	return []value{l.singleValue(e)}
}

// okValue gives the second value of a comma-ok expression the type of its destination.
func (l *lowerer) okValue(e ast.Expr, ok value) value {
	t := l.inst.subst(types.Default(l.src.Info.TypeOf(e).(*types.Tuple).At(1).Type()))
	if types.IsInterface(t) {
		return ok
	}
	return value{l.convertUnguarded(ok.atom, l.irType(t)), t}
}

func (l *lowerer) singleValue(e ast.Expr) value {
	switch e := e.(type) {
	case *ast.FuncLit:
		return l.funcLit(e)
	case *ast.CompositeLit:
		return l.composite(e)
	case *ast.UnaryExpr:
		return l.unary(e)
	case *ast.BinaryExpr:
		return l.binaryExpr(e)
	case *ast.SliceExpr:
		return l.sliceExpr(e)
	}
	if functionName(l.src.Info, e) != nil {
		return l.functionValue(e)
	}
	return l.load(l.place(e))
}

// constant returns c as a value of type t, rounded as Go would round it.
func (l *lowerer) constant(c constant.Value, t types.Type) value {
	r := l.irType(t)
	switch {
	case r.Kind == reflect.Float32:
		f, _ := constant.Float32Val(constant.ToFloat(c))
		c = constant.MakeFloat64(float64(f))
	case r.Kind == reflect.Float64:
		f, _ := constant.Float64Val(constant.ToFloat(c))
		c = constant.MakeFloat64(f)
	case r.Signed() || r.Unsigned():
		c = constant.ToInt(c)
	}
	return value{&ir.Const{Type: r, Value: c}, t}
}

// nonLocal returns the atom for a variable that is not local: a name of the pack,
// or a variable of the host.
func (l *lowerer) nonLocal(obj types.Object) ir.Atom {
	t := l.irType(obj.Type())
	if name := l.src.Names[obj]; name != nil {
		return l.link(ir.Link{Type: t, Group: name.Group, Ident: name.Ident})
	}
	if api := l.lib.Host(obj.Pkg()); api != nil {
		return &ir.Global{Type: t, Path: api.Path, Name: obj.Name(), Pointer: api.Symbols[obj.Name()].Value}
	}
	return nil
}

// local returns a local variable. If its declaration was abandoned, so is the
// statement that uses it.
func (l *lowerer) local(obj types.Object) *ir.Var {
	if v := l.vars[obj]; v != nil {
		return v
	}
	panic(tooLarge{})
}

func (l *lowerer) link(link ir.Link) *ir.Link {
	link.Scope = l.src.Scope
	if l.links[link] == nil {
		l.links[link] = &link
	}
	l.routine.links = append(l.routine.links, l.links[link])
	return l.links[link]
}
