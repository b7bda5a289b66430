package front

import (
	"fmt"
	"go/ast"
)

// withinLimits refuses what would be too much for go/types, and reports whether
// there was nothing of the kind.
func (c *sourceChecker) withinLimits(files ...*ast.File) bool {
	before := len(c.problems)
	c.constants = constantSizes{outer: c.outerConstant, bounds: map[string]constantSize{}, pending: map[string]ast.Expr{}}
	c.constants.ownLen = c.scope.Lookup("len").Helpers != nil
	for _, file := range files {
		for _, decl := range file.Decls {
			eachConstant(decl, func(name string, value ast.Expr) { c.constants.pending[name] = value })
		}
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			c.limitNesting(decl, 0)
		}
	}
	if len(c.problems) == before {
		c.limitTypes(files)
	}
	return len(c.problems) == before
}

// limitNesting checks the nesting that needs no brackets, and the size of constants.
func (c *sourceChecker) limitNesting(root ast.Node, depth int) {
	if depth > maxNesting {
		c.refuse(root, tooDeep, "")
		return
	}
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.UnaryExpr, *ast.StarExpr, *ast.ArrayType, *ast.MapType, *ast.FuncType, *ast.ChanType, *ast.LabeledStmt:
			if n != root {
				c.limitNesting(n, depth+1)
				return false
			}
		case *ast.GenDecl:
			eachConstant(n, c.constants.declare)
		case *ast.TypeSpec:
			c.constants.ownLen = c.constants.ownLen || n.Name.Name == "len"
		case *ast.BinaryExpr:
			c.limitConstant(n, c.constants.of(n).bytes())
		case *ast.BasicLit:
			c.limitConstant(n, literalSize(n).digits)
		}
		return true
	})
}

func (c *sourceChecker) limitConstant(n ast.Node, bytes int) {
	if !c.constants.refused && bytes > maxConstant {
		c.constants.refused = true
		c.refuse(n, fmt.Sprintf("this constant is too long, written out in full: the limit is %d MiB", maxConstant>>20), "")
	}
}

func (c *sourceChecker) outerConstant(name string) constantSize {
	if theirs := c.outerHelpers(name); theirs != nil {
		return theirs.constants.bounds[name]
	}
	return constantSize{}
}

// outerHelpers returns the helpers that declare a name, unless they are the ones being checked.
func (c *sourceChecker) outerHelpers(name string) *checkedHelpers {
	if found := c.scope.Lookup(name).Helpers; len(found) == 1 && (found[0].Scope != c.scope || c.unit != nil) {
		return c.helpersFor(found[0].Scope)
	}
	return nil
}
