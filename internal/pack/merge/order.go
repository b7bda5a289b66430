package merge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A Pack is a [source.Pack] at its place in a [LoadOrder]. It serves all versions that have the
// same manifest, so its files are in [LoadOrder.Source].
type Pack struct {
	Identity
	// Index is its place in the order.
	Index int
	// Requires has the packs that this one requires, directly or not, in load order.
	// Optional ones count if they are loaded.
	Requires []*Pack
}

// An Identity is what stays the same of a [source.Pack] while its definitions and helpers are edited.
type Identity interface {
	Name() string
	Version() string
	Root() string
	IsImported() bool
	Manifest() *jsontree.Node
	Dependencies() []source.Dependency
}

// Sees reports whether p may name what another pack declares.
func (p *Pack) Sees(other *Pack) bool { return p == other || slices.Contains(p.Requires, other) }

// A LoadOrder is a game and its mods, sorted so that each comes after those it requires.
type LoadOrder struct {
	// Packs begins with the base game.
	Packs   []*Pack
	sources map[*Pack]*source.Pack
	owners  map[*diag.File]*Pack
}

// Source returns a pack's files.
func (order *LoadOrder) Source(m *Pack) *source.Pack { return order.sources[m] }

// With returns the same order for other versions of its packs, which have the same manifests. They
// are given in that order.
func (order *LoadOrder) With(packs []*source.Pack) *LoadOrder {
	next := &LoadOrder{Packs: order.Packs, sources: map[*Pack]*source.Pack{}}
	for i, m := range order.Packs {
		next.sources[m] = packs[i]
	}
	next.findOwners()
	return next
}

func (order *LoadOrder) findOwners() {
	order.owners = map[*diag.File]*Pack{}
	for m, p := range order.sources {
		order.owners[m.Manifest().File], order.owners[p.Manifest().File] = m, m
		for _, n := range p.DefinitionFiles() {
			order.owners[n.File] = m
		}
	}
}

// Owner returns the pack whose manifest or definitions hold a value, or nil.
func (order *LoadOrder) Owner(n *jsontree.Node) *Pack {
	if n == nil {
		return nil
	}
	return order.owners[n.File]
}

// PackNamed returns the pack with a name, or nil.
func (order *LoadOrder) PackNamed(name string) *Pack {
	if i := slices.IndexFunc(order.Packs, func(p *Pack) bool { return p.Name() == name }); i >= 0 {
		return order.Packs[i]
	}
	return nil
}

// gather returns, by name, the given packs and the shipped ones that they require.
func (order *LoadOrder) gather(r decode.Reader, packs []*source.Pack) map[string]*Pack {
	byName := map[string]*Pack{}
	for i := 0; i < len(packs); i++ {
		p := packs[i]
		*r.Problems = append(*r.Problems, p.Problems()...)
		if first := byName[p.Name()]; first != nil {
			if order.Source(first).Hash() != p.Hash() {
				r.Errorf(p.Manifest().Get("name"), "two different packs are named %q; the other is %s", p.Name(), first.Manifest().Span)
			}
			continue
		}
		m := &Pack{Identity: p}
		byName[p.Name()], order.sources[m] = m, p
		for _, n := range p.Dependencies() {
			given := slices.ContainsFunc(packs, func(q *source.Pack) bool { return q.Name() == n.Name.Text })
			if n.Kind == source.Required && !given && slices.Contains(source.Shipped(), n.Name.Text) {
				if q, err := source.OpenShipped(n.Name.Text); err == nil {
					packs = append(slices.Clip(packs), q)
				}
			}
		}
	}
	return byName
}

// Order sorts packs topologically: each after those it requires, the first one as early as
// it can be, and otherwise by name. It adds the shipped packs that they require, and reports
// the packs' own problems. The result is false if a required pack is missing.
func Order(r decode.Reader, packs []*source.Pack) (*LoadOrder, bool) {
	order := &LoadOrder{sources: map[*Pack]*source.Pack{}}
	byName, ok := order.gather(r, packs), true
	var path []*Pack
	var visit func(m *Pack)
	visit = func(m *Pack) {
		if slices.Contains(order.Packs, m) {
			return
		}
		path = append(path, m)
		for _, n := range slices.SortedStableFunc(slices.Values(m.Dependencies()), func(a, b source.Dependency) int { return cmp.Compare(a.Name.Text, b.Name.Text) }) {
			other := byName[n.Name.Text]
			ok = order.checkDependency(r, m, n, byName) && ok
			if other == nil || n.Kind == source.Incompatible {
				continue
			}
			if i := slices.Index(path, other); i >= 0 {
				cycle := namesOf(append(slices.Clone(path[i:]), other))
				r.Errorf(n.Name, "packs require one another in a cycle: %s", strings.Join(cycle, " -> "))
				continue
			}
			visit(other)
			m.Requires = append(append(m.Requires, other), other.Requires...)
		}
		path = path[:len(path)-1]
		direct := m.Requires
		m.Requires = slices.DeleteFunc(slices.Clone(order.Packs), func(o *Pack) bool { return !slices.Contains(direct, o) })
		m.Index = len(order.Packs)
		order.Packs = append(order.Packs, m)
	}
	visit(byName[packs[0].Name()])
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		visit(byName[name])
	}
	order.findOwners()
	return order, ok
}

// checkDependency reports false if a required pack is missing.
func (order *LoadOrder) checkDependency(r decode.Reader, m *Pack, n source.Dependency, loaded map[string]*Pack) bool {
	other := loaded[n.Name.Text]
	switch fits := other != nil && n.Allows(order.Source(other)); {
	case other == nil && n.Kind == source.Required:
		known := slices.DeleteFunc(slices.AppendSeq(source.Shipped(), maps.Keys(loaded)), func(name string) bool { return name == m.Name() })
		r.Errorf(n.Name, "%s requires the pack %q, which is not loaded", m.Name(), n.Name.Text).
			Suggest(suggest.Correct(n.Name.Text, known).Or(fmt.Sprintf("name the game first and add its mods: %s --mod %s", n.Name.Text, m.Root())))
		return false
	case fits && n.Kind == source.Incompatible:
		r.Errorf(n.Name, "%s is incompatible with %s %s", m.Name(), other.Name(), other.Version())
	case other != nil && !fits && n.Kind != source.Incompatible:
		r.Errorf(n.Name, "%s requires %s %s, but that pack has version %s", m.Name(), other.Name(), n.Versions, other.Version())
	}
	return true
}

func namesOf(packs []*Pack) (names []string) {
	for _, m := range packs {
		names = append(names, m.Name())
	}
	return names
}
