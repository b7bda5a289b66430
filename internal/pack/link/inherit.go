package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

type inheritance uint8

const (
	unresolved inheritance = iota
	resolving
	resolved
)

// uninherited are the fields that say what a definition itself is.
var uninherited = []string{"name", "extends", "groups", "was", "abstract", "translations", "symbol"}

// A descent is an entry whose parents are being resolved.
type descent struct {
	entry   *entry
	parents []parent
	next    int
}

type parent struct {
	entry *entry
	ref   *node
}

// inherit gives an entry what its prototype and its groups have, in that order
// of precedence. It keeps its own stack, since chains may be of any depth.
func (l *linker) inherit(e *entry) {
	var path []descent
	descend := func(e *entry) {
		if e.inheritance == unresolved {
			e.inheritance = resolving
			path = append(path, descent{entry: e, parents: l.parents(e)})
		}
	}
	for descend(e); len(path) > 0; {
		d := &path[len(path)-1]
		if d.next == len(d.parents) {
			d.entry.merge(d.parents)
			path = path[:len(path)-1]
			continue
		}
		p := d.parents[d.next]
		d.next++
		if p.entry.inheritance == resolving {
			var ids []string
			for _, step := range path[slices.IndexFunc(path, func(d descent) bool { return d.entry == p.entry }):] {
				ids = append(ids, step.entry.id)
			}
			l.reader(d.entry.id).Errorf(p.ref, "definitions extend one another in a cycle: %s -> %s", strings.Join(ids, " -> "), p.entry.id)
		}
		descend(p.entry)
	}
}

func (l *linker) parents(e *entry) (parents []parent) {
	r, k := l.reader(e.id), e.kind
	if k == groupKind {
		k = cardKind
	}
	for _, n := range slices.Concat(decode.OneOrMany(e.get("extends")), l.nodes(e, "groups")) {
		if p := l.ref(r, k, n); p != nil {
			parents = append(parents, parent{p, n})
		}
	}
	return parents
}

func (e *entry) merge(parents []parent) {
	for _, p := range parents {
		if p.entry.inheritance != resolved {
			continue // part of a cycle
		}
		e.ancestors = append(e.ancestors, p.entry)
		for _, from := range p.entry.fields {
			if !slices.Contains(uninherited, from.key) {
				own := e.fields.at(from.key)
				*own = own.over(from.field)
			}
		}
		for _, from := range p.entry.stats {
			own := e.stats.at(from.key)
			*own = own.over(from.field)
		}
	}
	e.inheritance = resolved
}

// over returns f with what it lacks taken from an inherited field.
func (f field) over(inherited field) field {
	if f.value.node != nil {
		f.overridden = cmp.Or(f.overridden, &inherited)
		return f
	}
	// Two parents may bring the same edits from an ancestor that they share.
	own := slices.DeleteFunc(slices.Clone(f.edits), func(edit layer) bool { return slices.Contains(inherited.edits, edit) })
	return field{inherited.value, slices.Concat(inherited.edits, own), inherited.replaced, inherited.overridden}
}

// anonymous returns a definition that has no id and is written where it is used.
func (l *linker) anonymous(k *kind, item layer, skip ...string) *entry {
	e := &entry{kind: k, pack: l.owners[item.node.File], id: item.owner.id, at: item.node}
	l.eachField(l.reader(e.id), e, item.node, skip, func(f *field, v layer, edit bool) {
		v.owner = item.owner
		if edit {
			f.edits = append(f.edits, v)
		} else {
			f.value = v
		}
	})
	l.inherit(e)
	return e
}
