package front

import (
	"fmt"
	"go/ast"
	"go/token"
)

// go/types has no budget and cannot be stopped, and it walks a type as a tree, however
// much of it is shared. Thirty short declarations, or thirty calls of a generic function,
// can keep it busy for hours. So before it runs, the sizes of types are bounded from
// syntax alone: here those that are written, and in typesize_inferred.go those that are inferred.

// A measure is a way to count the parts of a type.
type measure int

const (
	// writtenSize counts a type with its aliases and type arguments expanded, which is how
	// go/types hashes, compares and prints it.
	writtenSize measure = iota
	// nestedSize counts the fields that a value has inline, following the names of types but
	// no pointers, which is how go/types looks for a type that contains itself.
	nestedSize
	// reachableSize is the greatest writtenSize among a type and all that its fields, elements
	// and methods lead to. No selector or index can give a value with a greater one.
	reachableSize
)

const (
	// maxParts bounds each measure.
	maxParts = 5000
	// freeParts is the size up to which a use of a type costs nothing.
	freeParts = 100
	// maxWork bounds the parts beyond that in all the uses in one body, or one pack's helpers.
	maxWork = 1_000_000
	// partBytes is how much text counts as one more part.
	partBytes = 16
)

// A binding is what a name stands for.
type binding struct {
	// decl is a type's spec, a function, the spec of a variable or constant at package level,
	// or a type parameter's constraint. With none, size is all there is to know.
	decl    ast.Node
	scope   *lexicalScope
	methods []*ast.FuncDecl
	// size is the reachable size of a value, or the least size of a type parameter.
	size     int
	constant bool
	// reachable is set for a helper that has been measured.
	reachable int
	// from is where the name comes into scope.
	from token.Pos
}

// A lexicalScope maps the names of one block to their bindings.
type lexicalScope struct {
	outer *lexicalScope
	names map[string]*binding
	// lookupOuter finds the names of other files. Only the outermost scope has it.
	lookupOuter func(name string) *binding
}

func (b *lexicalScope) inner() *lexicalScope { return &lexicalScope{outer: b} }

// declare keeps the first meaning of a name, as := does.
func (b *lexicalScope) declare(name *ast.Ident, meaning *binding) {
	if b.names == nil {
		b.names = map[string]*binding{}
	}
	if b.names[name.Name] == nil {
		b.names[name.Name] = meaning
	}
}

// lookup returns what e names, or nil if it is no name or one of Go, the API or a pack.
func (b *lexicalScope) lookup(e ast.Expr) *binding {
	name, ok := ast.Unparen(e).(*ast.Ident)
	if !ok {
		return nil
	}
	for ; ; b = b.outer {
		if found := b.names[name.Name]; found != nil && found.from <= name.Pos() {
			return found
		} else if b.outer == nil {
			return b.lookupOuter(name.Name)
		}
	}
}

// A typeSizer measures the types of one body, or of one pack's helpers.
type typeSizer struct {
	*sourceChecker
	top   *lexicalScope
	known map[sizeKey]*knownSize
	// provisional are the reachable sizes found while the outermost one is being measured. If
	// a cycle turns up, they are raised to the outermost one.
	provisional []*knownSize
	cyclic      bool
	// at is what a refusal would point at.
	at   ast.Node
	work int
}

type sizeKey struct {
	of        *binding
	measure   measure
	arguments string
}

type knownSize struct {
	size int
	done bool
}

// tooComplex is the panic with which a typeSizer gives up.
type tooComplex struct{ message, suggestion string }

// limitParts returns parts, and panics if they are too many.
func (s *typeSizer) limitParts(parts int) int {
	if parts > maxParts {
		panic(tooComplex{
			fmt.Sprintf("this type is too complex: written out in full, it may have over %d parts", maxParts),
			"nest its types less deeply, and do not build them from repeats of each other",
		})
	}
	return parts
}

// chargeUse counts one use of a type or constant toward maxWork, and returns parts.
func (s *typeSizer) chargeUse(parts int) int {
	s.charge(max(parts-freeParts, 0))
	return parts
}

