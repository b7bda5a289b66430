package interp

import (
	"fmt"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/compiler/script"
)

// An Interpreter is a [body.Backend] that interprets. It prepares a unit when
// that is first loaded, and keeps it by its key. It is safe for concurrent use.
type Interpreter struct {
	api *body.API

	mu       sync.Mutex
	compiler *front.Compiler
	entries  map[body.Key]*entry
}

// An entry is prepared once, outside the interpreter's lock.
type entry struct {
	text   string // the unit's
	once   sync.Once
	script *script.Script
	err    error
}

// New returns an interpreter for bodies that call api. It does no work yet.
func New(api *body.API) *Interpreter {
	return &Interpreter{api: api, entries: map[body.Key]*entry{}}
}

// Load implements [body.Backend]. If the unit or a helper that it reaches is
// not valid, the error gives the first problem.
func (in *Interpreter) Load(u *body.Unit) (body.Func, error) {
	compiler, e, err := in.entry(u)
	if err != nil {
		return nil, err
	}
	e.once.Do(func() { e.script, e.err = prepare(compiler, u) })
	if e.err != nil {
		// The error names one unit, which need not be the next with this key.
		in.Drop(u)
		return nil, e.err
	}
	return e.script.Link(u)
}

func (in *Interpreter) entry(u *body.Unit) (_ *front.Compiler, _ *entry, err error) {
	key := u.Key()
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.compiler == nil {
		in.compiler, err = front.New(in.api)
		if err != nil {
			return nil, nil, err
		}
	}
	if in.entries[key] == nil {
		in.entries[key] = &entry{text: strings.Clone(u.Text)}
	}
	return in.compiler, in.entries[key], nil
}

func prepare(compiler *front.Compiler, u *body.Unit) (*script.Script, error) {
	program, err := compiler.NewSession().Lower(u)
	if err != nil {
		return nil, err
	}
	s, err := script.New(program, u.Scopes())
	if err != nil {
		return nil, fmt.Errorf("%s: the interpreter failed on valid code, which is a bug in Cantrip: %w", u.Label, err)
	}
	return s, nil
}

// Keep drops what was prepared for all units but the given ones, and forgets
// the scopes that it has met. Call it after a reload. Functions that were
// loaded before go on working.
func (in *Interpreter) Keep(units []*body.Unit) {
	kept := map[body.Key]*entry{}
	in.mu.Lock()
	defer in.mu.Unlock()
	// Few units of a large pack have run, and the others' keys need no working out.
	texts := map[string]bool{}
	for _, e := range in.entries {
		texts[e.text] = true
	}
	for _, u := range units {
		if !texts[u.Text] {
			continue
		}
		if e := in.entries[u.Key()]; e != nil {
			kept[u.Key()] = e
		}
	}
	in.entries = kept
	if in.compiler != nil {
		in.compiler = in.compiler.Fresh()
	}
}

// Drop forgets what was prepared for one unit's key. Functions that were loaded
// before go on working.
func (in *Interpreter) Drop(u *body.Unit) {
	in.mu.Lock()
	defer in.mu.Unlock()
	delete(in.entries, u.Key())
}

// Len returns how many keys are prepared.
func (in *Interpreter) Len() int {
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(in.entries)
}
