package merge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// A Namespace is a symbol table: it holds the things of one kind that packs declare, by id.
type Namespace[T comparable] struct {
	// what names the kind in messages.
	what string
	// builtin are the ids that need no declaring, for messages.
	builtin []string
	// key normalizes an id, so that ids with the same key are one. The default is fold.Name.
	key func(string) string
	// folded caches key for the declared ids.
	folded   map[string]string
	byKey    map[string][]*Binding[T]
	bindings []*Binding[T]
}

// A Binding ties an id, in one pack, to a value.
type Binding[T comparable] struct {
	Pack  *Pack
	ID    string
	At    *jsontree.Node
	Value T
	// Former marks an alias, such as an id from "was". Any current id hides it.
	Former bool
	// RemovedBy is where a pack removed the thing, or nil.
	RemovedBy *jsontree.Node

	// key is the normalized id, and found orders the definitions that have the very same.
	key   string
	found int32
	// was has a definition's former ids.
	was *jsontree.Node
}

// NewGoNamespace returns an empty namespace for things that bodies name. Ids that give the
// same Go name, in any letter case, count as one.
func NewGoNamespace[T comparable](what string) *Namespace[T] {
	return &Namespace[T]{what: what, key: func(id string) string { return fold.Name(fold.Ident(id)) }}
}

// Bindings returns all but the former ones, including those that were removed.
func (ns *Namespace[T]) Bindings() []*Binding[T] { return ns.bindings }

func (ns *Namespace[T]) fold(id string) string {
	if ns.key == nil {
		return fold.Name(id)
	}
	if key, ok := ns.folded[id]; ok {
		return key
	}
	return ns.key(id)
}

// Add declares an id, and reports false if the pack has it already.
func (ns *Namespace[T]) Add(r decode.Reader, b *Binding[T]) bool {
	if b.key == "" {
		b.key = ns.fold(b.ID)
	}
	key := b.key
	namesakes := ns.byKey[key]
	for _, other := range namesakes {
		if other.Pack == b.Pack && other.Former == b.Former && other.Value != b.Value {
			d := r.Errorf(b.At, "duplicate %s id %q, which also stands at %s", ns.what, b.ID, other.At.Span)
			if other.ID != b.ID {
				d.Suggestion = fmt.Sprintf("%q counts as the same", other.ID)
			}
			return false
		}
	}
	if ns.byKey == nil {
		ns.byKey, ns.folded = map[string][]*Binding[T]{}, map[string]string{}
	}
	if ns.key != nil {
		ns.folded[b.ID] = key
	}
	ns.byKey[key] = append(namesakes, b)
	if !b.Former {
		ns.bindings = append(ns.bindings, b)
	}
	return true
}

// Matches returns what a reference may mean to a pack. A bare id means the
// pack's own first, then those of the packs that it requires; pack:id is exact.
// A nil pack sees them all.
func (ns *Namespace[T]) Matches(from *Pack, ref string) []*Binding[T] {
	pick := func(id string, keep func(*Binding[T]) bool) (found []*Binding[T]) {
		for _, former := range []bool{false, true} {
			for _, b := range ns.byKey[ns.fold(id)] {
				if b.Former == former && keep(b) && (from == nil || from.Sees(b.Pack)) {
					found = append(found, b)
				}
			}
			if len(found) > 0 {
				break
			}
		}
		return found
	}
	if pack, id, ok := strings.Cut(ref, ":"); ok {
		if found := pick(id, func(b *Binding[T]) bool { return b.Pack.Name() == pack }); len(found) > 0 {
			return found
		}
	}
	if found := pick(ref, func(b *Binding[T]) bool { return b.Pack == from }); len(found) > 0 {
		return found
	}
	return pick(ref, func(*Binding[T]) bool { return true })
}

// Find resolves a reference, or says why it cannot.
func (ns *Namespace[T]) Find(from *Pack, ref string) (none T, err error) {
	found := ns.Matches(from, ref)
	switch {
	case len(found) > 1:
		var choices []string
		for _, b := range found {
			choices = append(choices, unicode15.Quote(b.Pack.Name()+":"+b.ID))
		}
		return none, decode.NewError(fmt.Sprintf("the %s %s is ambiguous", ns.what, unicode15.Quote(ref)), "write "+strings.Join(choices, " or "))
	case len(found) == 1 && found[0].RemovedBy != nil:
		return none, RemovedError{fmt.Sprintf("the %s %s was removed at %s", ns.what, unicode15.Quote(ref), found[0].RemovedBy.Span), found[0].RemovedBy}
	case len(found) == 1:
		return found[0].Value, nil
	}
	return none, decode.UnknownError{
		Message: fmt.Sprintf("unknown %s %s", ns.what, unicode15.Quote(ref)),
		Suggest: func() suggest.Hint { return ns.suggest(from, ref) },
	}
}

func (ns *Namespace[T]) suggest(from *Pack, ref string) suggest.Hint {
	if hidden := ns.Matches(nil, ref); len(hidden) > 0 {
		return suggest.Hint{Text: fmt.Sprintf(`it is in the pack %s: add that to "requires"`, hidden[0].Pack.Name())}
	}
	known := ns.IDs(from)
	if pack, _, ok := strings.Cut(ref, ":"); ok {
		for i := range known {
			known[i] = pack + ":" + known[i]
		}
	}
	hint := suggest.Correct(ref, known)
	if ns.what == "stat" && !strings.Contains(ref, ":") {
		hint = hint.Declarable(ref, "int")
	}
	if hint.Text != "" || ns.what == "card" {
		return hint
	}
	known = slices.Compact(slices.Sorted(slices.Values(append(ns.IDs(from), ns.builtin...))))
	switch {
	case len(known) == 0:
		return hint.Or("there is no " + ns.what + " yet")
	case len(known) <= maxListedIDs:
		return hint.Or("the " + ns.what + "s are " + strings.Join(known, ", "))
	}
	return hint
}

// maxListedIDs is the most ids that a suggestion lists when none is similar.
const maxListedIDs = 40

// IDs returns the ids that a pack sees.
func (ns *Namespace[T]) IDs(from *Pack) (ids []string) {
	for _, b := range ns.SeenBy(from) {
		ids = append(ids, b.ID)
	}
	return ids
}

// SeenBy returns the bindings that a pack sees and no pack removed. A nil pack sees them all.
func (ns *Namespace[T]) SeenBy(from *Pack) []*Binding[T] {
	return slices.DeleteFunc(slices.Clone(ns.bindings), func(b *Binding[T]) bool {
		return b.RemovedBy != nil || from != nil && !from.Sees(b.Pack)
	})
}

// Lookup is Find for a JSON string. It reports any problem, and then returns zero.
func (ns *Namespace[T]) Lookup(r decode.Reader, from *Pack, n *jsontree.Node) (none T) {
	if !r.Is(n, jsontree.String) {
		return none
	}
	v, err := ns.Find(from, n.Text)
	if err != nil {
		r.Fail(n.Span, err)
	}
	return v
}

// RemovedError is the error for a reference to something that a mod removed.
type RemovedError struct {
	message string
	By      *jsontree.Node
}

func (r RemovedError) Error() string { return r.message }
