package link

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// A namespace holds the things of one kind that packs declare, by id.
type namespace[T comparable] struct {
	// what names the kind in messages.
	what string
	// builtin are the ids that need no declaring, for messages.
	builtin []string
	// key folds the ids that are one. The default is fold.Name.
	key func(string) string
	// folded has what key gave for the declared ids.
	folded   map[string]string
	byKey    map[string][]*binding[T]
	bindings []*binding[T]
}

type binding[T comparable] struct {
	pack  *member
	id    string
	at    *node
	value T
	// former marks an id from "was", which any current id hides.
	former bool
	// removedBy is where a pack took the thing away.
	removedBy *node
}

func (ns *namespace[T]) fold(id string) string {
	if ns.key == nil {
		return fold.Name(id)
	}
	if key, ok := ns.folded[id]; ok {
		return key
	}
	return ns.key(id)
}

// add declares an id, and reports false if the pack has it already.
func (ns *namespace[T]) add(r decode.Reader, b *binding[T]) bool {
	key := ns.fold(b.id)
	for _, other := range ns.byKey[key] {
		if other.pack == b.pack && other.former == b.former && other.value != b.value {
			d := r.Errorf(b.at, "duplicate %s id %q, which also stands at %s", ns.what, b.id, other.at.Span)
			if other.id != b.id {
				d.Suggestion = fmt.Sprintf("%q counts as the same", other.id)
			}
			return false
		}
	}
	if ns.byKey == nil {
		ns.byKey, ns.folded = map[string][]*binding[T]{}, map[string]string{}
	}
	if ns.key != nil {
		ns.folded[b.id] = key
	}
	ns.byKey[key] = append(ns.byKey[key], b)
	if !b.former {
		ns.bindings = append(ns.bindings, b)
	}
	return true
}

// matches returns what a reference may mean to a pack. A bare id means the
// pack's own first, then those of the packs that it requires; pack:id is exact.
// A nil pack sees them all.
func (ns *namespace[T]) matches(from *member, ref string) []*binding[T] {
	pick := func(id string, keep func(*binding[T]) bool) (found []*binding[T]) {
		for _, former := range []bool{false, true} {
			for _, b := range ns.byKey[ns.fold(id)] {
				if b.former == former && keep(b) && (from == nil || from.visible(b.pack)) {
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
		if found := pick(id, func(b *binding[T]) bool { return b.pack.Name() == pack }); len(found) > 0 {
			return found
		}
	}
	if found := pick(ref, func(b *binding[T]) bool { return b.pack == from }); len(found) > 0 {
		return found
	}
	return pick(ref, func(*binding[T]) bool { return true })
}

// find resolves a reference, or says why it cannot.
func (ns *namespace[T]) find(from *member, ref string) (none T, err error) {
	found := ns.matches(from, ref)
	switch {
	case len(found) > 1:
		var choices []string
		for _, b := range found {
			choices = append(choices, unicode15.Quote(b.pack.Name()+":"+b.id))
		}
		return none, decode.NewError(fmt.Sprintf("the %s %s is ambiguous", ns.what, unicode15.Quote(ref)), "write "+strings.Join(choices, " or "))
	case len(found) == 1 && found[0].removedBy != nil:
		return none, removed{fmt.Sprintf("the %s %s was removed at %s", ns.what, unicode15.Quote(ref), found[0].removedBy.Span), found[0].removedBy}
	case len(found) == 1:
		return found[0].value, nil
	}
	return none, decode.UnknownError{
		Message: fmt.Sprintf("unknown %s %s", ns.what, unicode15.Quote(ref)),
		Suggest: func() string { return ns.suggest(from, ref) },
	}
}

func (ns *namespace[T]) suggest(from *member, ref string) string {
	if hidden := ns.matches(nil, ref); len(hidden) > 0 {
		return fmt.Sprintf(`it is in the pack %s: add that to "requires"`, hidden[0].pack.Name())
	}
	known := ns.ids(from)
	if pack, _, ok := strings.Cut(ref, ":"); ok {
		for i := range known {
			known[i] = pack + ":" + known[i]
		}
	}
	if near := suggest.Question(ref, known); near != "" || ns.what == "card" {
		return near
	}
	known = slices.Compact(slices.Sorted(slices.Values(append(ns.ids(from), ns.builtin...))))
	switch {
	case len(known) == 0:
		return "there is no " + ns.what + " yet"
	case len(known) <= fewChoices:
		return "the " + ns.what + "s are " + strings.Join(known, ", ")
	}
	return ""
}

// fewChoices is up to how many ids are listed when none is near.
const fewChoices = 40

// removed is the error for something that a mod took away. A list just drops it.
type removed struct {
	message string
	by      *node
}

func (r removed) Error() string { return r.message }

// ids returns the ids that a pack sees.
func (ns *namespace[T]) ids(from *member) (ids []string) {
	for _, b := range ns.seenBy(from) {
		ids = append(ids, b.id)
	}
	return ids
}

func (ns *namespace[T]) seenBy(from *member) []*binding[T] {
	return slices.DeleteFunc(slices.Clone(ns.bindings), func(b *binding[T]) bool {
		return b.removedBy != nil || from != nil && !from.visible(b.pack)
	})
}

// lookup reads a reference from a JSON string, in the pack that wrote it.
func lookup[T comparable](l *linker, r decode.Reader, ns *namespace[T], n *node) (none T) {
	r.Text(n)
	if n == nil || !decode.IsString(n) {
		return none
	}
	v, err := ns.find(l.owners[n.File], n.Text)
	if err != nil {
		r.Fail(n.Span, err)
	}
	return v
}
