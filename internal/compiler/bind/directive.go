package bind

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"
)

// directives are what a doc comment tells the binder.
type directives struct {
	hidden, changes   bool
	param, kind, twin string
	fuses             string
}

func (b *binder) readDirectives(pkg *packages.Package) {
	b.directives = map[types.Object]directives{}
	note := func(doc *ast.CommentGroup, names ...*ast.Ident) {
		if doc == nil {
			return
		}
		for _, name := range names {
			obj := pkg.TypesInfo.Defs[name]
			b.directives[obj] = b.parseDirectives(b.directives[obj], doc)
		}
	}
	for _, file := range pkg.Syntax {
		var group *ast.CommentGroup
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				note(n.Doc, n.Name)
				return false
			case *ast.GenDecl:
				group = n.Doc
			case *ast.TypeSpec:
				note(group, n.Name)
				note(n.Doc, n.Name)
			case *ast.ValueSpec:
				note(group, n.Names...)
				note(n.Doc, n.Names...)
				return false
			case *ast.Field:
				note(n.Doc, n.Names...)
			}
			return true
		})
	}
}

func (b *binder) parseDirectives(d directives, doc *ast.CommentGroup) directives {
	for _, comment := range doc.List {
		text, ok := strings.CutPrefix(comment.Text, "//cantrip:")
		if !ok {
			continue
		}
		switch words := strings.Fields(text); {
		case len(words) == 1 && words[0] == "hidden":
			d.hidden = true
		case len(words) == 1 && words[0] == "changes":
			d.changes = true
		case len(words) == 4 && words[0] == "literal" && d.twin == "":
			d.param, d.kind, d.twin = words[1], words[2], words[3]
		case len(words) == 2 && words[0] == "fuses":
			d.hidden, d.fuses = true, words[1]
		default:
			b.errorf(comment.Pos(), "bad directive %s: want hidden, changes, fuses FIRST, or one literal PARAM KIND TWIN", comment.Text)
		}
	}
	return d
}

func (b *binder) visible(obj types.Object) bool {
	return obj.Exported() && !b.directives[obj].hidden
}
