package jsonedit

import (
	"bytes"
	"slices"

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
	if i := slices.IndexFunc(o.Members, func(m hujson.ObjectMember) bool { return Key(&m) == key }); i >= 0 {
		return &o.Members[i].Value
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
