// Package apidoc is the reference of what a body may use: the effect API, and the
// names and helpers of packs.
package apidoc

//go:generate go run ./extract effects.json ../../../docs/reference/effects.md std.json

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
)

// A Kind is a sort of entry.
type Kind string

// The kinds of the effect API, then those of packs.
const (
	Type     Kind = "type"
	Method   Kind = "method"
	Field    Kind = "field"
	Function Kind = "function"
	Value    Kind = "value"
	Name     Kind = "name"
	Helper   Kind = "helper"
)

// An Entry is one thing that a body may use.
type Entry struct {
	Kind Kind `json:"kind"`
	// On has the types that have a method or a field, or the group of a name.
	On        []string `json:"on,omitempty"`
	Name      string   `json:"name"`
	Signature string   `json:"signature"`
	Doc       string   `json:"doc,omitempty"`
	// Changes marks a call of the API that a query may not make.
	Changes bool `json:"changes,omitempty"`
	// A helper is declared by a pack, at a place.
	Pack string `json:"pack,omitempty"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// A Reference has its entries in the order in which they are shown.
type Reference struct {
	// Intro is paragraphs, of which those that are indented are tables.
	Intro   string  `json:"intro"`
	Entries []Entry `json:"entries"`
}

//go:embed effects.json
var effects []byte

// Effects returns the reference of package effects.
func Effects() (r Reference, err error) {
	err = json.Unmarshal(effects, &r)
	return r, err
}

// Find returns what a word names, in any letter case: a type or a group with its
// members, Type.Member, or else all that has the word in its name.
func (r Reference) Find(word string) Reference {
	isOn := func(e Entry, owner string) bool {
		return slices.ContainsFunc(e.On, func(on string) bool { return strings.EqualFold(on, owner) })
	}
	where := func(keep func(Entry) bool) []Entry {
		return slices.DeleteFunc(slices.Clone(r.Entries), func(e Entry) bool { return !keep(e) })
	}
	owner, member, dotted := strings.Cut(word, ".")
	if !dotted {
		member = word
	}
	holds := func(e Entry) bool { return strings.Contains(strings.ToLower(e.Name), strings.ToLower(member)) }
	if slices.ContainsFunc(r.Entries, func(e Entry) bool { return isOn(e, owner) }) {
		found := where(func(e Entry) bool {
			return isOn(e, owner) && (!dotted || holds(e)) || strings.EqualFold(e.Name, word)
		})
		if len(found) > 0 {
			return Reference{Entries: found}
		}
	}
	// What stands before a dot may be a variable, as in you.Draw, or a Target, which
	// has the calls of other types.
	return Reference{Entries: where(holds)}
}
