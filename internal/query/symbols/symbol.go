// Package symbols tells an editor what the name at a place means, and where else it stands.
//
// All of it is built on one scan, which yields each [Occurrence] of a [Symbol] in a part of a
// file. The linker resolves the names in JSON, and go/types those in Go. Nothing is indexed: a
// question about one place scans one definition, and a search for references scans only the
// definitions and the bodies that have the name in their text.
//
//	symbol.go       symbols and occurrences
//	scan.go         the scan of a file; golang.go and template.go scan its code
//	code.go         where the text of a body is in its file
//	highlight.go    semantic tokens
//	hover.go        descriptions; hover_card.go has a card's values
//	references.go   definitions and references
//	outline.go      the declarations of a file or a workspace
//	rename.go       a rename's edits; rename_former.go adds "was"
//	rename_check.go checks a rename by linking its result, and rename_scenarios.go by playing it
//	readonly.go     copies of shipped and zipped packs, for an editor to open
package symbols

import (
	"go/types"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// A Kind is a sort of symbol. That of a definition is the name of its [merge.Kind].
type Kind string

// The kinds of symbol, beside those of other definitions.
const (
	Card  Kind = "card"
	Group Kind = "group"
	Stat  Kind = "stat"
	Zone  Kind = "zone"
	// Type is a card type, and Value a word of an enum.
	Type  Kind = "type"
	Value Kind = "value"
	// Helper is what lib/*.go declares outside its functions, methods and fields included.
	Helper Kind = "helper"
	Local  Kind = "local"
	// Parameter is one that a body is given, such as self.
	Parameter Kind = "parameter"
	// Builtin is what the API, a standard package or Go declares, and a group such as Stats.
	Builtin Kind = "builtin"
	// Scenario occurs only in outlines.
	Scenario Kind = "scenario"
)

// A Symbol is something that has a name. It can be compared with ==, also across links.
type Symbol struct {
	Kind     Kind
	Pack, ID string
	// path and offset tell apart what Go declares.
	path   string
	offset int
}

// An Occurrence is a place where a symbol's name stands, without quotes or a pack's name.
type Occurrence struct {
	diag.Span
	Symbol Symbol
	// Declares is set where the symbol is declared.
	Declares bool

	form form
	// uncertain marks a string that spells the id, where nothing says that it is meant as one.
	uncertain bool
	// declared is as [link.Mention.To], and whole the JSON that a declaration declares.
	declared any
	whole    *jsontree.Node
	// object is set for a name in code that has types.
	object   types.Object
	analysis *front.Analysis
}

// A form is how an occurrence spells its symbol's id.
type form uint8

const (
	plainID form = iota
	formerID
	displayName
	formulaName
	// goName is an identifier, and selectedName one that follows a dot.
	goName
	selectedName
	goString
	rawGoString
)

// symbolOf takes what a [link.Mention] names.
func symbolOf(declared any) Symbol {
	switch to := declared.(type) {
	case *merge.Definition:
		return Symbol{Kind: Kind(to.Kind.Name()), Pack: to.Pack.Name(), ID: to.ID}
	case *kernel.Stat:
		return Symbol{Kind: Stat, Pack: to.Pack, ID: to.ID}
	case *kernel.Zone:
		return Symbol{Kind: Zone, Pack: to.Pack, ID: to.ID}
	case *kernel.Tag:
		if to.Keyword {
			return Symbol{Kind: Kind(merge.Keyword.Name()), Pack: to.Pack, ID: to.ID}
		}
		return Symbol{Kind: Type, ID: to.ID}
	}
	return Symbol{}
}

// isGo reports whether the symbol's id is a Go identifier, and not a pack's name for something.
func (s Symbol) isGo() bool {
	return s.Kind == Helper || s.Kind == Local || s.Kind == Parameter || s.Kind == Builtin
}

func (s Symbol) isCard() bool { return s.Kind == Card || s.Kind == Group }

// qualifier returns the length of the "pack:" that a reference to the symbol begins with, or 0.
func (s Symbol) qualifier(ref string) int {
	if strings.HasPrefix(ref, s.Pack+":") && fold.Name(ref) != fold.Name(s.ID) {
		return len(s.Pack) + 1
	}
	return 0
}

// At returns the occurrence at an offset of a document, or else the one that ends there.
func At(doc *language.Document, offset int) (at Occurrence, found bool) {
	scanDocument(doc, offset, offset, func(o Occurrence) {
		if o.Offset <= offset && (offset < end(o.Span) || offset == end(o.Span) && !found) {
			at, found = o, true
		}
	})
	return at, found
}

func end(s diag.Span) int { return s.Offset + s.Length }

func textOf(s diag.Span) string { return s.File.Text[s.Offset:end(s)] }
