package body

import (
	"crypto/sha256"
	"encoding/binary"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"strconv"
	"strings"
)

// A Helper is one declaration in a helper file: a function, a method, a type or
// a group of constants.
type Helper struct {
	Scope *Scope
	File  *File
	// Names are the package-level names that it declares; a method has none.
	Names []string
	// Offset and End bound the declaration in the file's text.
	Offset, End int
	// Site stands for Offset. It depends on the declaration's text alone.
	Site Site

	digest   [sha256.Size]byte
	receiver string            // for a method, the name of its type
	function string            // for a function or method, its name in a stack trace
	imports  map[string]string // the file's, by local name
	refs     []identRef
}

// Source returns the file's text as a complete Go file, and how many bytes were
// put in front of it to make it one.
func (f *File) Source() (text string, added int) {
	text = f.Text
	if rest, ok := strings.CutPrefix(text, "\ufeff"); ok {
		text = "   " + rest
	}
	if _, first, _ := newScanner(text).Scan(); first == token.PACKAGE {
		return text, 0
	}
	const clause = "package lib;"
	return clause + text, len(clause)
}

// helpers splits a file into its declarations. Of a file with syntax errors it
// finds what it can: the front end refuses whatever could use such a file.
func (f *File) helpers(s *Scope) []*Helper {
	text, added := f.Source()
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	imports := map[string]string{}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if spec.Name != nil {
			imports[spec.Name.Name] = imported
		} else {
			imports[path.Base(imported)] = imported
		}
	}
	var helpers []*Helper
	add := func(n ast.Node, receiver string, names ...*ast.Ident) *Helper {
		start := min(max(int(n.Pos()-file.FileStart), added), len(text))
		end := min(max(int(n.End()-file.FileStart), start), len(text))
		h := &Helper{
			Scope: s, File: f, Offset: start - added, End: end - added,
			digest:   sha256.Sum256([]byte(text[start:end])),
			receiver: receiver, imports: imports, refs: identRefs(text[start:end]),
		}
		h.Site = Site(binary.BigEndian.Uint32(h.digest[:])|1) << 32
		for _, name := range names {
			if name.Name != "_" {
				h.Names = append(h.Names, name.Name)
			}
		}
		helpers = append(helpers, h)
		return h
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				add(decl, "", decl.Name).function = decl.Name.Name
			} else if len(decl.Recv.List) > 0 {
				receiver := receiverName(decl.Recv.List[0].Type)
				add(decl, receiver).function = receiver + "." + decl.Name.Name
			}
		case *ast.GenDecl:
			// Constants stay together, since iota ties each to those before it.
			var values []*ast.Ident
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec, "", spec.Name)
				case *ast.ValueSpec:
					values = append(values, spec.Names...)
				}
			}
			if len(values) > 0 {
				add(decl, "", values...)
			}
		}
	}
	return helpers
}

// receiverName returns the first identifier in a receiver's type.
func receiverName(e ast.Expr) (name string) {
	ast.Inspect(e, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && name == "" {
			name = id.Name
		}
		return name == ""
	})
	return name
}

// An identRef is an identifier that is not a selector, with the selector that follows it,
// if any.
type identRef struct{ ident, selector string }

// identRefs lists what a text might refer to. It cannot tell locals from
// outer names, so it errs on the side of listing too much.
func identRefs(text string) []identRef {
	var refs []identRef
	var last token.Token
	selectable := false
	for s := newScanner(text); ; {
		_, tok, lit := s.Scan()
		switch {
		case tok == token.EOF:
			return refs
		case tok == token.IDENT && last != token.PERIOD:
			refs = append(refs, identRef{ident: lit})
			selectable = true
		case tok == token.IDENT && selectable:
			refs[len(refs)-1].selector = lit
			selectable = false
		case tok != token.PERIOD:
			selectable = false
		}
		last = tok
	}
}

func newScanner(text string) *scanner.Scanner {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	return &s
}