func (s *typeSizer) charge(work int) {
	s.work += work
	if s.work > maxWork {
		panic(tooComplex{"this code is too complex: it uses very large types or constants too often", "make them smaller, or use them in fewer places"})
	}
}

// instanceOf splits T[A, B] into T and its arguments.
func instanceOf(e ast.Expr) (generic ast.Expr, arguments []ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return e.X, []ast.Expr{e.Index}
	case *ast.IndexListExpr:
		return e.X, e.Indices
	}
	return e, nil
}

// eachPart calls visit with the types that a type is written in terms of, and for a field
// or parameter, with its names and tag. It reports false for a type that is only a name.
func eachPart(e ast.Expr, visit func(part ast.Expr, field *ast.Field)) bool {
	var parts []ast.Expr
	var fields []*ast.Field
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		parts = []ast.Expr{e.X}
	case *ast.UnaryExpr:
		parts = []ast.Expr{e.X}
	case *ast.BinaryExpr:
		parts = []ast.Expr{e.X, e.Y}
	case *ast.ArrayType:
		parts = []ast.Expr{e.Elt}
	case *ast.Ellipsis:
		parts = []ast.Expr{e.Elt}
	case *ast.ChanType:
		parts = []ast.Expr{e.Value}
	case *ast.MapType:
		parts = []ast.Expr{e.Key, e.Value}
	case *ast.StructType:
		fields = fieldsOf(e.Fields)
	case *ast.InterfaceType:
		fields = fieldsOf(e.Methods)
	case *ast.FuncType:
		fields = fieldsOf(e.Params, e.Results)
	default:
		return false
	}
	for _, part := range parts {
		visit(part, nil)
	}
	for _, field := range fields {
		visit(field.Type, field)
	}
	return true
}

func fieldsOf(lists ...*ast.FieldList) (fields []*ast.Field) {
	for _, list := range lists {
		if list != nil {
			fields = append(fields, list.List...)
		}
	}
	return fields
}

func isReference(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.ArrayType:
		return e.Len == nil
	case *ast.StarExpr, *ast.MapType, *ast.ChanType, *ast.FuncType:
		return true
	}
	return false
}

// count returns the written or nested size of a type.
func (s *typeSizer) count(m measure, e ast.Expr, b *lexicalScope) int {
	if m == nestedSize && isReference(e) {
		return 1
	}
	size := 1
	composite := eachPart(e, func(part ast.Expr, field *ast.Field) {
		each := s.count(m, part, b)
		if field != nil && field.Tag != nil {
			each += len(field.Tag.Value) / partBytes
		}
		if field == nil || field.Names == nil {
			size = s.limitParts(size + each)
			return
		}
		for _, name := range field.Names {
			size = s.limitParts(size + each + len(name.Name)/partBytes)
		}
	})
	if composite {
		return size
	}
	generic, arguments := instanceOf(e)
	sizes := s.counts(m, arguments, b)
	if named := b.lookup(generic); named != nil {
		spec, isType := named.decl.(*ast.TypeSpec)
		if !isType {
			return s.measureName(reachableSize, named, nil) // A type parameter.
		} else if m == nestedSize || spec.Assign.IsValid() {
			return s.measureName(m, named, sizes)
		}
		size += len(spec.Name.Name) / partBytes
	}
	for _, argument := range sizes {
		size += argument
	}
	return s.limitParts(size)
}

func (s *typeSizer) counts(m measure, list []ast.Expr, b *lexicalScope) (sizes []int) {
	for _, e := range list {
		sizes = append(sizes, s.count(m, e, b))
	}
	return sizes
}

// reachable returns the reachable size of a type.
func (s *typeSizer) reachable(e ast.Expr, b *lexicalScope) int {
	return max(s.count(writtenSize, e, b), s.reachableByName(e, b))
}

