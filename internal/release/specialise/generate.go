package specialise

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

// BodiesPackage is the name that the package at [Module.Bodies] must have.
const BodiesPackage = "rules"

// A Module is a copy of this module's source that has been through [Export].
type Module struct {
	Dir string
	// Env and Flags are those of the go command that will build it.
	Env, Flags []string
	// Bodies is the import path of a package in it, with what package gen makes of [Plan.Units].
	Bodies string
}

// Generate returns the one file of a package that installs the specialised code when it is imported.
func (p *Plan) Generate(ctx context.Context, m Module, packageName string) ([]byte, error) {
	generated, err := m.load(ctx)
	if err != nil {
		return nil, err
	}
	var givenUp []*ssa.Function
	for ctx.Err() == nil {
		file, costly, err := p.tryToGenerate(generated, givenUp, packageName)
		if costly == nil {
			return file, err
		}
		givenUp = append(givenUp, costly)
	}
	return nil, ctx.Err()
}

// tryToGenerate returns the file, or else the function of a body that has taken too much effort.
func (p *Plan) tryToGenerate(generated *ssa.Package, givenUp []*ssa.Function, packageName string) (file []byte, costly *ssa.Function, err error) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case tooCostly:
			costly = recovered.body
		default:
			err = fmt.Errorf("%v\n%s", recovered, debug.Stack())
		}
	}()
	return newEvaluator(p, generated, givenUp).file(packageName), nil, nil
}

func (m Module) load(ctx context.Context) (*ssa.Package, error) {
	config := &packages.Config{Context: ctx, Dir: m.Dir, Env: m.Env, BuildFlags: m.Flags, Mode: packages.LoadSyntax}
	config.ParseFile = parseSpecialising
	loaded, err := packages.Load(config, slices.Concat([]string{m.Bodies, abiPath}, exported, readable)...)
	for _, pkg := range loaded {
		for _, problem := range pkg.Errors {
			err = errors.Join(err, problem)
		}
	}
	if err != nil {
		return nil, err
	}
	program, built := ssautil.Packages(loaded, ssa.InstantiateGenerics)
	// In turn, since an instance of a generic function spells its types as its first user does.
	for _, pkg := range built {
		pkg.Build()
	}
	return program.ImportedPackage(m.Bodies), nil
}

// parseSpecialising parses a file, with hint.Specialising set.
func parseSpecialising(files *token.FileSet, name string, source []byte) (*ast.File, error) {
	if strings.HasSuffix(filepath.ToSlash(name), "/hint/hint.go") {
		before, after, found := bytes.Cut(source, []byte("const Specialising = false"))
		if !found {
			return nil, errors.New(name + " does not declare Specialising as expected")
		}
		source = slices.Concat(before, []byte("const Specialising = true"), after)
	}
	return parser.ParseFile(files, name, source, parser.ParseComments|parser.SkipObjectResolution)
}

func (e *evaluator) file(packageName string) []byte {
	var code, entries strings.Builder
	var reached []*function
	for _, entry := range entryPoints {
		fn := e.method(e.game.typ, kernelPath, entry[1])
		args, params, names := []value{e.game}, "", ""
		for _, p := range fn.Params[1:] {
			v := e.newVariable(p.Type())
			args, params, names = append(args, v), params+v.String()+" "+e.printer.typeName(v.typ)+", ", names+", "+v.String()
		}
		s := e.shapeOfLater(&closure{fn: fn}, args)
		s.setFrame(e.idleFrame)
		s.setUnrecorded()
		f := e.residual(s)
		reached = append(reached, f)
		call := f.name + "(" + contextNames + names + ")"
		if f.results.Len() > 0 {
			call = "return " + call
		}
		fmt.Fprintf(&entries, "%s: func(%s) %s { %s },\n", entry[0], params, e.printer.resultTypes(f.results), call)
	}
	game, runner := e.printer.typeName(e.game.typ), e.printer.typeName(e.runner.typ)
	used := map[value]bool{}
	for i := 0; i < len(reached); i++ {
		e.printer.function(&code, reached[i], "g "+game+", run "+runner+", "+constantsName+" *constants")
		for _, b := range reached[i].blocks {
			used[b.cond] = true
			for _, s := range b.statements {
				for _, v := range s.args {
					used[v] = true
				}
				if s.callee != nil && !slices.Contains(reached, s.callee) {
					reached = append(reached, s.callee)
				}
			}
		}
	}
	e.printTypes(&code, used)
	name := func(path, name string) string { return e.printer.objectName(e.lookUp(path, name)) }
	fmt.Fprintf(&code, "\nfunc init() { %s = append(%[1]s, bind) }\n\nfunc bind(g %s, runner %s, "+possibleName+" "+name(kernelPath, "Possible")+") *%s {\nrun, %s := runner.(%s), new(constants)\n%s\nreturn &%[4]s{\nPossible: "+possibleName+",\n%[8]s}\n}\n",
		name(abiPath, "Specialisations"), game, name(kernelPath, "Runner"), name(kernelPath, "Specialised"), constantsName, runner, strings.Join(e.binding, "\n"), &entries)
	return e.printer.withHeader(packageName, code.String())
}

// printTypes declares the constants, with those that play uses side by side, and the bodies' own types.
func (e *evaluator) printTypes(code *strings.Builder, used map[value]bool) {
	code.WriteString("\ntype constants struct {\n")
	for _, wanted := range []bool{true, false} {
		for _, v := range e.hoisted {
			if used[v] == wanted {
				fmt.Fprintf(code, "v%d %s\n", v.id, e.printer.typeName(v.typ))
			}
		}
	}
	code.WriteString("}\n")
	scope := e.generated.Pkg.Scope()
	for _, name := range scope.Names() {
		if o, ok := scope.Lookup(name).(*types.TypeName); ok {
			fmt.Fprintf(code, "\ntype %s %s\n", name, e.printer.typeName(o.Type().Underlying()))
		}
	}
}

// tokensOf returns the text of each token. That of an operator is empty.
func tokensOf(code string) (tokens []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for _, tok, text := s.Scan(); tok != token.EOF; _, tok, text = s.Scan() {
		tokens = append(tokens, text)
	}
	return tokens
}

// withHeader returns code as a file, with the imports that it uses.
func (p *printer) withHeader(packageName, code string) []byte {
	tokens := tokensOf(code)
	var file bytes.Buffer
	fmt.Fprintf(&file, "// Code generated by cantrip build. DO NOT EDIT.\n\npackage %s\n\n", packageName)
	for _, pkg := range p.imports {
		if name := p.qualifier(pkg); slices.Contains(tokens, name) {
			fmt.Fprintf(&file, "import %s %q\n", name, pkg.Path())
		}
	}
	file.WriteString(code)
	return file.Bytes()
}
