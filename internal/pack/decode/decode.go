// Package decode turns the JSON values of a pack into Go values, and reports those of the
// wrong type as diagnostics. Every phase that reads a pack's files uses it.
package decode

import (
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A Reader decodes values and collects their problems. Given nil, for a key that is
// absent, its methods return their default.
type Reader struct {
	Problems *diag.List
	// Card is the id of the definition or the name of the scenario that is being read.
	Card string
	// Ignore, if set, may keep [Reader.Fail] from reporting an error.
	Ignore func(at diag.Span, err error) bool
	// MayStop lets the reader abort once Problems is full. Set it only under [UntilFull].
	MayStop bool
}

// For returns a reader whose problems are about another definition.
func (r Reader) For(card string) Reader {
	r.Card = card
	return r
}

// stopped is the panic by which a Reader aborts.
type stopped struct{}

// UntilFull calls read, and reports false if a Reader aborted it for having too many errors.
func UntilFull(read func()) (finished bool) {
	defer func() {
		if failure := recover(); failure != nil && failure != (stopped{}) {
			panic(failure)
		}
	}()
	read()
	return true
}

// ErrorAt reports an error at a place, and returns it to be given a suggestion.
func (r Reader) ErrorAt(at diag.Span, format string, args ...any) *diag.Diagnostic {
	if r.MayStop && diag.Full(*r.Problems) {
		panic(stopped{})
	}
	d := diag.Errorf(r.Problems, at, format, args...)
	d.Card = r.Card
	return d
}

// Errorf is ErrorAt for the place of a value.
func (r Reader) Errorf(n *jsontree.Node, format string, args ...any) *diag.Diagnostic {
	return r.ErrorAt(n.Span, format, args...)
}

// suggests reports whether it is still worth searching for what may have been meant. For a
// large pack with all its references broken, that would take minutes.
func (r Reader) suggests() bool { return diag.Count(*r.Problems) <= diag.MaxShown }

// Is tells whether n is there and of a kind, and reports an error if it is of another.
func (r Reader) Is(n *jsontree.Node, kind jsontree.Kind) bool {
	if n != nil && n.Kind != kind {
		r.Errorf(n, "expected %s, found %s", kind, n.Kind)
	}
	return n != nil && n.Kind == kind
}

// Text reads a string.
func (r Reader) Text(n *jsontree.Node) string {
	if !r.Is(n, jsontree.String) {
		return ""
	}
	return n.Text
}

// Lines reads a string, or a list of strings that stand for its lines.
func (r Reader) Lines(n *jsontree.Node) string {
	lines := make([]string, 0, 8)
	for _, line := range OneOrMany(n) {
		lines = append(lines, r.Text(line))
	}
	return strings.Join(lines, "\n")
}

// Flag reads true or false.
func (r Reader) Flag(n *jsontree.Node) bool { return r.Is(n, jsontree.Bool) && n.Text == "true" }

// Number reads a whole number in a range.
func (r Reader) Number(n *jsontree.Node, least, most, absent int) int {
	if !r.Is(n, jsontree.Number) {
		return absent
	}
	i, ok := n.Int()
	if !ok || i < int64(least) || i > int64(most) {
		r.Errorf(n, "expected a whole number from %d to %d, found %s", least, most, n.Text)
		return absent
	}
	return int(i)
}

// OneOrMany returns a list's items, or a lone value as a list of one.
func OneOrMany(n *jsontree.Node) []*jsontree.Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == jsontree.Array:
		return n.Items
	}
	return []*jsontree.Node{n}
}

// Members returns an object's keys and values, without those that are for
// other tools. The list must not be changed.
func (r Reader) Members(n *jsontree.Node) []jsontree.Member {
	if !r.Is(n, jsontree.Object) {
		return nil
	}
	isForeign := func(m jsontree.Member) bool { return IsForeign(m.Key.Text) }
	if !slices.ContainsFunc(n.Members, isForeign) {
		return n.Members
	}
	return slices.DeleteFunc(slices.Clone(n.Members), isForeign)
}

// IsForeign reports whether a key is for other tools.
func IsForeign(key string) bool { return strings.HasPrefix(key, "x-") || key == "$schema" }

// Only tells whether n is an object, and reports an error for each key that is not listed.
func (r Reader) Only(n *jsontree.Node, keys ...string) bool {
	for _, m := range r.Members(n) {
		if !slices.Contains(keys, m.Key.Text) {
			r.UnknownKey(m.Key, keys)
		}
	}
	return n != nil && n.Kind == jsontree.Object
}

// UnknownKey reports a key, and suggests one of the known ones.
func (r Reader) UnknownKey(key *jsontree.Node, known []string) *diag.Diagnostic {
	d := r.Errorf(key, "unknown key %q", key.Text)
	if !r.suggests() {
		return d
	}
	d.Suggest(suggest.Correct(key.Text, known).Or("the keys here are " + strings.Join(known, ", ")))
	return d
}

// StatType returns the type of stat that could hold a value, as a manifest writes it, or "".
func StatType(n *jsontree.Node) string {
	if _, whole := n.Int(); n.Kind == jsontree.Number && whole {
		return "int"
	}
	return map[jsontree.Kind]string{jsontree.Number: "decimal", jsontree.Bool: "bool", jsontree.String: "text"}[n.Kind]
}

// Word reads one of a fixed set of words.
func Word[T any](r Reader, n *jsontree.Node, words map[string]T, absent T) T {
	if !r.Is(n, jsontree.String) {
		return absent
	}
	v, ok := words[n.Text]
	if !ok {
		known := slices.Sorted(maps.Keys(words))
		r.Errorf(n, "%q is not one of: %s", n.Text, strings.Join(known, ", ")).Suggest(suggest.Correct(n.Text, known))
		return absent
	}
	return v
}

// IsString reports whether n is there and is a string.
func IsString(n *jsontree.Node) bool { return n != nil && n.Kind == jsontree.String }
