package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// A callee is what a call calls: a routine, a host's function, or a value.
type callee struct {
	sig      *types.Signature // without the receiver
	receiver ir.Atom
	routine  *routine
	value    ir.Atom

	api     *body.API
	key     hostKey
	symbol  body.Symbol
	name    ast.Node // what a fault points at, if not the current node
	charged bool     // whether the call has been charged already
}

type hostKey struct{ path, receiver, name string }

func (l *lowerer) call(e *ast.CallExpr) []value {
	fun := l.src.Info.Types[e.Fun]
	if fun.IsType() {
		t := l.typeOf(e)
		// Only a conversion to a type parameter leaves a constant unconverted.
		if c, r := l.src.Info.Types[e.Args[0]].Value, l.irType(t); c != nil && r.Basic() && r.Kind != reflect.String {
			return []value{l.let(t, l.constant(c, t).atom)}
		}
		return []value{l.convert(l.value(e.Args[0]), t)}
	}
	if first, name := l.fusedCall(e); first != nil {
		return l.callFused(first, e, name)
	}
	l.hoist(e.Fun)
	l.hoist(e.Args...)
	if fun.IsBuiltin() {
		return l.builtin(ast.Unparen(e.Fun).(*ast.Ident).Name, e)
	}
	c := l.callee(e.Fun)
	args := l.arguments(&c, e)
	return l.invoke(c, args)
}

// functionName returns the identifier by which e names a declared function or
// method, with any type arguments left off.
func functionName(info *types.Info, e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if _, ok := info.Uses[e].(*types.Func); ok {
			return e
		}
	case *ast.SelectorExpr:
		return functionName(info, e.Sel)
	case *ast.IndexExpr:
		return functionName(info, e.X)
	case *ast.IndexListExpr:
		return functionName(info, e.X)
	}
	return nil
}

// selection returns the selection that e is, or nil.
func (l *lowerer) selection(e ast.Expr) (*ast.SelectorExpr, *types.Selection) {
	selector, _ := ast.Unparen(e).(*ast.SelectorExpr)
	return selector, l.src.Info.Selections[selector]
}

func (l *lowerer) callee(e ast.Expr) callee {
	name := functionName(l.src.Info, e)
	selector, sel := l.selection(e)
	if name == nil || sel != nil && sel.Kind() == types.MethodExpr {
		return l.valueCallee(l.value(e))
	}
	fn := l.src.Info.Uses[name].(*types.Func)
	var c callee
	switch {
	case sel != nil:
		p := l.place(selector.X)
		defer l.at(name)()
		c = l.method(p, fn)
	case l.lib.Host(fn.Pkg()) != nil:
		c = l.hostCallee(fn.Pkg(), "", fn.Name(), fn.Signature())
	default:
		c = l.routineCallee(fn, l.inst.list(l.src.Info.Instances[name].TypeArgs))
	}
	c.name = name
	return c
}

func (l *lowerer) valueCallee(v value) callee {
	return callee{sig: v.typ.Underlying().(*types.Signature), value: v.atom}
}

func (l *lowerer) routineCallee(fn *types.Func, typeArgs []types.Type) callee {
	r := l.routineOf(fn.Origin(), typeArgs)
	return callee{sig: r.sig, routine: r}
}

func (l *lowerer) hostCallee(pkg *types.Package, receiver, name string, sig *types.Signature) callee {
	if pkg == nil {
		return callee{sig: sig, key: hostKey{"", receiver, name}, symbol: body.Symbol{Value: error.Error}}
	}
	api := l.lib.Host(pkg)
	c := callee{sig: sig, api: api, key: hostKey{api.Path, receiver, name}}
	c.symbol = api.Symbols[c.key.String()]
	return c
}

// sorts reports whether c is sort.Slice or one of its variants. Their any parameter never
// comes back to the body, so boxing it needs no record.
func (c callee) sorts() bool {
	return c.key.path == bodyPath+"/std/sort" && c.key.receiver == "" && strings.HasPrefix(c.key.name, "Slice")
}

// keyOf returns the key of a host's function or method, without its path.
func keyOf(fn *types.Func) hostKey {
	key := hostKey{name: fn.Name()}
	if recv := fn.Signature().Recv(); recv != nil {
		t := recv.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(*types.Named); ok {
			key.receiver = named.Obj().Name()
		}
	}
	return key
}

