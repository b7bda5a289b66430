package jsonedit

import (
	"bytes"

	"github.com/tailscale/hujson"
)

// Unquote returns the value of a string literal.
func Unquote(l hujson.Literal) string {
	if !bytes.ContainsRune(l, '\\') {
		return string(l[1 : len(l)-1])
	}
	return l.String()
}

// Key returns a member's key.
func Key(m *hujson.ObjectMember) string { return Unquote(m.Name.Value.(hujson.Literal)) }

// Member returns the value of a key, or nil.
func Member(o *hujson.Object, key string) *hujson.Value {
	for i := range o.Members {
		// Escapes only lengthen a key, and one that has none need not be copied.
		name := o.Members[i].Name.Value.(hujson.Literal)
		switch inner := name[1 : len(name)-1]; {
		case len(inner) < len(key):
		case bytes.IndexByte(inner, '\\') < 0:
			if string(inner) == key {
				return &o.Members[i].Value
			}
		case Unquote(name) == key:
			return &o.Members[i].Value
		}
	}
	return nil
}

// SetMember gives a key a value. A new key goes at the end.
func SetMember(o *hujson.Object, key string, value hujson.ValueTrimmed) {
	if old := Member(o, key); old != nil {
		old.Value = value
		return
	}
	membersOf(o).insert(len(o.Members), hujson.ObjectMember{
		Name:  hujson.Value{Value: hujson.Literal(Quote(key))},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: value},
	})
}

// RemoveMember takes a key out of an object, if it is there.
func RemoveMember(o *hujson.Object, key string) {
	membersOf(o).removeFunc(func(i int) bool { return Key(&o.Members[i]) == key })
}

// AppendItem adds an item to a list. One with no space before it is laid out like the last.
func AppendItem(list *hujson.Array, item hujson.Value) {
	itemsOf(list).insert(len(list.Elements), item)
}

// RemoveItems takes out of a list the items whose indexes gone selects.
func RemoveItems(list *hujson.Array, gone func(i int) bool) { itemsOf(list).removeFunc(gone) }
