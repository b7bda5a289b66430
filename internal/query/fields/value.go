package fields

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
)

// Kind says which part of a [Value] holds it.
type Kind uint8

// The kinds of value.
const (
	None    Kind = iota // the card has no such field
	Int                 // Int
	Decimal             // Decimal
	Bool                // Bool
	Text                // Text
	Formula             // Text: a number that is printed as "1+*" or "weight / 2"
	List                // List
	Tree                // Tree: abilities, modifiers and the like, as they are written
)

// A Value is what a card has in one column. The zero Value is none.
type Value struct {
	Kind Kind
	// Default marks the default of a stat that the card does not print.
	Default bool
	Bool    bool
	Int     int64
	Decimal float64
	Text    string
	List    []string
	Tree    *jsontree.Node
}

func text(s string) Value {
	if s == "" {
		return Value{}
	}
	return Value{Kind: Text, Text: s}
}

func list(items []string) Value {
	if len(items) == 0 {
		return Value{}
	}
	return Value{Kind: List, List: items}
}

// valueOfNode returns a value of the pack's JSON in the simplest kind that holds it.
func valueOfNode(n *jsontree.Node) Value {
	switch {
	case n == nil || n.Kind == jsontree.Null:
		return Value{}
	case n.Kind == jsontree.String:
		return Value{Kind: Text, Text: n.Text}
	case n.Kind == jsontree.Bool:
		return Value{Kind: Bool, Bool: n.Text == "true"}
	}
	if i, whole := n.Int(); whole {
		return Value{Kind: Int, Int: i}
	}
	if f, ok := n.Float(); ok {
		return Value{Kind: Decimal, Decimal: f}
	}
	return Value{Kind: Tree, Tree: n}
}

// String returns the value as a cell of a table: a list with commas, a tree as JSON.
func (v Value) String() string {
	switch v.Kind {
	case None, Text, Formula:
		return v.Text
	case List:
		return strings.Join(v.List, ", ")
	default:
		return string(v.appendJSON(nil))
	}
}

// MarshalJSON gives the value its own JSON type, and null for none.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v Value) appendJSON(b []byte) []byte {
	switch v.Kind {
	case Int:
		return strconv.AppendInt(b, v.Int, 10)
	case Decimal:
		return strconv.AppendFloat(b, v.Decimal, 'g', -1, 64)
	case Bool:
		return strconv.AppendBool(b, v.Bool)
	case Text, Formula:
		return appendString(b, v.Text)
	case List:
		b = append(b, '[')
		for _, item := range v.List {
			b = appendString(separated(b), item)
		}
		return append(b, ']')
	case Tree:
		return appendTree(b, v.Tree)
	default:
		return append(b, "null"...)
	}
}

// separated adds the comma that any item but the first needs.
func separated(b []byte) []byte {
	if last := b[len(b)-1]; last != '[' && last != '{' {
		return append(b, ',')
	}
	return b
}

func appendKey(b []byte, key string) []byte { return append(appendString(separated(b), key), ':') }

func appendTree(b []byte, n *jsontree.Node) []byte {
	switch n.Kind {
	case jsontree.Null:
		return append(b, "null"...)
	case jsontree.String:
		return appendString(b, n.Text)
	case jsontree.Array:
		b = append(b, '[')
		for _, item := range n.Items {
			b = appendTree(separated(b), item)
		}
		return append(b, ']')
	case jsontree.Object:
		b = append(b, '{')
		for _, m := range n.Members {
			b = appendTree(appendKey(b, m.Key.Text), m.Value)
		}
		return append(b, '}')
	default:
		return append(b, n.Text...)
	}
}

// appendString leaves < and & as they are, which encoding/json does only through
// an encoder of its own.
func appendString(b []byte, s string) []byte {
	const hex = "0123456789abcdef"
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n':
			b = append(b, `\n`...)
		case r < ' ' || r == 0x85 || r == '\u2028' || r == '\u2029':
			b = append(b, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}
