package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// limitTypes refuses the first type, written or inferred, that is too large for go/types.
func (c *sourceChecker) limitTypes(files []*ast.File) {
	s := &typeSizer{sourceChecker: c, top: &lexicalScope{lookupOuter: c.outerBinding}, known: map[sizeKey]*knownSize{}}
	defer func() {
		switch failure := recover().(type) {
		case nil:
			c.bindings = s.top.names
		case tooComplex:
			c.refuse(s.at, failure.message, failure.suggestion)
		default:
			panic(failure)
		}
	}()
	var decls []ast.Decl
	for _, file := range files {
		decls = append(decls, file.Decls...)
	}
	s.declareAll(decls)
	for _, decl := range decls {
		s.walk(decl, s.top)
	}
	if c.unit == nil {
		s.freeze()
	}
}

// outerBinding returns what a name means among the helpers that have been checked, or nil.
func (c *sourceChecker) outerBinding(name string) *binding {
	if theirs := c.outerHelpers(name); theirs != nil {
		return theirs.bindings[name]
	}
	return nil
}

func (s *typeSizer) declareAll(decls []ast.Decl) {
	var methods []*ast.FuncDecl
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv != nil {
				methods = append(methods, decl)
			} else if decl.Name.Name != "_" {
				s.top.declare(decl.Name, &binding{decl: decl, scope: s.top})
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					s.top.declare(spec.Name, &binding{decl: spec, scope: s.top})
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						s.top.declare(name, &binding{decl: spec, scope: s.top, constant: decl.Tok == token.CONST})
					}
				}
			}
		}
	}
	for _, method := range methods {
		base, _ := receiverOf(method)
		if name, ok := base.(*ast.Ident); ok && s.top.names[name.Name] != nil {
			owner := s.top.names[name.Name]
			owner.methods = append(owner.methods, method)
		}
	}
}

// freeze computes all that is lazy in the helpers' bindings, so that other goroutines can
// read them.
func (s *typeSizer) freeze() {
	known := map[string]*binding{}
	for _, ident := range slices.Sorted(maps.Keys(s.top.names)) {
		name := s.top.names[ident]
		s.at = name.decl
		name.reachable = s.measureName(reachableSize, name, nil)
		for id := range ast.Preorder(name.decl) {
			if id, ok := id.(*ast.Ident); ok && known[id.Name] == nil {
				known[id.Name] = s.outerBinding(id.Name)
			}
		}
	}
	s.top.lookupOuter = func(name string) *binding { return known[name] }
}

// walk goes through statements and declarations, and gives each variable its reachable size.
func (s *typeSizer) walk(root ast.Node, b *lexicalScope) {
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case ast.Expr:
			s.value(n, b)
		case *ast.FuncDecl:
			s.at = n.Name
			_, params := receiverOf(n)
			generic := withArguments(b, append(params, namesOf(n.Type.TypeParams)...), nil)
			s.function(fieldsOf(n.Recv, n.Type.Params, n.Type.Results), n.Body, generic)
			s.constraints(n.Type.TypeParams, generic)
		case *ast.GenDecl:
			s.genDecl(n, b)
		case *ast.AssignStmt:
			if n.Tok != token.DEFINE {
				return true
			}
			s.define(n.Lhs, n.Rhs, b)
		case *ast.RangeStmt:
			if n.Tok != token.DEFINE {
				return true
			}
			inner := b.inner()
			s.define([]ast.Expr{n.Key, n.Value}, []ast.Expr{n.X}, inner)
			s.walk(n.Body, inner)
		case *ast.TypeSwitchStmt:
			s.typeSwitch(n, b.inner())
		case *ast.BlockStmt, *ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt, *ast.CaseClause, *ast.CommClause:
			inner := b.inner()
			eachChild(n, func(child ast.Node) { s.walk(child, inner) })
		default:
			return true
		}
		return false
	})
}

func eachChild(n ast.Node, visit func(ast.Node)) {
	ast.Inspect(n, func(child ast.Node) bool {
		if child != n && child != nil {
			visit(child)
		}
		return child == n
	})
}

func (s *typeSizer) function(params []*ast.Field, code *ast.BlockStmt, outer *lexicalScope) {
	b := outer.inner()
	for _, param := range params {
		size := s.value(param.Type, outer)
		for _, name := range param.Names {
			b.declare(name, &binding{size: size})
		}
	}
	if code != nil {
		s.walk(code, b)
	}
}

func (s *typeSizer) constraints(params *ast.FieldList, b *lexicalScope) {
	for _, param := range fieldsOf(params) {
		s.value(param.Type, b)
	}
}

