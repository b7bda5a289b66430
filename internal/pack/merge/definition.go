package merge

import (
	"iter"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A Definition is a card, a deck or the like, with what patches and prototypes gave it.
type Definition struct {
	Kind *Kind
	Pack *Pack
	ID   string
	// At is where the id is written, and Object is the JSON that defines it.
	At, Object *jsontree.Node
	// Ancestors are the prototypes and groups that it inherits from directly.
	Ancestors []*Definition
	// GeneratedFor is the card whose rules text first needed this definition, if a phrase made it.
	GeneratedFor *Definition
	// Patches are those that were applied to it, in order.
	Patches []*jsontree.Node

	fields fields[string]
	// written are the fields without those from its rules text, if that gave any.
	written fields[string]
	// stats are the values that a card prints, which are not among its fields.
	stats       fields[*kernel.Stat]
	index       int32
	inheritance inheritance
}

// Index numbers the definitions of a [Set] from 0, so that later phases can keep their results
// in slices. An anonymous one has -1. After [Base.Merge], one that the base has too keeps its number.
func (e *Definition) Index() int { return int(e.index) }

// Symbol returns the pack's name and the id.
func (e *Definition) Symbol() kernel.Symbol { return kernel.Symbol{Pack: e.Pack.Name(), ID: e.ID} }

// Get returns a field's value. Null, which takes an inherited one away, is nil.
func (e *Definition) Get(key string) *jsontree.Node {
	if f := e.fields.find(key); f != nil && f.Value.Node != nil && f.Value.Node.Kind != jsontree.Null {
		return f.Value.Node
	}
	return nil
}

// Field returns a key's field, which is empty if there is none.
func (e *Definition) Field(key string) Field { return e.fields.of(key) }

// Fields returns every field, by its key.
func (e *Definition) Fields() iter.Seq2[string, Field] { return e.fields.all }

// Stat returns what a card prints for a stat. Its Node is nil if it prints nothing.
func (e *Definition) Stat(st *kernel.Stat) Value {
	if f := e.stats.find(st); f != nil {
		return f.Value
	}
	return Value{}
}

// Stats returns the field of every stat that a card prints.
func (e *Definition) Stats() iter.Seq2[*kernel.Stat, Field] { return e.stats.all }

// A Value is JSON as one definition or patch wrote it under a key.
type Value struct {
	Key, Node *jsontree.Node
	// Owner is the definition that it was written for.
	Owner *Definition
}

// A Field is a key's value with its history.
type Field struct {
	Value Value
	// Edits are the {"add": ..., "remove": ...} objects that apply to the value as a list.
	Edits []Value
	// Replaced are the earlier values that patches took the place of.
	Replaced []Value
	// overridden is the inherited field that the definition's own value hides.
	overridden *Field
}

func (f *Field) set(v Value, edit bool) {
	if edit {
		f.Edits = append(f.Edits, v)
	} else {
		f.Value = v
	}
}

// Beneath returns the field as it would be without its value: the one that a patch
// replaced, or else the inherited one.
func (f *Field) Beneath() Field {
	switch last := len(f.Replaced) - 1; {
	case last >= 0:
		return Field{Value: f.Replaced[last], Replaced: f.Replaced[:last], overridden: f.overridden}
	case f.overridden != nil:
		return *f.overridden
	}
	return Field{}
}

// fields are those of one definition. It has few, and a pack may have very many
// definitions, so a list is both smaller and quicker than a map.
type fields[K comparable] []keyed[K]

type keyed[K comparable] struct {
	key K
	Field
}

// find returns a key's field, or nil.
func (fs fields[K]) find(key K) *Field {
	for i := range fs {
		if fs[i].key == key {
			return &fs[i].Field
		}
	}
	return nil
}

// of returns a key's field, which is empty if there is none.
func (fs fields[K]) of(key K) Field {
	if f := fs.find(key); f != nil {
		return *f
	}
	return Field{}
}

// at returns a key's field, which it adds if need be. It is valid until the next is added.
func (fs *fields[K]) at(key K) *Field {
	if f := fs.find(key); f != nil {
		return f
	}
	*fs = append(*fs, keyed[K]{key: key})
	return &(*fs)[len(*fs)-1].Field
}

func (fs fields[K]) all(yield func(K, Field) bool) {
	for _, f := range fs {
		if !yield(f.key, f.Field) {
			return
		}
	}
}
