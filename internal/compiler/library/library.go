// Package library holds, as go/types packages, all that a body can use without
// declaring it: the host's API, the bound standard packages, and the generic
// standard packages that are written in the effect language.
package library

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// GoVersion is the version of the language that bodies are written in.
const GoVersion = "go1.26"

// Sizes are the sizes of types on every back end and machine.
var Sizes = types.SizesFor("gc", "amd64")

// A Library is the standard packages with one API. It is safe for concurrent use.
type Library struct {
	// API is what bodies see of the host's package.
	API *types.Package

	hosts      map[*types.Package]*body.API
	sources    map[*types.Package]*Source
	std        map[string]*types.Package // what bodies see, by name
	unfiltered map[string]*types.Package // with hidden names, by import path
	types      []*types.Named            // the types of all hosts
}

// New returns the library for an API. A nil API stands for an empty one.
func New(api *body.API) (*Library, error) {
	std, err := standard()
	if err != nil {
		return nil, err
	}
	l := &Library{
		hosts: maps.Clone(std.hosts), unfiltered: maps.Clone(std.unfiltered), types: slices.Clone(std.types),
		sources: std.sources, std: std.std,
	}
	if api == nil {
		api = &body.API{Path: "api", Name: "api", Declarations: "package api"}
	}
	pkg, err := l.addHost(api)
	if err != nil {
		return nil, err
	}
	l.API = visiblePackage(pkg, api)
	// Messages then write the API's types as bodies do, with no qualifier.
	pkg.SetName("")
	return l, nil
}

func (l *Library) addHost(api *body.API) (*types.Package, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, api.Name, api.Declarations, parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("the bindings of %s are damaged: %w", api.Path, err)
	}
	config := types.Config{GoVersion: GoVersion, Sizes: Sizes, IgnoreFuncBodies: true, Importer: importer(l.unfiltered)}
	pkg, err := config.Check(api.Path, fset, []*ast.File{file}, nil)
	if err != nil {
		return nil, fmt.Errorf("the bindings of %s are damaged or stale: %w", api.Path, err)
	}
	l.hosts[pkg], l.unfiltered[api.Path] = api, pkg
	for _, name := range pkg.Scope().Names() {
		if obj, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && !obj.IsAlias() {
			l.types = append(l.types, obj.Type().(*types.Named))
		}
	}
	return pkg, nil
}

// visiblePackage returns a package of the names in pkg that bodies may use.
func visiblePackage(pkg *types.Package, api *body.API) *types.Package {
	visible := types.NewPackage(pkg.Path(), pkg.Name())
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) && (api == nil || !api.Symbols[name].Hidden) {
			visible.Scope().Insert(pkg.Scope().Lookup(name))
		}
	}
	visible.MarkComplete()
	return visible
}

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i[path]; pkg != nil {
		return pkg, nil
	}
	return nil, fmt.Errorf("no package %s", path)
}

// Std returns the standard package of that name, or nil.
func (l *Library) Std(name string) *types.Package { return l.std[name] }

// StdNames returns the names of the standard packages, sorted.
func (l *Library) StdNames() []string { return slices.Sorted(maps.Keys(l.std)) }

// Host returns the bindings of a package that is implemented in compiled Go, or
// nil for any other.
func (l *Library) Host(pkg *types.Package) *body.API { return l.hosts[pkg] }

// HostTypes returns every type that a host package declares, in a fixed order.
func (l *Library) HostTypes() []*types.Named { return l.types }

// Source returns a standard package that is written in the effect language, or
// nil for any other.
func (l *Library) Source(pkg *types.Package) *Source { return l.sources[pkg] }