func (k hostKey) String() string {
	if k.receiver == "" {
		return k.name
	}
	return k.receiver + "." + k.name
}

// method evaluates the receiver p, and returns the method of its type that is named as
// like is. It looks the method up again, since the type may have been a type parameter.
func (l *lowerer) method(p place, like *types.Func) callee {
	obj, path, _ := types.LookupFieldOrMethod(p.typ, true, like.Pkg(), like.Name())
	fn := obj.(*types.Func)
	p = l.fields(p, path[:len(path)-1])
	if types.IsInterface(p.typ) {
		receiver := l.load(p).atom
		l.guardNil(receiver, "call of a method of a nil interface")
		if !l.isHost(p.typ) {
			return callee{sig: fn.Signature(), receiver: receiver, routine: l.dispatcher(p.typ, fn)}
		}
	}
	base := p.typ
	if isPointer(base) {
		base = elemOf(base)
	}
	var receiver value
	switch wantsPointer := isPointer(fn.Signature().Recv().Type()); {
	case wantsPointer == isPointer(p.typ):
		receiver = l.load(p)
	case wantsPointer:
		receiver = l.address(p)
	default:
		receiver = l.load(l.deref(l.load(p)))
	}
	var c callee
	if named := types.Unalias(base).(*types.Named); l.isHost(named) {
		c = l.hostCallee(named.Obj().Pkg(), named.Obj().Name(), fn.Name(), fn.Signature())
	} else {
		c = l.routineCallee(fn, (*instance)(nil).list(named.TypeArgs()))
	}
	c.receiver = receiver.atom
	return c
}

// arguments evaluates the arguments of a call, with those of a variadic parameter gathered
// in a slice. A constant for a literal parameter redirects c: see literal.
func (l *lowerer) arguments(c *callee, e *ast.CallExpr) []ir.Atom {
	values, params := l.operands(e.Args), tupleTypes(c.sig.Params())
	source := func(i int) ast.Expr { return e.Args[min(i, len(e.Args)-1)] }
	gather := c.sig.Variadic() && !e.Ellipsis.IsValid()
	fixed := len(params)
	if gather {
		fixed--
	}
	args := make([]ir.Atom, fixed, len(params))
	for i := range args {
		back := l.at(source(i))
		if literal, ok := values[i].atom.(*ir.Const); ok && c.symbol.Literal != nil && c.symbol.Literal.Index == i {
			args[i] = l.literal(c, constant.StringVal(literal.Value))
		} else if c.sorts() && i == 0 && values[i].atom != nil {
			args[i] = l.box(values[i].atom, l.anyType)
		} else {
			args[i] = l.assignable(values[i], params[i])
		}
		back()
	}
	var verbs []verb
	if c.prints() {
		verbs = l.verbs(c, e, values)
	}
	if !gather {
		return args
	}
	var rest []ir.Atom
	for i := fixed; i < len(values); i++ {
		back := l.at(source(i))
		if c.prints() {
			rest = append(rest, l.printed(values[i], verbs[i-fixed]))
		} else {
			rest = append(rest, l.assignable(values[i], elemOf(params[fixed])))
		}
		back()
	}
	if len(rest) > 0 && c.symbol.Value == nil {
		l.chargeAlloc(l.integer(int64(len(rest))), l.irType(params[fixed]).Elem.Size)
	}
	return append(args, l.variadic(params[fixed], rest))
}

func (l *lowerer) variadic(t types.Type, items []ir.Atom) ir.Atom {
	if len(items) == 0 {
		return l.temp(l.irType(t), nil)
	}
	c := ir.Compose{Len: len(items)}
	for i, item := range items {
		c.Elements = append(c.Elements, ir.Element{Index: i, Value: item})
	}
	return l.temp(l.irType(t), c)
}

