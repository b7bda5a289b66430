package front

import (
	"go/ast"
	"go/token"
	"go/types"
)

func keyword(pos token.Pos, tok token.Token) ast.Node {
	return &ast.Ident{NamePos: pos, Name: tok.String()}
}

// refuseFeatures refuses the parts of Go that the effect language leaves out.
func (c *sourceChecker) refuseFeatures(file *ast.File) {
	const channels, instead = "channels are not available, since a body runs alone", "use a slice"
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.GoStmt:
			c.refuse(keyword(n.Go, token.GO), "goroutines are not available, since they would make the game depend on timing", "call the function directly")
		case *ast.SelectStmt:
			c.refuse(keyword(n.Select, token.SELECT), "select is not available, since there are no channels", "use switch")
		case *ast.SendStmt:
			c.refuse(keyword(n.Arrow, token.ARROW), channels, instead)
		case *ast.ChanType:
			c.refuse(n, channels, instead)
			return false
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				c.refuse(n, channels, instead)
			}
		case *ast.BasicLit:
			if n.Kind == token.IMAG {
				c.refuse(n, noComplex.message, noComplex.suggestion)
			}
		case *ast.Ident:
			obj := c.src.Info.Uses[n]
			s := c.invalidNames[obj]
			if obj != nil && obj.Parent() == types.Universe {
				s = refusedBuiltins[n.Name]
			}
			if s.message != "" {
				c.refuse(n, s.message, s.suggestion)
			}
		}
		return true
	})
}

var noComplex = invalidName{"complex numbers are not available", "use two float64 values"}

var refusedBuiltins = map[string]invalidName{
	"recover":    {"recover is not available: a fault always ends the body", "test for the condition first"},
	"print":      {"print is not available, since a body has no output of its own", "log the value through the game"},
	"println":    {"println is not available, since a body has no output of its own", "log the value through the game"},
	"complex":    noComplex,
	"real":       noComplex,
	"imag":       noComplex,
	"complex64":  noComplex,
	"complex128": noComplex,
}

// isGoPackage reports whether name is that of another package that a Go programmer may reach for.
func isGoPackage(name string) bool {
	switch name {
	case "big", "bits", "bytes", "heap", "json", "regexp", "unicode", "utf8":
		return true
	}
	return false
}

// unavailable explains why bodies lack a well-known package. It returns nothing for another name.
func unavailable(pkg string) (message, suggestion string) {
	message = "the package " + pkg + " is not available: "
	switch pkg {
	case "time":
		return message + "a game cannot depend on a clock", "count turns in a stat"
	case "rand":
		return message + "all chance must come from the game's seed", "roll or shuffle through the game"
	case "os", "io", "ioutil", "bufio", "fs", "net", "http", "exec", "syscall", "log", "slog", "filepath":
		return message + "a body has no input or output", "log through the game"
	case "unsafe", "reflect", "runtime", "debug", "plugin", "C":
		return message + "it would show what differs between back ends", "use plain types, or a type switch"
	case "sync", "atomic", "context":
		return message + "a body runs alone", "use plain variables"
	}
	return "", ""
}
