package body

import (
	"errors"
	"fmt"
)

// ErrNotCompiled is what a [Registry] reports for a unit that it has no code for.
var ErrNotCompiled = errors.New("this body is not compiled in")

// Compiled is the generated code of the units with one key.
type Compiled struct {
	// Key is the key as [Key.String] gives it.
	Key string
	// Link makes the function, with the values that the linker supplies.
	Link func(*Linker) Func
}

// A Registry is a [Backend] of compiled code. It holds no values of any pack,
// so one registry serves any number of scopes. The zero and the nil Registry
// are empty.
type Registry struct {
	links map[string]func(*Linker) Func
}

// NewRegistry returns a registry of the given code. Generated packages call it.
func NewRegistry(shards ...[]Compiled) *Registry {
	n := 0
	for _, shard := range shards {
		n += len(shard)
	}
	r := &Registry{links: make(map[string]func(*Linker) Func, n)}
	for _, shard := range shards {
		for _, c := range shard {
			r.links[c.Key] = c.Link
		}
	}
	return r
}

// Has reports whether the registry has code for u.
func (r *Registry) Has(u *Unit) bool {
	key := u.Key().String()
	return r != nil && r.links[key] != nil
}

// Load implements [Backend]. Its error matches [ErrNotCompiled] when the
// registry has no code for u's key.
func (r *Registry) Load(u *Unit) (Func, error) {
	if !r.Has(u) {
		return nil, fmt.Errorf("%s: %w", u.Label, ErrNotCompiled)
	}
	l, key := NewLinker(u), u.Key().String()
	f := r.links[key](l)
	if err := l.Err(); err != nil {
		return nil, err
	}
	return f, nil
}