// reachableByName returns the greatest reachable size of the names in a type.
func (s *typeSizer) reachableByName(e ast.Expr, b *lexicalScope) (size int) {
	if eachPart(e, func(part ast.Expr, _ *ast.Field) { size = max(size, s.reachableByName(part, b)) }) {
		return size
	}
	generic, arguments := instanceOf(e)
	for _, argument := range arguments {
		size = max(size, s.reachableByName(argument, b))
	}
	if named := b.lookup(generic); named != nil {
		size = max(size, s.measureName(reachableSize, named, s.counts(writtenSize, arguments, b)))
	}
	return size
}

// measureName measures what a name stands for, given the sizes of its type arguments. A generic type
// that refers to ever larger instances of itself is followed until one is too large.
func (s *typeSizer) measureName(m measure, name *binding, arguments []int) int {
	if name.decl == nil {
		return name.size
	} else if m == reachableSize && arguments == nil && name.reachable > 0 {
		return name.reachable
	}
	key := sizeKey{of: name, measure: m}
	if arguments != nil {
		key.arguments = fmt.Sprint(arguments)
	}
	if known := s.known[key]; known != nil {
		s.cyclic = s.cyclic || !known.done && m == reachableSize
		return known.size
	}
	if arguments != nil {
		s.charge(1 + int(name.decl.End()-name.decl.Pos())/partBytes + len(name.methods))
	}
	known := &knownSize{size: max(name.size, 1)}
	s.known[key] = known
	if m == reachableSize {
		s.provisional = append(s.provisional, known)
	}
	known.size = max(known.size, s.declaration(m, name, arguments))
	known.done = true
	if m == reachableSize && s.provisional[0] == known {
		// Those that were measured within a cycle have missed a part of it.
		for _, other := range s.provisional {
			if s.cyclic {
				other.size = max(other.size, known.size)
			}
		}
		s.provisional, s.cyclic = s.provisional[:0], false
	}
	return known.size
}

func (s *typeSizer) declaration(m measure, name *binding, arguments []int) (size int) {
	switch decl := name.decl.(type) {
	case *ast.FuncDecl:
		return s.reachable(decl.Type, name.scope)
	case *ast.ValueSpec:
		return s.spec(decl, name.scope)
	case ast.Expr:
		return s.reachable(decl, name.scope)
	}
	spec := name.decl.(*ast.TypeSpec)
	b := withArguments(name.scope, namesOf(spec.TypeParams), arguments)
	switch {
	case m != reachableSize:
		return s.limitParts(s.count(m, spec.Type, b) + 1)
	case spec.Assign.IsValid():
		return s.reachable(spec.Type, b)
	}
	// No value has the type that a defined one is made from, but only its parts.
	s.chargeUse(s.count(writtenSize, spec.Type, b))
	if !eachPart(spec.Type, func(part ast.Expr, _ *ast.Field) { size = max(size, s.reachable(part, b)) }) {
		size = s.reachable(spec.Type, b)
	}
	for _, method := range name.methods {
		_, params := receiverOf(method)
		size = max(size, s.reachable(method.Type, withArguments(name.scope, params, arguments)))
	}
	return size
}

// withArguments returns a scope in which type parameters have the given sizes, or else 1.
func withArguments(outer *lexicalScope, params []*ast.Ident, arguments []int) *lexicalScope {
	b := outer.inner()
	for i, param := range params {
		meaning := &binding{size: 1}
		if i < len(arguments) {
			meaning.size = arguments[i]
		}
		b.declare(param, meaning)
	}
	return b
}

func namesOf(list *ast.FieldList) (names []*ast.Ident) {
	for _, field := range fieldsOf(list) {
		names = append(names, field.Names...)
	}
	return names
}

// receiverOf returns the type of a method, and what it calls that type's parameters.
func receiverOf(method *ast.FuncDecl) (base ast.Expr, params []*ast.Ident) {
	for _, field := range fieldsOf(method.Recv) {
		base = ast.Unparen(field.Type)
		if pointer, ok := base.(*ast.StarExpr); ok {
			base = pointer.X
		}
	}
	base, arguments := instanceOf(base)
	for _, argument := range arguments {
		if name, ok := argument.(*ast.Ident); ok {
			params = append(params, name)
		}
	}
	return base, params
}
