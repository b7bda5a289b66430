package symbols

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// An Entry is a declaration in an outline.
type Entry struct {
	Symbol
	// Class tells the helpers apart.
	Class Class
	// Name is where its name stands, and Whole is all of it.
	Name, Whole diag.Span
}

// Outline returns what a document declares, in order.
func Outline(doc *language.Document) []Entry {
	return outline(doc.Linked, doc.Pack, fileOf(doc), nil)
}

// maxFound bounds the result of a search. An editor asks again with each key.
const maxFound = 1000

// Search returns the declarations that have a query in their names, in the packs of some
// documents that are folders. Those that it names exactly come first.
func Search(docs []*language.Document, query string) []Entry {
	var exact, others []Entry
	holds, letters := mayHoldAny(query), lettersOf(query)
	for doc, pack := range packsOf(docs) {
		if !isFolder(pack) {
			continue
		}
		for _, f := range filesOf(pack) {
			for _, e := range outline(doc.Linked, pack, f, holds) {
				name, isThere := doc.Place(e.Name)
				e.Name, e.Whole = name, name
				switch id := lettersOf(e.ID); {
				case !isThere:
				case id == letters:
					exact = append(exact, e)
				case len(others) < maxFound && strings.Contains(id, letters):
					others = append(others, e)
				}
			}
		}
	}
	return append(exact, others...)
}

func outline(linked *link.Linked, pack *source.Pack, f file, holds func(string) bool) (entries []Entry) {
	switch {
	case f.isGo():
		return helperEntries(pack.Name(), f.File)
	case source.IsScenarioFile(f.name):
		for _, item := range f.items {
			if name := item.Get("name"); decode.IsString(name) {
				entries = append(entries, Entry{Symbol: Symbol{Kind: Scenario, Pack: pack.Name(), ID: name.Text}, Name: name.Within(0, len(name.Text)), Whole: item.Span})
			}
		}
		return entries
	}
	s := newScan(linked, pack.Name(), func(o Occurrence) {
		if o.Declares {
			// A stat's or a zone's name stands before its value.
			start := min(o.Offset-1, o.whole.Offset)
			entries = append(entries, Entry{Symbol: o.Symbol, Name: o.Span, Whole: diag.Span{File: o.File, Offset: start, Length: end(o.whole.Span) - start}})
		}
	})
	s.withoutCode, s.mayHold = true, holds
	s.file(f)
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Whole.Offset - b.Whole.Offset })
	return entries
}

func helperEntries(pack string, f *diag.File) (entries []Entry) {
	text, added := (&body.File{Text: f.Text}).Source()
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.AllErrors|parser.SkipObjectResolution)
	span := func(n ast.Node) diag.Span {
		start := min(int(n.Pos()-syntax.FileStart)-added, len(f.Text))
		return diag.Span{File: f, Offset: start, Length: min(max(int(n.End()-n.Pos()), 0), len(f.Text)-start)}
	}
	add := func(name *ast.Ident, whole ast.Node, class Class) {
		if name.Name != "_" {
			e := Entry{Symbol: Symbol{Kind: Helper, Pack: pack, ID: name.Name}, Class: class, Name: span(name), Whole: span(whole)}
			e.Whole.Length = max(e.Whole.Length, end(e.Name)-e.Whole.Offset)
			entries = append(entries, e)
		}
	}
	ast.Inspect(syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			class := FunctionClass
			if n.Recv != nil {
				class = MethodClass
			}
			add(n.Name, n, class)
		case *ast.TypeSpec:
			add(n.Name, n, TypeClass)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				add(name, n, VariableClass)
			}
		}
		return false
	})
	return entries
}