// literal handles a string constant that is resolved at link time, such as a card's id. It
// redirects c to the function's twin, which takes the resolved value, and returns the link
// for that value.
func (l *lowerer) literal(c *callee, text string) ir.Atom {
	param := c.symbol.Literal
	twin := c.api.Symbols[param.Twin]
	fn := reflect.TypeOf(twin.Value)
	resolved := fn.In(fn.NumIn() - c.sig.Params().Len() + param.Index)
	if c.symbol.Changes {
		l.routine.changes = append(l.routine.changes, stateChange{span(l.src, c.name), c.key.String()})
	}
	c.symbol = body.Symbol{Value: twin.Value, Budget: twin.Budget, Changes: twin.Changes && !c.symbol.Changes}
	c.key.name = param.Twin[len(c.key.String())-len(c.key.name):]
	if at := l.here(); at != nil {
		l.routine.literals = append(l.routine.literals, Literal{Span: *at, Kind: param.Kind, Text: text})
	}
	return l.link(ir.Link{Type: l.resolvedType(param, resolved), Kind: param.Kind, Text: text})
}

// resolvedType describes the type of a literal's value, which bodies never look into.
func (s *Session) resolvedType(param *body.LiteralParam, t reflect.Type) *ir.Type {
	if known := s.resolved[t]; known != nil {
		return known
	}
	r := &ir.Type{Kind: t.Kind(), Host: &ir.HostType{Path: param.TypePath, Name: param.TypeName, Type: t}}
	if param.Pointer {
		r.Kind, r.Host.Type = t.Elem().Kind(), t.Elem()
		r = &ir.Type{Kind: reflect.Pointer, Elem: r}
	}
	s.resolved[t] = r
	return r
}

// invoke charges for a call and makes it. Within a standard package only the
// calls of function values are charged.
func (l *lowerer) invoke(c callee, args []ir.Atom) []value {
	if c.name != nil {
		defer l.at(c.name)()
	}
	site := l.site()
	charge := site != nil && !c.charged
	var call ir.Call
	if c.receiver != nil {
		call.Args = append(call.Args, c.receiver)
	}
	switch {
	case c.value != nil:
		l.guardNil(c.value, "call of a nil function")
		l.markSite()
		call.Value, call.Spread = c.value, c.sig.Variadic()
	case c.routine != nil:
		if c.routine.iface != nil {
			l.markSite()
		} else if charge {
			l.callRuntime(rtDescend, site)
			defer l.callRuntime(rtLeave)
		}
		l.routine.calls = append(l.routine.calls, callEdge{l.here(), c.routine})
		call.Func = c.routine.fn
	default:
		if charge {
			l.chargeStep()
		}
		if c.symbol.Changes {
			l.routine.changes = append(l.routine.changes, stateChange{l.here(), c.key.String()})
		}
		if c.symbol.Budget {
			call.Args = append(call.Args, ir.Budget{})
		}
		if l.hosts[c.key] == nil {
			l.hosts[c.key] = &ir.HostFunc{Path: c.key.path, Name: c.key.name, Method: c.receiver != nil, Func: c.symbol.Value}
		}
		call.Host, call.Spread = l.hosts[c.key], c.sig.Variadic()
	}
	call.Args = append(call.Args, args...)
	resultTypes := tupleTypes(c.sig.Results())
	reps := make([]*ir.Type, len(resultTypes))
	for i, t := range resultTypes {
		reps[i] = l.irType(t)
	}
	values := make([]value, len(reps))
	for i, a := range l.results(reps, call) {
		values[i] = value{a, resultTypes[i]}
	}
	return values
}

// functionValue wraps a declared function, a method value or a method
// expression in a closure, which holds the budget and any receiver.
func (l *lowerer) functionValue(e ast.Expr) value {
	forward := func(c callee, params []*ir.Var) {
		if c.prints() {
			l.routine.noteInterfacePrint(l, tAny)
		}
		c.charged = true
		l.emitReturn(valueAtoms(l.invoke(c, atomsOf(params)))...)
	}
	if selector, sel := l.selection(e); sel != nil && sel.Kind() == types.MethodExpr {
		return l.closure(l.typeOf(e), func(params []*ir.Var) {
			forward(l.method(placeOf(value{params[0], l.typeOf(selector.X)}), sel.Obj().(*types.Func)), params[1:])
		})
	}
	c := l.callee(e)
	c.receiver = l.snapshot(c.receiver)
	sig := types.NewSignatureType(nil, nil, nil, c.sig.Params(), c.sig.Results(), c.sig.Variadic())
	return l.closure(sig, func(params []*ir.Var) { forward(c, params) })
}

func valueAtoms(values []value) []ir.Atom {
	atoms := make([]ir.Atom, len(values))
	for i, v := range values {
		atoms[i] = v.atom
	}
	return atoms
}
