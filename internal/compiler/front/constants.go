package front

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"
)

// maxConstant bounds the bytes of a constant. A few lines that double a string, or square a
// number, would otherwise exhaust the memory of the checker itself.
const maxConstant = 1 << 20

// A constantSize is an upper bound on a constant's size, both as a string and as a number.
type constantSize struct {
	// text is the length of a string, and digits that of a number without an exponent.
	text, digits int
}

func (s constantSize) bytes() int { return max(s.text, s.digits) }

func (s constantSize) max(other constantSize) constantSize {
	return constantSize{max(s.text, other.text), max(s.digits, other.digits)}
}

// constantSizes bounds constants from syntax alone. All constants of one name share a bound.
type constantSizes struct {
	outer   func(name string) constantSize
	bounds  map[string]constantSize
	pending map[string]ast.Expr // package-level constants, which may be used before they are declared
	results map[*ast.BinaryExpr]constantSize
	// ownLen is set if the code may declare its own len. len(x) could then be a conversion to
	// a string type, and as large as x.
	ownLen  bool
	refused bool
}

func (s *constantSizes) declare(name string, value ast.Expr) {
	size := s.of(value)
	s.bounds[name] = s.bounds[name].max(size)
}

func (s *constantSizes) of(e ast.Expr) constantSize {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return literalSize(e)
	case *ast.Ident:
		if value, ok := s.pending[e.Name]; ok {
			delete(s.pending, e.Name)
			s.declare(e.Name, value)
		}
		if e.Name == "iota" {
			return constantSize{digits: 2}
		}
		return s.bounds[e.Name].max(s.outer(e.Name))
	case *ast.UnaryExpr:
		return s.of(e.X)
	case *ast.CallExpr:
		if name, ok := e.Fun.(*ast.Ident); ok && name.Name == "len" && !s.ownLen {
			return constantSize{digits: 1}
		}
		size := constantSize{text: 4} // string(rune)
		for _, arg := range e.Args {
			size = size.max(s.of(arg))
		}
		return size
	case *ast.SelectorExpr: // It may be one of math's.
		return constantSize{digits: 1}
	case *ast.BinaryExpr:
		if _, known := s.results[e]; !known {
			if s.results == nil {
				s.results = map[*ast.BinaryExpr]constantSize{}
			}
			s.results[e] = binarySize(e.Op, s.of(e.X), s.of(e.Y))
		}
		return s.results[e]
	}
	return constantSize{}
}

func binarySize(op token.Token, x, y constantSize) constantSize {
	switch op {
	case token.ADD:
		return constantSize{min(x.text+y.text, maxConstant+1), max(x.digits, y.digits)}
	case token.SUB:
		return constantSize{digits: max(x.digits, y.digits)}
	case token.MUL, token.QUO:
		return constantSize{digits: min(x.digits+y.digits, maxConstant+1)}
	}
	return constantSize{digits: 1} // The rest give whole numbers, which go/types bounds.
}

func literalSize(literal *ast.BasicLit) constantSize {
	switch literal.Kind {
	case token.STRING:
		return constantSize{text: len(literal.Value)}
	case token.FLOAT, token.IMAG:
		text := strings.ReplaceAll(strings.TrimSuffix(literal.Value, "i"), "_", "")
		if mark := strings.LastIndexAny(text, "eEpP"); mark >= 0 {
			exponent, _ := strconv.ParseInt(text[mark+1:], 10, 32)
			return constantSize{digits: len(text) + int(min(max(exponent, -exponent), maxConstant))}
		}
	}
	return constantSize{digits: len(literal.Value)}
}

func eachConstant(decl ast.Decl, visit func(name string, value ast.Expr)) {
	group, ok := decl.(*ast.GenDecl)
	if !ok || group.Tok != token.CONST {
		return
	}
	var values []ast.Expr
	for _, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		if len(spec.Values) > 0 {
			values = spec.Values
		}
		for i, name := range spec.Names[:min(len(spec.Names), len(values))] {
			visit(name.Name, values[i])
		}
	}
}
