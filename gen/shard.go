package gen

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// maxLabels is how many of the units that share a function its comment names.
const maxLabels = 5

func newFile(pkg string) *jen.File {
	f := jen.NewFile(pkg)
	f.HeaderComment(Header)
	f.ImportName(bodyPath, "body")
	f.ImportName(opsPath, "ops")
	return f
}

func render(name string, f *jen.File) (File, error) {
	var out bytes.Buffer
	if err := f.Render(&out); err != nil {
		return File{}, fmt.Errorf("generating %s: %w", name, err)
	}
	return File{Name: name, Content: out.Bytes()}, nil
}

// A shard is one file of units, which share their helpers and types.
//
// Each unit is a function that links it: it reads the unit's names into
// variables and returns the body, as a closure over them. The names that
// helpers use are the fields of one struct, which is passed down to them.
type shard struct {
	file       *jen.File
	funcs      map[*ir.Func]string
	takesLinks map[*ir.Func]bool // the helpers that take the struct
	fields     map[*ir.Link]string
	structs    map[*ir.Type]string
	aliased    map[string]bool
	uses       map[*ir.Func]*funcUses

	fieldList  []jen.Code
	structList []*ir.Type
}

const (
	budgetName = "b"
	linkerName = "l"
	sharedName = "h"
	sharedType = "helperNames"
)

func writeShard(f *jen.File, compiler *front.Compiler, groups []unitGroup, listName string) error {
	s := &shard{
		file:       f,
		funcs:      map[*ir.Func]string{},
		takesLinks: map[*ir.Func]bool{},
		fields:     map[*ir.Link]string{},
		structs:    map[*ir.Type]string{},
		aliased:    map[string]bool{},
		uses:       map[*ir.Func]*funcUses{},
	}
	list := make([]jen.Code, len(groups))
	for i, g := range groups {
		list[i] = jen.Values(jen.Id("Key").Op(":").Lit(g[0].Key().String()), jen.Id("Link").Op(":").Id(unitName(g)))
	}
	f.Line().Commentf("%s returns the code of this file.", listName)
	f.Func().Id(listName).Params().Index().Qual(bodyPath, "Compiled").Block(
		jen.Return(jen.Index().Qual(bodyPath, "Compiled").Custom(multiline("{", "}"), list...)),
	)
	session := compiler.NewSession()
	for _, g := range groups {
		program, err := session.Lower(g[0])
		if err != nil {
			return err
		}
		s.unit(g, program)
	}
	if len(s.fieldList) > 0 {
		f.Line().Type().Id(sharedType).Struct(s.fieldList...)
	}
	for i := 0; i < len(s.structList); i++ {
		f.Line().Type().Id(s.structs[s.structList[i]]).Add(s.structType(s.structList[i]))
	}
	return nil
}

func unitName(g unitGroup) string { return "body_" + g[0].Key().String()[:16] }

func (s *shard) unit(g unitGroup, p *ir.Program) {
	fresh := s.nameHelpers(p)
	entry := s.newFunction(p.Entry)
	entry.links = map[*ir.Link]string{}
	var code []jen.Code
	link := func(into jen.Code, l *ir.Link) {
		method, args := "Name", []jen.Code{jen.Lit(l.Group), jen.Lit(l.Ident)}
		if l.Kind != "" {
			method, args = "Literal", []jen.Code{jen.Lit(string(l.Kind)), jen.Lit(l.Text)}
		}
		scope := jen.Lit(slices.Index(g[0].Scopes(), l.Scope))
		code = append(code, jen.Id(linkerName).Dot(method).Call(append([]jen.Code{jen.Op("&").Add(into), scope}, args...)...))
	}
	var shared []*ir.Link
	for _, fn := range s.reached(p.Entry) {
		shared = append(shared, s.usesOf(fn).links...)
	}
	if len(shared) > 0 {
		code = append(code, jen.Id(sharedName).Op(":=").New(jen.Id(sharedType)))
	}
	for i, l := range p.Links {
		if slices.Contains(shared, l) {
			link(jen.Id(sharedName).Dot(s.field(l)), l)
		}
		if slices.Contains(entry.uses.links, l) {
			// A closure holds a copy of a variable only if its address is never taken.
			slot := "slot" + strconv.Itoa(i)
			entry.links[l] = identifier(l.Ident+string(l.Kind), "n", i)
			code = append(code, jen.Var().Id(slot).Add(s.typ(l.Type)))
			link(jen.Id(slot), l)
			code = append(code, jen.Id(entry.links[l]).Op(":=").Id(slot))
		}
	}
	code = append(code, jen.Return(entry.literal(jen.Func(), p.Entry, budgetParam())))

	s.file.Line()
	for _, u := range g[:min(len(g), maxLabels)] {
		s.file.Comment("// " + strconv.Quote(u.Label))
	}
	if len(g) > maxLabels {
		s.file.Commentf("and %d more", len(g)-maxLabels)
	}
	s.file.Func().Id(unitName(g)).Params(jen.Id(linkerName).Op("*").Qual(bodyPath, "Linker")).Qual(bodyPath, "Func").Block(code...)
	for _, fn := range fresh {
		s.helper(fn, g[0])
	}
}

// nameHelpers names the helpers of p that the shard does not have yet, works
// out which of them need linked values, and returns them.
func (s *shard) nameHelpers(p *ir.Program) []*ir.Func {
	var fresh []*ir.Func
	for _, fn := range s.reached(p.Entry) {
		if s.funcs[fn] == "" {
			s.funcs[fn], fresh = identifier(fn.Name, "f", len(s.funcs)), append(fresh, fn)
		}
	}
	for changed := true; changed; {
		changed = false
		for _, fn := range fresh {
			u := s.usesOf(fn)
			if !s.takesLinks[fn] && (len(u.links) > 0 || slices.ContainsFunc(u.calls, func(callee *ir.Func) bool { return s.takesLinks[callee] })) {
				s.takesLinks[fn], changed = true, true
			}
		}
	}
	return fresh
}

func (s *shard) helper(fn *ir.Func, firstUser *body.Unit) {
	leading := []jen.Code{budgetParam()}
	if s.takesLinks[fn] {
		leading = append(leading, jen.Id(sharedName).Op("*").Id(sharedType))
	}
	s.file.Line().Comment("// A helper of " + strconv.Quote(firstUser.Label))
	s.file.Add(s.newFunction(fn).literal(jen.Func().Id(s.funcs[fn]), fn, leading...))
}

func budgetParam() jen.Code { return jen.Id(budgetName).Op("*").Qual(bodyPath, "Budget") }

func (s *shard) field(l *ir.Link) string {
	if s.fields[l] == "" {
		s.fields[l] = identifier(l.Ident+string(l.Kind), "n", len(s.fields))
		s.fieldList = append(s.fieldList, jen.Id(s.fields[l]).Add(s.typ(l.Type)))
	}
	return s.fields[l]
}

// identifier makes a unique, unexported name in which a reader can find a name
// from the source.
func identifier(hint, class string, n int) string {
	hint = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, hint)
	if hint == "" {
		return class + strconv.Itoa(n)
	}
	return class + strconv.Itoa(n) + "_" + hint
}
