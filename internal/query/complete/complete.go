// Package complete offers what may be typed at the caret in a pack's files, and tells the
// signature of the call around it.
//
// The text is half typed, so it is often neither JSON nor Go. A forgiving parser finds the path
// to the caret (cursor.go), and the schema's outline says what belongs there (json.go): keys,
// words, ids, or a string in one of the small languages (formula.go) or in Go. Go is cut off at
// the caret, closed again (ending.go) and type-checked (code.go), which gives the names in scope
// (names.go), the ids that a string takes (literal.go) and the call around it (signature.go).
// list.go ranks what is found.
//
// Nothing here waits for a link, and only the scan of ids grows with the number of cards.
package complete

import (
	"path"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// An Offer has the items that may replace a stretch of text, the likeliest first. It fits only
// what has been typed so far, so an editor must ask again after each key.
type Offer struct {
	// From and To are byte offsets. They take in the whole word at the caret.
	From, To int
	// Comma is where JSON lacks the comma before the new item, or zero.
	Comma int
	Items []Item
}

// An Item is one completion.
type Item struct {
	Label string `json:"label"`
	Kind  Kind   `json:"-"`
	// Detail is a type, or a word such as "card".
	Detail string `json:"detail"`
	Doc    string `json:"doc"`
	// Text replaces the offer's stretch. It has the quotes and escapes that it needs there.
	Text string `json:"text"`
}

// A Kind is a sort of item.
type Kind uint8

// The kinds of item.
const (
	Key Kind = iota
	Word
	ID
	Variable
	Constant
	Function
	Method
	Field
	Type
	Package
	Keyword
)

// A Completer is safe for concurrent use.
type Completer struct{ analyzer *front.Analyzer }

// New returns a completer for packs.
func New() (*Completer, error) {
	analyzer, err := front.NewAnalyzer(effectsapi.API())
	return &Completer{analyzer}, err
}

// A request is what one pack can name.
type request struct {
	*Completer
	symbols *link.Symbols
	pack    *merge.Pack
	scope   *body.Scope
}

func (c *Completer) newRequest(linked *link.Linked, pack string) *request {
	r := &request{Completer: c, symbols: linked.Symbols, pack: linked.Symbols.PackNamed(pack), scope: &body.Scope{}}
	for _, scope := range linked.Scopes() {
		if scope.Name == pack {
			r.scope = scope
		}
	}
	return r
}

func (r *request) outline() schema.Outline { return schema.NewOutline(r.symbols, r.pack) }

func isHelperFile(d *language.Document) bool { return path.Ext(d.Name) == ".go" }

// At completes at an offset of a document, which may be stale.
func (c *Completer) At(d *language.Document, offset int) Offer {
	r := c.newRequest(d.Linked, d.Pack.Name())
	if isHelperFile(d) {
		return r.inGo(helperCode(d, offset))
	}
	return r.inJSON(d, offset)
}

// InBody completes in a body that is edited apart from its file, for one of the linked packs.
func (c *Completer) InBody(linked *link.Linked, pack string, signature *body.Signature, text string, offset int) Offer {
	return c.newRequest(linked, pack).inGo(code{text: text, caret: offset, signature: signature})
}

// Filter returns the text by which an editor should filter an item, given what stands between
// the offer's start and the caret. It begins with that, or the editor would drop the items that
// mend a misspelling.
func (i Item) Filter(typed string) string {
	if strings.HasPrefix(i.Label, typed) {
		return i.Label
	}
	return typed + i.Label
}
