package bind

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"
)

const (
	bodyPath = "github.com/cantrip-cards/cantrip/effects/body"
	stdPath  = bodyPath + "/std/"
)

// Options say what to bind, and what to call the result.
type Options struct {
	// Pattern is the API package's import path, or its folder relative to Dir.
	Pattern string
	// Dir is a folder in the module that resolves Pattern. The default is the
	// working directory.
	Dir string
	// Package is the name of the package that the file will belong to, which
	// must not be the API package.
	Package string
	// Func is the name of the function that returns the API. The default is API.
	Func string
}

// Generate returns a Go file with a function that returns the package's
// [body.API]. It needs a Go toolchain. The same package gives the same bytes on
// any machine. The error lists every declaration that cannot be bound.
func Generate(o Options) ([]byte, error) {
	o.Func = cmp.Or(o.Func, "API")
	for _, name := range []string{o.Package, o.Func} {
		if !token.IsIdentifier(name) {
			return nil, fmt.Errorf("%q is not a Go identifier", name)
		}
	}
	pkg, err := load(o)
	if err != nil {
		return nil, err
	}
	b := &binder{pkg: pkg.Types, fset: pkg.Fset, aliased: map[*types.TypeName]string{}, imports: map[string]string{}}
	b.readDirectives(pkg)
	b.declarations()
	if err := errors.Join(b.errs...); err != nil {
		return nil, err
	}
	return b.render(o)
}

func load(o Options) (*packages.Package, error) {
	mode := packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	pkgs, err := packages.Load(&packages.Config{Mode: mode, Dir: o.Dir}, o.Pattern)
	if err != nil {
		return nil, fmt.Errorf("loading %s: %w", o.Pattern, err)
	}
	if len(pkgs) != 1 {
		return nil, fmt.Errorf("%s matches %d packages, not one", o.Pattern, len(pkgs))
	}
	var errs []error
	for _, err := range pkgs[0].Errors {
		errs = append(errs, err)
	}
	if len(errs) > 0 {
		return nil, fmt.Errorf("loading %s: %w", o.Pattern, errors.Join(errs...))
	}
	if pkgs[0].Name == "main" {
		return nil, fmt.Errorf("%s is a command, which generated code cannot import", o.Pattern)
	}
	return pkgs[0], nil
}

// A binder turns one package into declarations and symbols.
type binder struct {
	pkg        *types.Package
	fset       *token.FileSet
	directives map[types.Object]directives
	aliased    map[*types.TypeName]string // other packages' types, by the alias that they have here
	interfaces []*types.Interface         // the visible ones

	imports map[string]string // the names of the packages that the declarations mention, by path
	text    strings.Builder
	symbols []symbol
	errs    []error
}

func (b *binder) errorf(pos token.Pos, format string, args ...any) {
	b.errs = append(b.errs, fmt.Errorf("%s: %s", b.fset.Position(pos), fmt.Sprintf(format, args...)))
}
