package front

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// packPath is the path of the package of every unit and of every scope's
// helpers. go/types compares paths to decide who may use a lower-case field or
// method, so with one path they all may.
const packPath = "pack"

// A sourceText is a unit's or helper file's source, with its position in the Go file that
// was parsed.
type sourceText struct {
	file    *body.File // nil for a unit
	source  string
	start   token.Pos // of source[0]
	helpers []*body.Helper
	syntax  *ast.File
}

// A sourceChecker checks one unit, or the helpers of one scope.
type sourceChecker struct {
	*Compiler
	unit  *body.Unit // nil for helpers
	scope *body.Scope
	// helpersFor gives the checked helpers of another scope.
	helpersFor func(*body.Scope) *checkedHelpers

	fset            *token.FileSet
	texts           []*sourceText
	predeclared     []types.Object // what the package holds before any name is resolved
	src             *library.Source
	invalidNames    map[types.Object]invalidName
	constants       constantSizes
	bindings        map[string]*binding // the sizes of what helpers declare
	problems        []Problem
	earlierProblems int // how many problems the session had before
}

// parse parses source, which the Go file holds after prefix. It returns nil if
// there are syntax errors, unless the compiler is lenient.
func (c *sourceChecker) parse(t *sourceText, prefix, source, suffix string) *ast.File {
	t.start = token.Pos(c.fset.Base() + len(prefix))
	c.texts = append(c.texts, t)
	mode := parser.SkipObjectResolution
	if c.lenient {
		mode |= parser.AllErrors // Otherwise the parser gives up after ten.
	}
	file, err := parser.ParseFile(c.fset, "", prefix+source+suffix, mode)
	var list scanner.ErrorList
	if !c.lenient && errors.As(err, &list) {
		list.RemoveMultiples()
		for i, e := range list {
			offset := e.Pos.Offset - len(prefix)
			if i > 0 && offset >= len(source) {
				break // The rest follow from the first, and lie in the code around the body.
			}
			c.problems = append(c.problems, c.problem(t.place(offset), 1, "syntax error: "+e.Msg, ""))
		}
		return nil
	}
	file.GoVersion = ""
	t.syntax = file
	return file
}

func (t *sourceText) place(offset int) body.Place {
	if offset >= len(t.source) {
		offset = len(strings.TrimRight(t.source, " \t\r\n"))
	}
	return body.Place{File: t.file, Offset: max(offset, 0)}
}

func (c *sourceChecker) locate(pos token.Pos) (body.Place, body.Site) {
	t := c.texts[0]
	for _, other := range c.texts {
		if other.syntax != nil && other.syntax.FileStart <= pos {
			t = other
		}
	}
	place := t.place(int(pos - t.start))
	i, exact := slices.BinarySearchFunc(t.helpers, place.Offset, func(h *body.Helper, offset int) int { return h.Offset - offset })
	if !exact {
		i--
	}
	if i < 0 {
		return place, body.Site(place.Offset)
	}
	return place, t.helpers[i].Site + body.Site(place.Offset-t.helpers[i].Offset)
}

func (c *sourceChecker) problem(place body.Place, length int, message, suggestion string) Problem {
	return c.problemAt(lower.Span{Scope: c.scope, Place: place, Length: length}, message, suggestion)
}

func (c *sourceChecker) problemAt(at lower.Span, message, suggestion string) Problem {
	p := Problem{Scope: at.Scope, Place: at.Place, Message: message, Suggestion: suggestion}
	var source string
	if at.Place.File != nil {
		source = at.Place.File.Text
	} else {
		p.Unit, source = c.unit, c.unit.Text
	}
	line, _, _ := strings.Cut(source[min(at.Place.Offset, len(source)):], "\n")
	p.Length = max(min(at.Length, len(line)), 0)
	return p
}

// hasEnoughProblems reports whether the checker has stopped noting problems. Each takes a
// search of the source and of all names to explain.
func (c *sourceChecker) hasEnoughProblems() bool { return len(c.problems) > 2*diag.MaxShown }

func (c *sourceChecker) refuse(n ast.Node, message, suggestion string) {
	if c.hasEnoughProblems() {
		return
	}
	place, _ := c.locate(n.Pos())
	c.problems = append(c.problems, c.problem(place, int(n.End()-n.Pos()), message, suggestion))
}

// check type-checks the texts that parsed, and applies the language's own rules.
func (c *sourceChecker) check(imports map[string]*types.Package) {
	var files []*ast.File
	for _, t := range c.texts {
		if t.syntax != nil {
			files = append(files, t.syntax)
		}
	}
	defer func() {
		if failure := recover(); failure != nil {
			for _, t := range c.texts {
				c.problems = append(c.problems, c.problem(t.place(0), 0, internalError(failure), ""))
			}
		}
	}()
	errs := c.typeCheck(files, imports)
	if len(errs) > 0 && c.addFieldKeys(files) {
		errs = c.typeCheck(files, imports)
	}
	if c.lenient {
		return
	}
	start := len(c.problems)
	for _, file := range files {
		c.refuseFeatures(file)
	}
	refused := c.problems[start:]
	for _, err := range errs {
		if c.hasEnoughProblems() {
			break
		}
		p, ok := c.explain(err)
		if ok && !slices.ContainsFunc(refused, func(r Problem) bool { return r.Place == p.Place }) {
			c.problems = append(c.problems, p)
		}
	}
}

func (c *sourceChecker) typeCheck(files []*ast.File, imports map[string]*types.Package) (errs []types.Error) {
	c.src = library.NewSource(types.NewPackage(packPath, ""))
	c.src.Scope, c.src.Locate = c.scope, c.locate
	c.resolve(files)
	_ = c.src.Check(c.fset, files, imports, func(err error) {
		if len(errs) < maxErrors {
			errs = append(errs, err.(types.Error))
		}
	})
	// Messages about other code then write these types with no qualifier.
	c.src.Types.SetName("")
	return errs
}

// addFieldKeys names the fields in the struct literals that list them by
// position, and reports whether there were any. go/types allows lower-case
// fields by position only within the very package that declares them.
func (c *sourceChecker) addFieldKeys(files []*ast.File) (changed bool) {
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			lit, ok := n.(*ast.CompositeLit)
			if !ok || c.src.Info.TypeOf(lit) == nil {
				return true
			}
			t := c.src.Info.TypeOf(lit).Underlying()
			if pointer, ok := t.(*types.Pointer); ok {
				t = pointer.Elem().Underlying()
			}
			if s, ok := t.(*types.Struct); ok && s.NumFields() == len(lit.Elts) {
				for i, e := range lit.Elts {
					_, keyed := e.(*ast.KeyValueExpr)
					if field := s.Field(i); !keyed && field.Pkg() != c.src.Types && field.Pkg().Path() == packPath {
						lit.Elts[i] = &ast.KeyValueExpr{Key: &ast.Ident{NamePos: e.Pos(), Name: field.Name()}, Colon: e.Pos(), Value: e}
						changed = true
					}
				}
			}
			return true
		})
	}
	return changed
}
