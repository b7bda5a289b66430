package library

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// A Source is checked code in the effect language: a unit, the helpers of a
// scope, or a generic standard package. It does not change once it is checked.
type Source struct {
	Types *types.Package
	Info  *types.Info
	// Funcs holds the declaration of each function and method.
	Funcs map[*types.Func]*ast.FuncDecl
	// Scope resolves the code's names and literals. Names gives the pack name
	// for which each of its outer variables stands.
	Scope *body.Scope
	Names map[types.Object]*body.Name
	// Locate turns a position into a place and a site. It is nil in a standard
	// package, whose faults and refusals are the caller's.
	Locate func(token.Pos) (body.Place, body.Site)
}

// NewSource returns a source that is ready to be checked into pkg.
func NewSource(pkg *types.Package) *Source {
	return &Source{
		Types: pkg,
		Info: &types.Info{
			Types:      map[ast.Expr]types.TypeAndValue{},
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Implicits:  map[ast.Node]types.Object{},
			Instances:  map[*ast.Ident]types.Instance{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
		Funcs: map[*types.Func]*ast.FuncDecl{},
		Names: map[types.Object]*body.Name{},
	}
}

// Check type-checks the files into s. It returns the first error; onError, if
// not nil, is given all of them.
func (s *Source) Check(fset *token.FileSet, files []*ast.File, imports map[string]*types.Package, onError func(error)) error {
	config := types.Config{GoVersion: GoVersion, Sizes: Sizes, Importer: importer(imports), Error: onError, DisableUnusedImportCheck: true}
	err := types.NewChecker(&config, fset, s.Types, s.Info).Files(files)
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				if fn, ok := s.Info.Defs[decl.Name].(*types.Func); ok {
					s.Funcs[fn] = decl
				}
			}
		}
	}
	return err
}
