package body

import (
	"bytes"
	"slices"
)

// A Meaning is what an identifier stands for in a scope. At most one field is
// set, and more than one candidate makes the identifier ambiguous. The zero
// Meaning leaves the identifier to the API and the language.
type Meaning struct {
	Helpers []*Helper
	Group   bool
	Names   []*Name
}

// Lookup resolves an identifier. The scope's own helpers come first, then those
// of the scopes that it uses, then groups, then names, then fallback names.
// Keys, checks and linking all resolve through it, so they cannot disagree.
func (s *Scope) Lookup(ident string) Meaning {
	symbols := s.symbols()
	if own := symbols.declared[ident]; len(own) > 0 {
		return Meaning{Helpers: own[:1:1]}
	}
	var used []*Helper
	for _, other := range symbols.uses {
		if theirs := other.symbols().declared[ident]; len(theirs) > 0 {
			used = append(used, theirs[0])
		}
	}
	switch {
	case len(used) > 0:
		return Meaning{Helpers: used}
	case symbols.groups[ident]:
		return Meaning{Group: true}
	}
	return Meaning{Names: symbols.names[identRef{ident: ident}]}
}

// Qualified returns the names that Group.Ident may stand for.
func (s *Scope) Qualified(group, ident string) []*Name {
	return s.symbols().names[identRef{group, ident}]
}

// Helpers returns the declarations of the scope's own files, in order.
func (s *Scope) Helpers() []*Helper { return s.symbols().helpers }

// A symbolTable indexes a scope's helpers and names. It is built on first use.
type symbolTable struct {
	of       *Scope
	uses     []*Scope
	helpers  []*Helper
	declared map[string][]*Helper
	methods  map[string][]*Helper // by receiver, in an order that files do not affect
	groups   map[string]bool
	names    map[identRef][]*Name // under both their short and their qualified form
}

// noScope stands in for the scope of a unit that has none.
var noScope = &Scope{}

func (s *Scope) symbols() *symbolTable {
	if s == nil {
		s = noScope
	}
	old := s.cachedSymbols.Load()
	if symbols, ok := old.(*symbolTable); ok && symbols.of == s {
		return symbols
	}
	// Helpers are told apart by address, so racing callers must share one table.
	s.cachedSymbols.CompareAndSwap(old, newSymbolTable(s))
	return s.cachedSymbols.Load().(*symbolTable)
}

func newSymbolTable(s *Scope) *symbolTable {
	symbols := &symbolTable{
		of:       s,
		declared: map[string][]*Helper{},
		methods:  map[string][]*Helper{},
		groups:   map[string]bool{},
		names:    make(map[identRef][]*Name, 2*len(s.Names)),
	}
	for _, other := range s.Uses {
		if other != s && !slices.Contains(symbols.uses, other) {
			symbols.uses = append(symbols.uses, other)
		}
	}
	for i := range s.Files {
		symbols.helpers = append(symbols.helpers, s.Files[i].helpers(s)...)
	}
	for _, h := range symbols.helpers {
		for _, name := range h.Names {
			symbols.declared[name] = append(symbols.declared[name], h)
		}
		if h.receiver != "" {
			symbols.methods[h.receiver] = append(symbols.methods[h.receiver], h)
		}
	}
	for _, methods := range symbols.methods {
		slices.SortFunc(methods, func(a, b *Helper) int { return bytes.Compare(a.digest[:], b.digest[:]) })
	}
	for i := range s.Names {
		name := &s.Names[i]
		symbols.addName(identRef{ident: name.Ident}, name)
		if name.Group != "" {
			symbols.groups[name.Group] = true
			symbols.addName(identRef{name.Group, name.Ident}, name)
		}
	}
	return symbols
}

func (symbols *symbolTable) addName(form identRef, name *Name) {
	switch others := symbols.names[form]; {
	case len(others) == 0 || others[0].Fallback == name.Fallback:
		symbols.names[form] = append(others, name)
	case !name.Fallback:
		symbols.names[form] = []*Name{name}
	}
}
