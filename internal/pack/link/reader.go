package link

import (
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A reader turns JSON values into Go ones and reports those of the wrong shape.
// Given nil, for a key that is absent, its methods return their default.
type reader struct {
	problems *diag.List
	// card names what is being read.
	card string
	// excuse, if set, may take a reference to something removed as no error.
	excuse func(at diag.Span, gone removed) bool
	// mayStop is set where the reading runs within untilFull.
	mayStop bool
}

// stopped is the panic that ends a reading which has more errors than are kept.
type stopped struct{}

// untilFull calls read, and reports whether it came to its end.
func untilFull(read func()) (finished bool) {
	defer func() {
		if failure := recover(); failure != nil && failure != (stopped{}) {
			panic(failure)
		}
	}()
	read()
	return true
}

func (r reader) errorAt(at diag.Span, format string, args ...any) *diag.Diagnostic {
	if r.mayStop && diag.Full(*r.problems) {
		panic(stopped{})
	}
	d := diag.Errorf(r.problems, at, format, args...)
	d.Card = r.card
	return d
}

func (r reader) errorf(n *node, format string, args ...any) *diag.Diagnostic {
	return r.errorAt(n.Span, format, args...)
}

// suggests reports whether it is still worth searching for what may have been meant. For a
// large pack with all its references broken, that would take minutes.
func (r reader) suggests() bool { return diag.Count(*r.problems) <= diag.MaxShown }

// fail reports an error that may carry a suggestion.
func (r reader) fail(at diag.Span, err error) {
	if gone, ok := err.(removed); ok && r.excuse != nil && r.excuse(at, gone) {
		return
	}
	d := r.errorAt(at, "%v", err)
	if _, costly := err.(unknown); costly && !r.suggests() {
		return
	}
	if s, ok := err.(suggester); ok {
		d.Suggestion = s.Suggestion()
	}
}

type suggester interface{ Suggestion() string }

// A suggested error says what may have been meant.
type suggested struct{ message, suggestion string }

func (s suggested) Error() string      { return s.message }
func (s suggested) Suggestion() string { return s.suggestion }

func (r reader) is(n *node, kind jsontree.Kind) bool {
	if n != nil && n.Kind != kind {
		r.errorf(n, "expected %s, found %s", kind, n.Kind)
	}
	return n != nil && n.Kind == kind
}

func (r reader) text(n *node) string {
	if !r.is(n, jsontree.String) {
		return ""
	}
	return n.Text
}

// lines reads a string, or a list of strings that stand for its lines.
func (r reader) lines(n *node) string {
	lines := make([]string, 0, 8)
	for _, line := range oneOrMany(n) {
		lines = append(lines, r.text(line))
	}
	return strings.Join(lines, "\n")
}

func (r reader) flag(n *node) bool { return r.is(n, jsontree.Bool) && n.Text == "true" }

func (r reader) number(n *node, least, most, absent int) int {
	if !r.is(n, jsontree.Number) {
		return absent
	}
	i, ok := n.Int()
	if !ok || i < int64(least) || i > int64(most) {
		r.errorf(n, "expected a whole number from %d to %d, found %s", least, most, n.Text)
		return absent
	}
	return int(i)
}

// oneOrMany returns a list's items, or a lone value as a list of one.
func oneOrMany(n *node) []*node {
	switch {
	case n == nil:
		return nil
	case n.Kind == jsontree.Array:
		return n.Items
	}
	return []*node{n}
}

// members returns an object's keys and values, without those that are for
// other tools. The list must not be changed.
func (r reader) members(n *node) []jsontree.Member {
	if !r.is(n, jsontree.Object) {
		return nil
	}
	isForeign := func(m jsontree.Member) bool { return foreign(m.Key.Text) }
	if !slices.ContainsFunc(n.Members, isForeign) {
		return n.Members
	}
	return slices.DeleteFunc(slices.Clone(n.Members), isForeign)
}

func foreign(key string) bool { return strings.HasPrefix(key, "x-") || key == "$schema" }

// only reports whether n is an object, and any key of it that is not listed.
func (r reader) only(n *node, keys ...string) bool {
	for _, m := range r.members(n) {
		if !slices.Contains(keys, m.Key.Text) {
			r.unknownKey(m.Key, keys)
		}
	}
	return n != nil && n.Kind == jsontree.Object
}

func (r reader) unknownKey(key *node, known []string) *diag.Diagnostic {
	d := r.errorf(key, "unknown key %q", key.Text)
	if !r.suggests() {
		return d
	}
	d.Suggestion = suggest.Question(key.Text, known)
	if d.Suggestion == "" {
		d.Suggestion = "the keys here are " + strings.Join(known, ", ")
	}
	return d
}

// word reads one of a fixed set of words.
func word[T any](r reader, n *node, words map[string]T, absent T) T {
	if !r.is(n, jsontree.String) {
		return absent
	}
	v, ok := words[n.Text]
	if !ok {
		known := slices.Sorted(maps.Keys(words))
		r.errorf(n, "%q is not one of: %s", n.Text, strings.Join(known, ", ")).Suggestion = suggest.Question(n.Text, known)
		return absent
	}
	return v
}
