package gen

import (
	"path"
	"reflect"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// qual refers to a name in a package. Packages go by names that nothing else in
// a shard has, whatever they are called.
func (s *shard) qual(importPath, name string) *jen.Statement {
	if importPath == "" {
		return jen.Id(name)
	}
	if !s.aliased[importPath] && importPath != bodyPath && importPath != opsPath {
		s.aliased[importPath] = true
		if strings.HasPrefix(importPath, bodyPath+"/std/") {
			s.file.ImportName(importPath, path.Base(importPath))
		} else {
			s.file.ImportAlias(importPath, "api")
		}
	}
	return jen.Qual(importPath, name)
}

func (s *shard) typ(t *ir.Type) *jen.Statement {
	switch {
	case t.Host != nil:
		return s.qual(t.Host.Path, t.Host.Name)
	case t.Name != "":
		if s.structs[t] == "" {
			s.structs[t], s.structList = identifier(t.Name, "s", len(s.structs)), append(s.structList, t)
		}
		return jen.Id(s.structs[t])
	}
	switch t.Kind {
	case reflect.Interface:
		return jen.Any()
	case reflect.Pointer:
		return jen.Op("*").Add(s.typ(t.Elem))
	case reflect.Slice:
		return jen.Index().Add(s.typ(t.Elem))
	case reflect.Array:
		return jen.Index(jen.Lit(int(t.Len))).Add(s.typ(t.Elem))
	case reflect.Map:
		return jen.Map(s.typ(t.Key)).Add(s.typ(t.Elem))
	case reflect.Struct:
		return s.structType(t)
	case reflect.Func:
		return s.results(jen.Func().Params(s.paramTypes(t)...), t)
	}
	return jen.Id(t.Kind.String())
}

func (s *shard) structType(t *ir.Type) *jen.Statement {
	fields := make([]jen.Code, len(t.Fields))
	for i, f := range t.Fields {
		fields[i] = jen.Id(f.Name).Add(s.typ(f.Type))
	}
	return jen.Struct(fields...)
}

func (s *shard) paramTypes(fn *ir.Type) []jen.Code {
	params := make([]jen.Code, len(fn.Params))
	for i, t := range fn.Params {
		if fn.Variadic && i == len(params)-1 {
			params[i] = jen.Op("...").Add(s.typ(t.Elem))
		} else {
			params[i] = s.typ(t)
		}
	}
	return params
}

// results adds the results of fn to the start of a function or function type.
func (s *shard) results(start *jen.Statement, fn *ir.Type) *jen.Statement {
	var results []jen.Code
	for _, t := range fn.Results {
		results = append(results, s.typ(t))
	}
	if len(results) == 0 {
		return start
	}
	return start.Params(results...)
}

// convert writes the conversion of x to t.
func (s *shard) convert(t *ir.Type, x jen.Code) *jen.Statement {
	if t.Host == nil && !t.Basic() && t.Name == "" && t.Kind != reflect.Interface {
		return jen.Parens(s.typ(t)).Call(x)
	}
	return s.typ(t).Call(x)
}