func (s *typeSizer) genDecl(decl *ast.GenDecl, b *lexicalScope) {
	var repeated *ast.ValueSpec
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			name := &binding{decl: spec, scope: b, from: spec.Pos()}
			b.declare(spec.Name, name)
			if b == s.top && b.names[spec.Name.Name].decl == spec {
				name = b.names[spec.Name.Name]
			}
			s.at = spec.Name
			s.chargeUse(s.measureName(nestedSize, name, nil))
			s.measureName(reachableSize, name, nil)
			generic := withArguments(b, namesOf(spec.TypeParams), nil)
			s.constraints(spec.TypeParams, generic)
			s.checkTypeParts(spec.Type, generic)
		case *ast.ValueSpec:
			s.at = spec
			if spec.Values != nil || decl.Tok == token.VAR || repeated == nil {
				repeated = spec
			} else {
				s.chargeUse(int(repeated.End() - repeated.Pos())) // go/types works it out again.
			}
			size := s.spec(repeated, b)
			for _, name := range spec.Names {
				b.declare(name, &binding{size: size, constant: decl.Tok == token.CONST, from: spec.End()})
			}
		}
	}
}

func (s *typeSizer) spec(spec *ast.ValueSpec, b *lexicalScope) int {
	size := s.values(spec.Values, b)
	if spec.Type != nil {
		return s.value(spec.Type, b)
	}
	return size
}

func (s *typeSizer) define(names, values []ast.Expr, b *lexicalScope) {
	sizes := make([]int, len(values))
	for i, e := range values {
		sizes[i] = s.value(e, b)
	}
	for i, e := range names {
		if name, ok := e.(*ast.Ident); ok && len(values) > 0 {
			b.declare(name, &binding{size: sizes[min(i, len(values)-1)], from: values[len(values)-1].End()})
		}
	}
}

// typeSwitch gives the variable of each clause the reachable size of its types.
func (s *typeSizer) typeSwitch(n *ast.TypeSwitchStmt, b *lexicalScope) {
	if n.Init != nil {
		s.walk(n.Init, b)
	}
	guard := b.inner()
	s.walk(n.Assign, guard)
	for _, clause := range n.Body.List {
		clause := clause.(*ast.CaseClause)
		size, inner := s.values(clause.List, b), b.inner()
		for name, meaning := range guard.names {
			inner.declare(ast.NewIdent(name), &binding{size: max(size, meaning.size)})
		}
		for _, statement := range clause.Body {
			s.walk(statement, inner)
		}
	}
}

func (s *typeSizer) values(list []ast.Expr, b *lexicalScope) (size int) {
	for _, e := range list {
		size = max(size, s.value(e, b))
	}
	return size
}

// value returns a bound on the reachable size of an expression, which may also be a type.
func (s *typeSizer) value(e ast.Expr, b *lexicalScope) int {
	s.at = e
	generic, arguments := instanceOf(e)
	if name := b.lookup(generic); name != nil {
		if _, isType := name.decl.(*ast.TypeSpec); isType {
			return s.typeLiteral(e, b)
		} else if name.genericFunction() != nil {
			size := s.values(arguments, b)
			s.at = e
			return s.chargeUse(s.reachable(name.genericFunction().Type, s.inferring(name, size)))
		}
	}
	size := 1
	switch e := e.(type) {
	case *ast.Ident:
		if name := b.lookup(e); name != nil {
			size = s.measureName(reachableSize, name, nil)
			if name.constant {
				s.chargeUse(s.constants.of(e).bytes() / partBytes)
			}
		}
		return s.chargeUse(size)
	case *ast.BasicLit:
		s.chargeUse(s.constants.of(e).digits / partBytes)
	case *ast.ArrayType, *ast.StructType, *ast.FuncType, *ast.InterfaceType, *ast.MapType, *ast.ChanType:
		return s.typeLiteral(e, b)
	case *ast.SelectorExpr:
		return s.value(e.X, b)
	case *ast.FuncLit:
		s.function(fieldsOf(e.Type.Params, e.Type.Results), e.Body, b)
		s.at = e.Type
		return s.reachable(e.Type, b)
	case *ast.CallExpr:
		return s.chargeUse(s.call(e, b))
	case *ast.IndexListExpr: // As in iter.Seq2[K, V].
		size = s.value(e.X, b)
		for _, argument := range arguments {
			size += s.value(argument, b)
		}
		return s.limitParts(size)
	}
	eachChild(e, func(child ast.Node) { size = max(size, s.value(child.(ast.Expr), b)) })
	if unary, ok := e.(*ast.UnaryExpr); ok && unary.Op == token.AND {
		size++
	}
	return s.limitParts(size)
}

