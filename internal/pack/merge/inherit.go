package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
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

// An inheritFrame is a definition whose parents are being resolved.
type inheritFrame struct {
	def     *Definition
	parents []parent
	next    int
}

type parent struct {
	def *Definition
	ref *jsontree.Node
}

// inherit gives a definition what its prototype and its groups have, in that order
// of precedence. It keeps its own stack, since chains may be of any depth.
func (d *Draft) inherit(e *Definition) {
	if e.inheritance == resolved {
		return
	}
	path := make([]inheritFrame, 0, 4)
	descend := func(e *Definition) {
		if e.inheritance == unresolved {
			e.inheritance = resolving
			path = append(path, inheritFrame{def: e, parents: d.parents(e)})
		}
	}
	descend(e)
	for len(path) > 0 {
		top := &path[len(path)-1]
		if top.next == len(top.parents) {
			top.def.inheritFrom(top.parents)
			path = path[:len(path)-1]
			continue
		}
		p := top.parents[top.next]
		top.next++
		if p.def.inheritance == resolving {
			var ids []string
			for _, step := range path[slices.IndexFunc(path, func(f inheritFrame) bool { return f.def == p.def }):] {
				ids = append(ids, step.def.ID)
			}
			d.r.For(top.def.ID).Errorf(p.ref, "definitions extend one another in a cycle: %s -> %s", strings.Join(ids, " -> "), p.def.ID)
		}
		descend(p.def)
	}
}

func (d *Draft) parents(e *Definition) (parents []parent) {
	r, k := d.r.For(e.ID), e.namespaceKind()
	for _, n := range slices.Concat(decode.OneOrMany(e.Get("extends")), Nodes(d.CheckedList(e, "groups"))) {
		if p := d.Ref(r, d.Owner(n), k, n); p != nil {
			parents = append(parents, parent{p, n})
		}
	}
	return parents
}

func (e *Definition) inheritFrom(parents []parent) {
	for _, p := range parents {
		if p.def.inheritance != resolved {
			continue // part of a cycle
		}
		e.Ancestors = append(e.Ancestors, p.def)
		for _, from := range p.def.inheritedBy(e) {
			if !slices.Contains(uninherited, from.key) {
				own := e.fields.at(from.key)
				*own = own.over(from.Field)
			}
		}
		for _, from := range p.def.stats {
			own := e.stats.at(from.key)
			*own = own.over(from.Field)
		}
	}
	e.inheritance = resolved
}

// inheritedBy leaves out what the definition's rules text gave, since an heir reads that text
// itself. A generated heir does not, so it takes that too.
func (e *Definition) inheritedBy(heir *Definition) fields[string] {
	if e.written != nil && heir.GeneratedFor == nil {
		return e.written
	}
	return e.fields
}

// over returns f with what it lacks taken from an inherited field.
func (f Field) over(inherited Field) Field {
	if f.Value.Node != nil {
		f.overridden = cmp.Or(f.overridden, &inherited)
		return f
	}
	// Two parents may bring the same edits from an ancestor that they share.
	own := slices.DeleteFunc(slices.Clone(f.Edits), func(edit Value) bool { return slices.Contains(inherited.Edits, edit) })
	return Field{inherited.Value, slices.Concat(inherited.Edits, own), inherited.Replaced, inherited.overridden}
}

// Anonymous returns a definition that has no id and is written where it is used.
func (d *Draft) Anonymous(k *Kind, item Value, skip ...string) *Definition {
	e := &Definition{Kind: k, Pack: d.Owner(item.Node), ID: item.Owner.ID, index: -1, At: item.Node}
	d.eachField(d.r.For(e.ID), e, item.Node, skip, func(f *Field, v Value, edit bool) {
		v.Owner = item.Owner
		f.set(v, edit)
	})
	d.inherit(e)
	return e
}