func (s *typeSizer) typeLiteral(e ast.Expr, b *lexicalScope) int {
	size := s.chargeUse(s.reachable(e, b))
	s.checkTypeParts(e, b)
	return size
}

// checkTypeParts checks the instances that a type mentions, and the lengths of its arrays.
func (s *typeSizer) checkTypeParts(e ast.Expr, b *lexicalScope) {
	if array, ok := ast.Unparen(e).(*ast.ArrayType); ok && array.Len != nil {
		s.value(array.Len, b)
	}
	eachPart(e, func(part ast.Expr, _ *ast.Field) { s.checkTypeParts(part, b) })
	if _, arguments := instanceOf(e); arguments != nil {
		s.at = e
		s.chargeUse(s.count(nestedSize, e, b))
		s.chargeUse(s.count(writtenSize, e, b))
		for _, argument := range arguments {
			s.checkTypeParts(argument, b)
		}
	}
}

// genericFunction returns the declaration, if it is that of one.
func (name *binding) genericFunction() *ast.FuncDecl {
	if name != nil {
		if decl, ok := name.decl.(*ast.FuncDecl); ok && decl.Type.TypeParams != nil {
			return decl
		}
	}
	return nil
}

// inferring returns the scope of a generic function whose type arguments are inferred from
// values of the given reachable size, or from their constraints.
func (s *typeSizer) inferring(function *binding, size int) *lexicalScope {
	b := function.scope.inner()
	params := function.genericFunction().Type.TypeParams
	for _, param := range params.List {
		for _, name := range param.Names {
			b.declare(name, &binding{decl: param.Type, scope: b, size: size})
		}
	}
	for _, name := range namesOf(params) {
		s.chargeUse(s.reachable(name, b))
	}
	return b
}

func (s *typeSizer) call(call *ast.CallExpr, b *lexicalScope) int {
	generic, explicit := instanceOf(call.Fun)
	function := b.lookup(generic)
	decl := function.genericFunction()
	var largest int
	if decl != nil {
		largest = s.values(explicit, b)
	} else {
		largest = s.value(call.Fun, b)
	}
	callee, sizes := largest, make([]int, len(call.Args))
	for i, argument := range call.Args {
		sizes[i] = s.value(argument, b)
		largest = max(largest, sizes[i])
	}
	// Each generic function that is passed may be inferred from the result of another.
	for _, argument := range call.Args {
		name, _ := instanceOf(argument)
		if passed := b.lookup(name); passed.genericFunction() != nil {
			s.at = call
			inferred := s.inferring(passed, largest)
			eachPart(passed.genericFunction().Type, func(part ast.Expr, _ *ast.Field) { largest = max(largest, s.reachable(part, inferred)) })
		}
	}
	s.at = call
	switch {
	case decl != nil:
		return s.result(decl.Type, s.inferring(function, largest), sizes, largest)
	case function != nil && function.decl != nil:
		return callee
	case growsType(generic):
		largest++
	}
	return s.limitParts(largest)
}

// growsType reports whether a function is new or slices.Chunk, the only two of Go's whose
// result has a larger type than its argument.
func growsType(function ast.Expr) bool {
	if selector, ok := function.(*ast.SelectorExpr); ok {
		return selector.Sel.Name == "Chunk"
	}
	name, ok := function.(*ast.Ident)
	return ok && name.Name == "new"
}

// result returns the reachable size of what a generic function returns, for arguments of the given reachable sizes.
func (s *typeSizer) result(signature *ast.FuncType, b *lexicalScope, sizes []int, largest int) (size int) {
	s.chargeUse(s.count(writtenSize, signature, b))
	// A result whose type occurs in the largest argument's type is no larger than that, so a
	// chain of such calls does not grow. A small argument does not count: it may be nil or a
	// constant, with no type of its own.
	const small = 8
	var ofLargest []ast.Expr
	i := 0
	for _, param := range fieldsOf(signature.Params) {
		for range max(len(param.Names), 1) {
			if i < len(sizes) && sizes[i] == largest && largest > small {
				ofLargest = append(ofLargest, param.Type)
			}
			i++
		}
	}
	for _, result := range fieldsOf(signature.Results) {
		if occursIn(result.Type, ofLargest) {
			size = max(size, largest)
		} else {
			size = max(size, s.reachable(result.Type, b))
		}
	}
	return size
}

func occursIn(part ast.Expr, wholes []ast.Expr) bool {
	for _, whole := range wholes {
		for n := range ast.Preorder(whole) {
			e, ok := n.(ast.Expr)
			if ok && e.End()-e.Pos() == part.End()-part.Pos() && types.ExprString(e) == types.ExprString(part) {
				return true
			}
		}
	}
	return false
}
